package gitops

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
)

// Input is a plain file, an overlay or a chart of a run.
type Input struct {
	// Name is that of the file or the folder, and Path its real path.
	Name, Path string
	// Source is nil for a plain file.
	Source render.Source
	// Key is the real path of the file by whose use a deployment takes its place.
	Key string
	// Mentions are the real paths of those of its files that name a tool's API.
	Mentions []string
}

// Signs is what the text of some files shows.
type Signs struct {
	// Mentions are those that name a tool's API.
	Mentions []string
	// HasVariables says that one may need Flux to fill something in.
	HasVariables bool
}

// SignsIn looks at a file, or at the templates of a chart's folder.
func SignsIn(files *workspace.Workspace, path string, memo *Memo) Signs {
	return memo.about(path).signs.Do(path, func() Signs { return signsIn(files, path) })
}

func signsIn(files *workspace.Workspace, path string) Signs {
	var signs Signs
	signs.add(files, path, true)
	return signs
}

// buffers spare a copy of each file of a run, which is only looked through here.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (s *Signs) add(files *workspace.Workspace, path string, mayBeChart bool) {
	info, err := files.Stat(path)
	switch {
	case err != nil:
	case info.IsDir() && mayBeChart:
		s.add(files, filepath.Join(path, "templates"), false)
	case info.IsDir():
		entries, _ := files.ReadDir(path) // What cannot be read is reported when it is loaded.
		for _, entry := range entries {
			if entry.Type()&fs.ModeSymlink == 0 {
				s.add(files, filepath.Join(path, entry.Name()), false)
			}
		}
	case info.Mode().IsRegular() && info.Size() <= tree.MaxBytes:
		buffer := buffers.Get().(*bytes.Buffer)
		defer buffers.Put(buffer)
		buffer.Reset()
		buffer.Grow(int(info.Size()) + bytes.MinRead)
		if stream, err := files.Open(path); err == nil {
			_, _ = buffer.ReadFrom(stream)
			_ = stream.Close()
		}
		text := buffer.Bytes()
		if mentionsTool(text) {
			s.Mentions = append(s.Mentions, path)
		}
		s.HasVariables = s.HasVariables || bytes.Contains(text, []byte("${"))
	}
}

func mentionsTool(text []byte) bool {
	has := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	// Text in UTF-16 has a zero beside each letter.
	if len(text) > 1 && (text[0] == 0xff || text[0] == 0xfe) {
		text = bytes.ReplaceAll(text, []byte{0}, nil)
	}
	// A search is quick if its first letter is rare.
	return has("xcd.") && (has("toolkit.fluxcd.io/v") || has("fluxcd.controlplane.io/v")) ||
		has("j.io/v1alpha1") && has("argoproj.io/v1alpha1") && has("Application")
}

// outline is what the text of an input says before anything is rendered.
type outline struct {
	// ids are those of the objects that deploy others, and paths what those deploy.
	ids   []ID
	paths []string
}

func (s *Survey) outlineOfFile(path string) (o outline) {
	stream, err := s.Files.Open(path)
	if err != nil {
		return o
	}
	defer stream.Close()
	for doc, err := range tree.Split(stream) {
		if err != nil || !mentionsTool(doc.Text) {
			continue
		}
		if doc, err := s.Parsed.Parse(path, doc); err == nil {
			for _, root := range objectsIn(doc.Root) {
				if id := IDOf(root, ""); s.toolOf(id) != nil {
					o.ids = append(o.ids, id)
					o.paths = append(o.paths, pathsOf(root)...)
				}
			}
		}
	}
	return o
}

// pathsOf returns the folders that an object deploys, from whichever repository.
func pathsOf(root *tree.Node) []string {
	spec := root.Get("spec")
	if spec.Get("sourceRef", "kind").Str() == "ExternalArtifact" {
		// Its path starts in a tree that is put together from others.
		return nil
	}
	paths := []string{spec.Get("path").Str(), spec.Get("source", "path").Str(), spec.Get("sync", "path").Str()}
	for _, source := range spec.Get("sources").Items() {
		paths = append(paths, source.Get("path").Str())
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// objectsIn returns a document's object, or the items of its list.
func objectsIn(root *tree.Node) []*tree.Node {
	return slices.DeleteFunc(kustomization.Objects(root), func(o *tree.Node) bool { return o.Get("kind").Str() == "" })
}
