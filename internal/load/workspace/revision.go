package workspace

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
)

// Revision returns the files that the git repository round a folder has in a revision, seen from that folder.
// It leaves the working tree alone. Submodules are empty. The files can be read until release is called.
func Revision(ctx context.Context, dir, revision string) (_ *Workspace, release func(), err error) {
	current, err := Disk(dir)
	if err != nil {
		return nil, nil, err
	}
	top, err := git(ctx, current.realDir, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, nil, err
	}
	entries, err := listCommit(ctx, current.realDir, revision, nil)
	if err != nil {
		return nil, nil, err
	}
	blobs, err := startBlobReader(ctx, current.realDir)
	if err != nil {
		return nil, nil, err
	}
	files := newIndex()
	for name, was := range entries {
		if !was.isFolder() {
			files.add(name, blobs.entry(was.mode, was.id, was.size))
		}
	}
	root := filepath.Clean(strings.TrimSuffix(top, "\n"))
	return &Workspace{files: mounted{files, root}, dir: current.dir, realDir: current.realDir}, blobs.stop, nil
}

func gitCommand(ctx context.Context, dir string, args ...string) *exec.Cmd {
	// Git diff would write the index, and the monitor is a command that the repository's own settings may name.
	options := []string{"-c", "core.fsmonitor=false", "-c", "diff.autoRefreshIndex=true", "--no-optional-locks"}
	command := exec.CommandContext(ctx, "git", append(options, args...)...)
	command.Dir = dir
	// A partial clone would download what it lacks. This outweighs any setting.
	command.Env = append(command.Environ(), "GIT_ALLOW_PROTOCOL=")
	return command
}

func git(ctx context.Context, dir string, args ...string) (string, error) {
	output, err := gitCommand(ctx, dir, args...).Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("git: %s", bytes.TrimSpace(failure.Stderr))
	}
	return string(output), err
}

// blobReader asks one git process for the contents of files.
type blobReader struct {
	mutex   sync.Mutex
	process *exec.Cmd
	ask     io.WriteCloser
	answers *bufio.Reader
}

func startBlobReader(ctx context.Context, dir string) (*blobReader, error) {
	process := gitCommand(ctx, dir, "cat-file", "--batch")
	ask, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &blobReader{process: process, ask: ask, answers: bufio.NewReader(answers)}, process.Start()
}

func (b *blobReader) stop() {
	// All that was asked for has been read, so a failure now changes nothing.
	_ = b.ask.Close()
	_ = b.process.Wait()
}

func (b *blobReader) entry(mode, id, size string) *entry {
	const link, submodule = "120000", "160000"
	if mode == submodule {
		return &entry{mode: fs.ModeDir | 0o755}
	}
	file := &entry{mode: 0o644, content: func() ([]byte, error) { return b.read(id) }}
	file.size, _ = strconv.ParseInt(size, 10, 64) // A blob that is missing has none, and fails when it is read.
	if mode == link {
		file.mode |= fs.ModeSymlink
	}
	return file
}

func (b *blobReader) read(id string) ([]byte, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if _, err := fmt.Fprintln(b.ask, id); err != nil {
		return nil, err
	}
	header, err := b.answers.ReadString('\n')
	if err != nil {
		return nil, err
	}
	var size int
	if _, err := fmt.Sscanf(header, id+" blob %d", &size); err != nil {
		return nil, errors.New("git does not have its content")
	}
	// A line break follows the content.
	text := make([]byte, size+1)
	_, err = io.ReadFull(b.answers, text)
	return text[:size], err
}

// TrackedThoughIgnored asks the git program for the files of a repository that it tracks although they match an ignore
// pattern. Where git cannot tell, there are none.
func TrackedThoughIgnored(ctx context.Context, program, root string) []string {
	// The monitor is a command that the repository's own settings may name.
	command := exec.CommandContext(ctx, program, "-c", "core.fsmonitor=false",
		"ls-files", "-z", "--cached", "--ignored", "--exclude-standard")
	command.Dir = root
	output, _ := command.Output()
	return strings.FieldsFunc(string(output), func(r rune) bool { return r == 0 })
}
