package check

import (
	"path/filepath"

	"github.com/trellis/trellis/internal/load/workspace"
)

// repositoryNames names files from the root of their git repository, as code hosts do.
type repositoryNames struct {
	files *workspace.Workspace
	// folders has the new name of each folder seen, or "" outside a repository.
	folders map[string]string
}

func newRepositoryNames(files *workspace.Workspace) repositoryNames {
	return repositoryNames{files: files, folders: map[string]string{}}
}

// of leaves the name as it is for a file that is in no repository.
func (n repositoryNames) of(file string) string {
	if file == Stdin || file == ObjectsFile && !n.files.IsFile(file) {
		return file
	}
	folder := filepath.Dir(file)
	name, seen := n.folders[folder]
	if !seen {
		name = n.ofFolder(folder)
		n.folders[folder] = name
	}
	if name == "" {
		return file
	}
	return filepath.Join(name, filepath.Base(file))
}

func (n repositoryNames) ofFolder(folder string) string {
	// Git knows a file by its path without links.
	path, err := n.files.Resolve(folder)
	if err != nil {
		path = n.files.Abs(folder)
	}
	// The current repository comes first, since a submodule's files are annotated in the repository that holds it.
	root := n.files.GitRoot(n.files.Abs("."))
	if root == "" || !workspace.Contains(root, path) {
		root = n.files.GitRoot(path)
	}
	name, err := filepath.Rel(root, path)
	if root == "" || err != nil {
		return ""
	}
	return name
}
