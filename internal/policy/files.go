package policy

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/trellis/trellis/internal/load/workspace"
)

// file is a file at or under a path that the user named.
type file struct {
	name, resolved string
	// folders lead to it from that path, and named says that it is the path itself.
	folders []string
	named   bool
	text    []byte
}

// readAll reads the files with one of the extensions. It follows links, except back into a folder that it is in.
// A broken link is an error whatever its name, since it may have led to a folder.
func readAll(files *workspace.Workspace, root string, extensions ...string) ([]file, error) {
	var found []file
	var visit func(name string, folders, above []string) error
	visit = func(name string, folders, above []string) error {
		info, err := files.Stat(name)
		if err != nil {
			return err
		}
		named := len(above) == 0
		if !info.IsDir() && !slices.Contains(extensions, filepath.Ext(name)) {
			if named {
				return fmt.Errorf("%s is neither a folder nor a file that ends in %s", name, oneOf(extensions))
			}
			return nil
		}
		resolved, err := files.Resolve(name)
		if err != nil || slices.Contains(above, resolved) {
			return err
		}
		if !info.IsDir() {
			text, err := files.ReadFile(name)
			found = append(found, file{name: name, resolved: resolved, folders: folders, named: named, text: text})
			return err
		}
		entries, err := files.ReadDir(name)
		if err != nil {
			return err
		}
		if !named {
			folders = append(slices.Clip(folders), filepath.Base(name))
		}
		for _, entry := range entries {
			if err := visit(filepath.Join(name, entry.Name()), folders, append(above, resolved)); err != nil {
				return err
			}
		}
		return nil
	}
	err := visit(root, nil, nil)
	return found, err
}
