package remote

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/trellis/trellis/internal/load/workspace"
)

// LockName is the name of the file that pins the sources.
const LockName = ".trellis.lock"

const (
	lockVersion = 1
	largestLock = 16 << 20
	lockHeader  = "# Written by trellis fetch. Commit it.\n"
)

// Pin says what a source was when it was fetched.
type Pin struct {
	// Resolved is the commit, the chart's version, or an artifact's tag and digest.
	Resolved string `yaml:"resolved,omitempty"`
	// Digest is that of the stored copy. A source that is Absent has none.
	Digest string `yaml:"digest,omitempty"`
	Absent bool   `yaml:"absent,omitempty"`
}

// Lock is the content of a lock file.
type Lock map[Key]Pin

type lockFile struct {
	Version int         `yaml:"version"`
	Sources []lockEntry `yaml:"sources"`
}

type lockEntry struct {
	Key `yaml:",inline"`
	Pin `yaml:",inline"`
}

// Keys are sorted.
func (l Lock) Keys() []Key {
	return slices.SortedFunc(maps.Keys(l), Key.Compare)
}

// Text returns the content of the file.
func (l Lock) Text() ([]byte, error) {
	file := lockFile{Version: lockVersion}
	for _, key := range l.Keys() {
		file.Sources = append(file.Sources, lockEntry{key, l[key]})
	}
	text := bytes.NewBufferString(lockHeader)
	encoder := yaml.NewEncoder(text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(file), encoder.Close())
	return text.Bytes(), err
}

// ReadLock returns an empty lock if there is no such file.
func ReadLock(files *workspace.Workspace, path string) (Lock, error) {
	switch info, err := files.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return Lock{}, nil
	case err == nil && (!info.Mode().IsRegular() || info.Size() > largestLock):
		return nil, fmt.Errorf("%s: it must be a regular file of at most %d MiB", LockName, largestLock>>20)
	}
	text, err := files.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", LockName, workspace.Cause(err))
	}
	return ParseLock(text)
}

var (
	conflictMarker = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^(<{7}|={7}|>{7}|\|{7})`)
	})
	lineInError = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`line (\d+):`) })
	digestForm  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^sha256:[0-9a-f]{64}$`) })
)

// ParseLock fails with the line of the first fault.
func ParseLock(text []byte) (Lock, error) {
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	if at := conflictMarker().FindIndex(text); at != nil {
		return nil, lockFault(1+bytes.Count(text[:at[0]], []byte("\n")), "a merge conflict is left in it")
	}
	// The version comes first, since a later format may have any other fields.
	var outline struct{ Version, Sources yaml.Node }
	if err := yaml.Unmarshal(text, &outline); err != nil {
		return nil, malformed(err)
	}
	var file lockFile
	if outline.Version.Decode(&file.Version) == nil && file.Version > lockVersion {
		return nil, fmt.Errorf("%s:%d: it has format version %d, and this trellis reads version %d; use a newer trellis",
			LockName, outline.Version.Line, file.Version, lockVersion)
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	switch err := decoder.Decode(&file); {
	case errors.Is(err, io.EOF):
		return Lock{}, nil
	case err != nil:
		return nil, malformed(err)
	case file.Version != lockVersion:
		return nil, lockFault(max(outline.Version.Line, 1), fmt.Sprintf("it must say version: %d", lockVersion))
	case len(file.Sources) != len(outline.Sources.Content):
		return nil, lockFault(outline.Sources.Line, "each of the sources must be a mapping")
	}
	lock := Lock{}
	for i, entry := range file.Sources {
		if fault := lock.add(entry); fault != "" {
			return nil, lockFault(outline.Sources.Content[i].Line, fault)
		}
	}
	return lock, nothingFollows(decoder)
}

func nothingFollows(decoder *yaml.Decoder) error {
	for {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return malformed(err)
		case document.Content[0].ShortTag() != "!!null":
			return lockFault(document.Line, "it must be one document")
		}
	}
}

func (l Lock) add(entry lockEntry) (fault string) {
	_, isKnown := copyNames[entry.Kind]
	earlier, isRepeated := l[entry.Key]
	switch {
	case !isKnown || entry.URL == "":
		return "a source needs a known kind and a url"
	case entry.Absent && entry.Digest != "", !entry.Absent && !digestForm().MatchString(entry.Digest):
		return "a source needs either a sha256 digest or absent: true"
	case isRepeated && earlier != entry.Pin:
		return "this source is pinned twice, in different ways"
	}
	l[entry.Key] = entry.Pin
	return ""
}

// malformed takes only the line from the parser, whose words may quote the text.
func malformed(err error) error {
	line := 1
	if match := lineInError().FindStringSubmatch(err.Error()); match != nil {
		_, _ = fmt.Sscan(match[1], &line) // These are digits.
	}
	if strings.Contains(err.Error(), "not found in type") {
		return lockFault(line, "this field is unknown")
	}
	return lockFault(line, "this is not the YAML of a lock")
}

func lockFault(line int, fault string) error {
	return fmt.Errorf("%s:%d: %s; mend it, or delete the file and run trellis fetch", LockName, line, fault)
}
