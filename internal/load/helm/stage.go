package helm

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/trellis/trellis/internal/load/workspace"
)

// staged is a chart and its values files where helm can read them.
type staged struct {
	dir    string
	values []string
	// scratch is the temporary folder, if they had to be copied.
	scratch string
}

// stage copies to a temporary folder what the workspace does not have on the disk.
func (c chart) stage() (staged, error) {
	// An absolute path is never taken for a flag, a repository or an address.
	on := staged{dir: c.Files.Abs(c.Dir)}
	for _, name := range c.Values {
		on.values = append(on.values, c.Files.Abs(name))
	}
	inMemory := func(name string) bool { return !c.Files.OnDisk(name) }
	if !inMemory(c.Dir) && !slices.ContainsFunc(c.Values, inMemory) {
		return on, nil
	}
	scratch, err := os.MkdirTemp("", "trellis-chart-")
	if err != nil {
		return on, err
	}
	on.scratch = scratch
	on.dir = filepath.Join(scratch, "chart")
	problems := []error{copyOut(c.Files, c.Dir, on.dir, nil)}
	for i, name := range c.Values {
		on.values[i] = filepath.Join(scratch, strconv.Itoa(i)+"-"+filepath.Base(name))
		problems = append(problems, copyOut(c.Files, name, on.values[i], nil))
	}
	return on, errors.Join(problems...)
}

func (s staged) remove() {
	if s.scratch != "" {
		_ = os.RemoveAll(s.scratch) // The system clears what is left.
	}
}

// copyOut follows links, as helm does, except into one of the folders above.
func copyOut(files *workspace.Workspace, name, target string, above []string) error {
	path, err := files.Resolve(name)
	if err != nil || slices.Contains(above, path) {
		return err
	}
	if files.IsFile(path) {
		text, err := files.ReadFile(path)
		return errors.Join(err, os.WriteFile(target, text, 0o600))
	}
	if info, err := files.Stat(path); err != nil || !info.IsDir() || filepath.Base(path) == ".git" {
		return err
	}
	entries, err := files.ReadDir(path)
	problems := []error{err, os.Mkdir(target, 0o700)}
	for _, entry := range entries {
		inner := filepath.Join(path, entry.Name())
		problems = append(problems, copyOut(files, inner, filepath.Join(target, entry.Name()), append(above, path)))
	}
	return errors.Join(problems...)
}
