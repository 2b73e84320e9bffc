package kustomization

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/core/tree"
)

// Names lists what a kustomization's file may be called.
func Names() [3]string {
	return [...]string{"kustomization.yaml", "kustomization.yml", "Kustomization"}
}

// In returns the path of the folder's kustomization, or "".
func In(dir string) string {
	for _, name := range Names() {
		file := filepath.Join(dir, name)
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			return file
		}
	}
	return ""
}

var remotePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(git::|https?:|[a-z][a-z0-9+.-]*://|github\.com[/:]|[a-z][a-z0-9-]*@[^/:]*[/:])`)
})

// IsRemote reports whether Kustomize would download or clone the path.
func IsRemote(path string) bool {
	return remotePattern().MatchString(path)
}

// Resolve returns the real path of what a kustomization in the real folder dir names.
func Resolve(dir, path string) (string, error) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	return filepath.EvalSymlinks(path)
}

// Read parses a file, which must not be a pipe or a device. An error in its text is a *tree.Error.
func Read(file string) ([]*tree.Document, error) {
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	stream, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	return tree.ReadAll(stream)
}

// First returns the first document that is not empty, the only one that Kustomize reads in a kustomization.
func First(docs []*tree.Document) *tree.Document {
	if at := slices.IndexFunc(docs, func(doc *tree.Document) bool { return doc.Root != nil }); at >= 0 {
		return docs[at]
	}
	return &tree.Document{Line: 1}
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
