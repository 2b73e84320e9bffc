package kustomization

import (
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/load/workspace"

	"github.com/trellis/trellis/internal/core/tree"
)

// Names lists what a kustomization's file may be called.
func Names() [3]string {
	return [...]string{"kustomization.yaml", "kustomization.yml", "Kustomization"}
}

// In returns the path of the folder's kustomization, or "".
func In(files *workspace.Workspace, dir string) string {
	for _, name := range Names() {
		if file := filepath.Join(dir, name); files.IsFile(file) {
			return file
		}
	}
	return ""
}

var remotePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(git::|https?:|[a-z][a-z0-9+.-]*://|github\.com[/:]|[a-z][a-z0-9-]*@[^/:]*[/:])`)
})

// LooksRemote reports whether the path has the form of an address.
func LooksRemote(path string) bool {
	return remotePattern().MatchString(path)
}

// IsRemote reports whether a path that a kustomization in the real folder dir names has to be downloaded. A file's
// name may look like an address, as getty@tty1/unit.conf does.
func IsRemote(files *workspace.Workspace, dir, path string) bool {
	if !LooksRemote(path) {
		return false
	}
	_, err := Resolve(files, dir, path)
	return err != nil || strings.Contains(path, ":")
}

// Resolve returns the real path of what a kustomization in the real folder dir names.
func Resolve(files *workspace.Workspace, dir, path string) (string, error) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	return files.Resolve(path)
}

// Objects returns the object at the root of a document, or those in it when it is a List.
func Objects(root *tree.Node) []*tree.Node {
	if root == nil {
		return nil
	}
	list := root.Get("items")
	if list == nil || !strings.HasSuffix(root.Get("kind").Str(), "List") {
		return []*tree.Node{root}
	}
	var objects []*tree.Node
	for i := range list.Items() {
		objects = append(objects, Objects(&list.Children[i])...)
	}
	return objects
}
