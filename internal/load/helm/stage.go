package helm

import (
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/load/workspace"
)

// staged is a chart and its values files where helm can read them.
type staged struct {
	dir    string
	values []string
	// scratch is the temporary folder, if one was needed.
	scratch string
}

// stage lays out in a temporary folder what helm cannot read from the disk as it is.
func (r *rendering) stage() (staged, error) {
	// An absolute path is never taken for a flag, a repository or an address.
	on := staged{dir: r.Files.Abs(r.release.Dir)}
	var problems []error
	inScratch := func(name string, write func(target string) error) string {
		if on.scratch == "" {
			var err error
			if on.scratch, err = os.MkdirTemp("", "trellis-chart-"); err != nil {
				problems = append(problems, err)
				return ""
			}
		}
		target := filepath.Join(on.scratch, name)
		problems = append(problems, write(target))
		return target
	}
	if root := r.root.chart; root.isChanged() || root.archive != "" || !r.Files.OnDisk(root.dir) {
		on.dir = inScratch("chart", root.stage)
	}
	for i, given := range r.release.given() {
		file := r.Files.Abs(given.file)
		if files := r.filesWith(given.file); given.inline != nil || !files.OnDisk(file) {
			file = inScratch(strconv.Itoa(i)+"-"+filepath.Base(file), func(target string) error {
				if given.inline != nil {
					return os.WriteFile(target, r.withStandIns(given.inline.Root.JSON()), 0o600)
				}
				return mirror(files, given.file, target, nil, nil)
			})
		}
		on.values = append(on.values, file)
	}
	return on, errors.Join(problems...)
}

func (s staged) remove() {
	if s.scratch != "" {
		_ = os.RemoveAll(s.scratch) // The system clears what is left.
	}
}

// isChanged reports whether helm is to see anything else than the chart's own files.
func (c *chart) isChanged() bool {
	return len(c.edits) > 0 || slices.ContainsFunc(c.subcharts, (*chart).needsStaging)
}

func (c *chart) needsStaging() bool {
	return c.entry == "" || c.isChanged()
}

// stage writes the chart with its edits, and its file:// and fetched dependencies.
func (c *chart) stage(target string) error {
	replaced := slices.Collect(maps.Keys(c.edits))
	for _, entry := range c.superseded {
		replaced = append(replaced, "charts/"+entry)
	}
	subcharts := map[string]*chart{}
	for i, sub := range c.subcharts {
		if !sub.needsStaging() {
			continue
		}
		// A folder keeps its name, which .helmignore may know. Helm takes any other name but an archive's.
		inside := "charts/" + sub.entry
		if sub.entry == "" || filepath.Ext(sub.entry) == ".tgz" {
			inside = "charts/trellis-staged-" + strconv.Itoa(i)
		}
		subcharts[inside] = sub
		replaced = append(replaced, inside, "charts/"+sub.entry)
	}
	if err := mirror(c.files, c.dir, target, replaced, nil); err != nil || len(replaced) == 0 {
		return err
	}
	// A root keeps what is written from going through a link to the user's files.
	root, err := os.OpenRoot(target)
	if err != nil {
		return err
	}
	defer root.Close()
	for inside, text := range c.edits {
		if err := errors.Join(root.MkdirAll(path.Dir(inside), 0o700), root.WriteFile(inside, text, 0o600)); err != nil {
			return err
		}
	}
	for inside, sub := range subcharts {
		if err := root.MkdirAll("charts", 0o700); err != nil {
			return err
		}
		if err := sub.stage(filepath.Join(target, inside)); err != nil {
			return err
		}
	}
	return nil
}

// mirror links to a file or folder that is on the disk, and else copies it. It leaves out some paths inside.
// It follows links, as helm does, except into one of the folders above.
func mirror(files *workspace.Workspace, name, target string, without, above []string) error {
	resolved, err := files.Resolve(name)
	if err != nil || slices.Contains(above, resolved) || filepath.Base(resolved) == ".git" {
		return err
	}
	if len(without) == 0 && files.OnDisk(resolved) && os.Symlink(resolved, target) == nil {
		return nil
	}
	if files.IsFile(resolved) {
		text, err := files.ReadFile(resolved)
		return errors.Join(err, os.WriteFile(target, text, 0o600))
	}
	if info, err := files.Stat(resolved); err != nil || !info.IsDir() {
		return err
	}
	entries, err := files.ReadDir(resolved)
	problems := []error{err, os.Mkdir(target, 0o700)}
	for _, entry := range entries {
		if slices.Contains(without, entry.Name()) {
			continue
		}
		var withoutInside []string
		for _, inside := range without {
			if rest, found := strings.CutPrefix(inside, entry.Name()+"/"); found {
				withoutInside = append(withoutInside, rest)
			}
		}
		problems = append(problems, mirror(files, filepath.Join(resolved, entry.Name()),
			filepath.Join(target, entry.Name()), withoutInside, append(above, resolved)))
	}
	return errors.Join(problems...)
}
