package kustomize

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"sigs.k8s.io/kustomize/kyaml/filesys"
)

// vettedFiles is all that Kustomize sees. What can make it load more comes from the plan, which has vetted it.
type vettedFiles struct {
	// Building calls none of the methods that are left to this nil value.
	filesys.FileSystem
	plan *plan
}

func (f vettedFiles) isMadeUp(path string) bool {
	return f.plan.given[path] != nil || f.plan.inflated[path] != nil || f.plan.links[path] != "" && !f.IsDir(path)
}

// follow leads from the name that stands for an address to the fetched copy.
func (f vettedFiles) follow(path string) string {
	return cmp.Or(f.plan.links[path], path)
}

func (f vettedFiles) IsDir(path string) bool {
	info, err := f.plan.workspace.Stat(f.follow(path))
	return err == nil && info.IsDir()
}

func (f vettedFiles) Exists(path string) bool {
	_, err := f.plan.workspace.Stat(f.follow(path))
	return err == nil || f.isMadeUp(path)
}

func (f vettedFiles) CleanedAbs(path string) (filesys.ConfirmedDir, string, error) {
	if !f.isMadeUp(path) {
		resolved, err := f.plan.workspace.Resolve(f.follow(path))
		if err != nil {
			return "", "", fmt.Errorf("evalsymlink failure on '%s' : %w", path, err)
		}
		path = resolved
	}
	if f.IsDir(path) {
		return filesys.ConfirmedDir(path), "", nil
	}
	return filesys.ConfirmedDir(filepath.Dir(path)), filepath.Base(path), nil
}

func (f vettedFiles) ReadFile(path string) ([]byte, error) {
	// Reading is the only point at which a build can be stopped.
	if err := f.plan.ctx.Err(); err != nil {
		return nil, err
	}
	path = f.follow(path)
	if !f.isMadeUp(path) {
		// Without its load restriction, Kustomize does not resolve links.
		path = f.plan.workspace.RealPath(path)
	}
	if text := f.plan.given[path]; text != nil {
		return text, nil
	}
	if output := f.plan.inflated[path]; output != nil {
		return f.plan.serve(output), nil
	}
	if read := f.plan.files[path]; read != nil && f.plan.used[path] && !f.plan.inputs[path] {
		return f.plan.serve(read), nil
	}
	if !f.plan.inputs[path] {
		return nil, errors.New("the file is no part of the overlay")
	}
	return f.plan.workspace.ReadFile(path)
}
