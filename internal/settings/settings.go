// Package settings reads .trellis.yaml, lays the flags over it, and says what holds for each file.
package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/trellis/trellis/internal/load/workspace"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/location"
	"github.com/trellis/trellis/internal/validate/schema"
	"github.com/trellis/trellis/schemas"
)

// FileName is the name of the settings file.
const FileName = ".trellis.yaml"

// Layer holds the settings that can differ from file to file. An empty value leaves the one below it.
type Layer struct {
	Profile           string              `json:"profile"`
	KubernetesVersion string              `json:"kubernetesVersion"`
	GardenerVersion   string              `json:"gardenerVersion"`
	Namespace         string              `json:"namespace"`
	Zones             []string            `json:"zones"`
	FailureTolerance  string              `json:"failureTolerance"`
	Enable            []string            `json:"enable"`
	Disable           []string            `json:"disable"`
	Severities        map[string]Severity `json:"severities"`
}

// Severity also takes false, which is what an unquoted `off` means in YAML.
type Severity finding.Severity

// UnmarshalJSON reads a name, or false.
func (s *Severity) UnmarshalJSON(text []byte) error {
	if string(text) == "false" {
		*s = Severity(finding.Off)
		return nil
	}
	return json.Unmarshal(text, (*string)(s))
}

// Override is a layer for the files that its globs match.
type Override struct {
	Layer
	Files []string `json:"files"`
}

// Exception accepts the findings that match all of its fields.
type Exception struct {
	Rule      string `json:"rule"`
	File      string `json:"file"`
	Path      string `json:"path"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Container string `json:"container"`
	Reason    string `json:"reason"`
	// Expires is the last day on which the exception holds, as 2006-01-02.
	Expires string `json:"expires"`
	// Source and At say where it was written.
	Source string        `json:"-"`
	At     tree.Position `json:"-"`
}

// Settings are those of a run. Paths are relative to the current folder, and globs to Base.
type Settings struct {
	Layer
	Format     string      `json:"format"`
	Output     string      `json:"output"`
	FailOn     string      `json:"failOn"`
	Baseline   string      `json:"baseline"`
	Exclude    []string    `json:"exclude"`
	Context    []string    `json:"context"`
	Policies   []string    `json:"policies"`
	Overrides  []Override  `json:"overrides"`
	Charts     []Release   `json:"charts"`
	Exceptions []Exception `json:"exceptions"`

	// APIVersions are those that every chart sees besides the built-in ones.
	APIVersions []string `json:"apiVersions"`
	// SchemaLocations are folders, and templates of paths or URLs, with the schemas of custom resources.
	SchemaLocations []string `json:"schemaLocations"`
	// OwnSources and ForeignSources say which URLs, and which of Flux's sources by name, are this repository or not.
	OwnSources     []string `json:"ownSources"`
	ForeignSources []string `json:"foreignSources"`
	// Overlays are globs of kustomization folders that are deployed although another includes them.
	Overlays []string `json:"overlays"`

	// PolicyNamespaces, Data and Combine are conftest's --namespace, --data and --combine.
	PolicyNamespaces []string `json:"policyNamespaces"`
	Data             []string `json:"data"`
	Combine          bool     `json:"combine"`

	// Flags is the topmost layer.
	Flags Layer `json:"-"`
	// File is the settings file, if there is one.
	File string `json:"-"`
	// Base is the absolute folder of File, or else the current folder.
	Base string `json:"-"`

	current string
	root    *tree.Node
}

// Nearest returns the name of the nearest FileName in or above the current folder, or "".
func Nearest(files *workspace.Workspace) string {
	for folder, up := files.Dir(), "."; ; folder, up = filepath.Dir(folder), filepath.Join(up, "..") {
		if _, err := files.Lstat(filepath.Join(folder, FileName)); !errors.Is(err, fs.ErrNotExist) {
			return filepath.Join(up, FileName)
		}
		if folder == filepath.Dir(folder) {
			return ""
		}
	}
}

// Load reads the named file. Without a name, it returns the defaults.
func Load(files *workspace.Workspace, file string) (*Settings, error) {
	s := &Settings{File: file, Base: files.Dir(), current: files.Dir()}
	if file == "" {
		return s, nil
	}
	s.Base = filepath.Dir(s.Absolute(file))
	text, err := files.ReadFile(s.Absolute(file))
	if err != nil {
		return nil, err
	}
	return s, s.parse(text)
}

func (s *Settings) parse(text []byte) error {
	docs, err := tree.ParseAll(text)
	if failure := (*tree.Error)(nil); errors.As(err, &failure) {
		return s.errorAt(failure.Pos, failure.Message)
	} else if err != nil {
		return err
	}
	var problems []error
	for _, doc := range docs {
		for _, flaw := range doc.Flaws {
			problems = append(problems, s.errorAt(flaw.Pos, flaw.Message))
		}
		if doc.Root != nil && s.root != nil {
			return s.errorAt(doc.Root.Pos, "the settings must be one document")
		} else if doc.Root != nil {
			s.root = doc.Root
		}
	}
	if s.root == nil {
		return nil
	}
	if version, ok := s.root.Get("version").Int(); ok && version > 1 {
		return s.errorIn(tree.Keys("version"), fmt.Errorf("version %d of the settings needs a newer trellis", version))
	}
	text, _ = schemas.For("Settings")
	rules, err := schema.Parse(text)
	if err != nil {
		return err
	}
	for _, breach := range rules.Validate(s.root) {
		nearest, _ := s.root.Nearest(breach.Path)
		problems = append(problems, s.errorAt(nearest.KeyPos, breach.Message))
	}
	if len(problems) > 0 {
		return errors.Join(problems...)
	}
	if err := json.Unmarshal(s.root.JSON(), s); err != nil {
		return fmt.Errorf("%s: %w", s.File, err)
	}
	s.resolve()
	return nil
}

// resolve makes the file's paths, which start at its own folder, usable from the current one.
func (s *Settings) resolve() {
	paths := []*string{&s.Output, &s.Baseline}
	lists := [][]string{s.Context, s.Policies}
	for i := range s.Charts {
		paths, lists = append(paths, &s.Charts[i].Path), append(lists, s.Charts[i].Values)
	}
	for _, list := range lists {
		for i := range list {
			paths = append(paths, &list[i])
		}
	}
	for _, path := range paths {
		*path = s.fromCurrent(*path)
	}
	for i, written := range s.SchemaLocations {
		if location.IsPath(written) {
			s.SchemaLocations[i] = s.fromCurrent(written)
		}
	}
	for i, path := range s.Data {
		if keys, rest, found := strings.Cut(path, ":"); found && !filepath.IsAbs(path) {
			s.Data[i] = keys + ":" + s.fromCurrent(rest)
		} else {
			s.Data[i] = s.fromCurrent(path)
		}
	}
	for i, written := range s.root.Get("exceptions").Items() {
		s.Exceptions[i].At = written.KeyPos
		s.Exceptions[i].Source = s.File
	}
}

func (s *Settings) fromCurrent(path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(s.File), path)
}

func (s *Settings) errorAt(pos tree.Position, message string) error {
	return fmt.Errorf("%s:%d:%d: %s", s.File, pos.Line, pos.Column, message)
}

func (s *Settings) errorIn(path tree.Path, err error) error {
	node, depth := s.root.Nearest(path)
	if node == nil || depth < min(len(path), 2) {
		// It was given as an option.
		return fmt.Errorf("%s: %w", path, err)
	}
	return s.errorAt(node.KeyPos, err.Error())
}

// Absolute returns the absolute form of a path from the current folder.
func (s *Settings) Absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(s.current, path)
}

// Relative returns a path from the current folder as globs and baselines see it: from Base, with slashes.
func (s *Settings) Relative(path string) string {
	if relative, err := filepath.Rel(s.Base, s.Absolute(path)); err == nil && path != "-" {
		path = relative
	}
	return filepath.ToSlash(path)
}

// Shortest spells a path from the current folder without a detour through the folders above.
func (s *Settings) Shortest(path string) string {
	if !strings.HasPrefix(path, "..") {
		return path
	}
	short, err := filepath.Rel(s.current, s.Absolute(path))
	if err != nil {
		return path
	}
	return short
}
