package kustomize

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/load/read"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
)

// write is a resource, a patch or an entry of a kustomization: something that may have written an object's fields.
type write struct {
	source
	action kustomization.Action
	node   *tree.Node
	// index is its place in the plan, and firstSeen that of the first object that it can change.
	index, firstSeen int
	// entry is that of a kustomization which has led to it, and target what a patch is for, if it says so.
	entry  *tree.Node
	target *patchTarget
	// mayMiss says that objects which it would have seen were left out.
	mayMiss bool
	// inComponent and inPlugin say that it stands where other overlays may use it on other objects.
	inComponent, inPlugin bool
	// inSpec says that a tool has added it, as it may to other builds too.
	inSpec bool
}

// canBeEdited reports whether it is an object or a merge patch that stands in a file as it is.
func (w *write) canBeEdited() bool {
	isWhole := w.action == kustomization.Resource || w.action == kustomization.PatchFile && w.node.Kind == tree.Map
	return isWhole && w.text == nil && w.template == nil && w.fetched == nil && !read.IsEncrypted(w.doc.Root)
}

func (w *write) creates() bool {
	return w.action == kustomization.Resource || w.action == kustomization.Generator
}

// history lists, oldest first, the writes that met the object with these marks.
func (p *plan) history(marks []int) []*write {
	var own []*write
	for _, number := range marks {
		if number >= 0 && number < len(p.marked) {
			own = append(own, p.marked[number]...)
		}
	}
	history := slices.Clone(own)
	for _, w := range p.shared {
		if slices.ContainsFunc(own,
			func(o *write) bool { return w.firstSeen <= o.index && o.index < w.index && o.creates() }) {
			history = append(history, w)
		}
	}
	slices.SortFunc(history, func(a, b *write) int { return a.index - b.index })
	return history
}

// locate picks the last write that gave the field its value. Failing that it picks the first that has the field
// or, step by step, a parent of it, which lies so many steps down the path.
func locate(history []*write, object *tree.Node, path tree.Path) (_ *write, _ *tree.Node, steps int) {
	_, depth := object.Nearest(path)
	if depth == len(path) {
		order := slices.Backward(history)
		if identifies(path) {
			order = slices.All(history)
		}
		for _, w := range order {
			if node, wrote := w.claim(history[0], object, path); wrote {
				return w, node, depth
			}
		}
	}
	for ; depth >= 0; depth-- {
		for _, w := range history {
			if node, _ := w.claim(history[0], object, path[:depth]); node != nil {
				return w, node, depth
			}
		}
	}
	return nil, nil, 0
}

// identifies reports whether patches repeat the field only to say what they apply to.
func identifies(path tree.Path) bool {
	last := len(path) - 1
	return last <= 0 || path[0].Key == "metadata" && path[1].Key == "name" ||
		path[last-1].Index >= 0 && slices.Contains(mergeKeys(), path[last].Key)
}

// claim returns where the write has the field, and whether the object still has the value that it gave.
func (w *write) claim(base *write, object *tree.Node, path tree.Path) (node *tree.Node, wrote bool) {
	switch w.action {
	case kustomization.Resource:
		node = counterpart(w.node, object, path)
	case kustomization.PatchFile:
		if w.node.Kind == tree.List {
			return claimOfOperations(w.node, object, path)
		}
		if !slices.Equal(path, tree.Keys("metadata", "namespace")) {
			node = counterpart(w.node, object, path)
		}
	case kustomization.Generator:
		return claimOfGenerator(w.node, object, path)
	default:
		node = w.claimOfTransformer(base, object, path)
		return node, node != nil
	}
	return node, node != nil && tree.Equal(node, object.At(path))
}

func (w *write) claimOfTransformer(base *write, object *tree.Node, path tree.Path) *tree.Node {
	if len(path) < 2 {
		return nil
	}
	var node *tree.Node
	value, parent, key := object.At(path), path[len(path)-2].Key, path[len(path)-1].Key
	ownMetadata := path[0].Key == "metadata"
	switch {
	case w.action == kustomization.Namespace && ownMetadata && parent == "metadata" && key == "namespace":
		node = w.node
	case w.action == kustomization.Labels && ownMetadata && parent == "labels",
		w.action == kustomization.SharedLabels && (parent == "labels" || parent == "matchLabels" || parent == "selector"),
		w.action == kustomization.Annotations && parent == "annotations":
		node = w.node.Get(key)
	case w.action == kustomization.Replicas && len(path) == 2 && key == "replicas":
		// The entry may use the name with any of its prefixes and suffixes.
		name, first := w.node.Get("name").Str(), base.node.Get("metadata", "name").Str()
		if strings.Contains(object.Get("metadata", "name").Str(), name) && strings.Contains(name, first) {
			node = w.node.Get("count")
		}
	case w.action == kustomization.Image && key == "image":
		return claimOfImage(w.node, value.Str())
	}
	if node == nil || !tree.Equal(node, value) {
		return nil
	}
	return node
}

// claimOfImage returns the most telling key of an entry of images, if the entry gives this image.
func claimOfImage(entry *tree.Node, image string) *tree.Node {
	name := entry.Get("newName").Str()
	if name == "" {
		name = entry.Get("name").Str()
	}
	version, found := strings.CutPrefix(image, name)
	if !found || version != "" && version[0] != ':' && version[0] != '@' {
		return nil
	}
	tag, digest, _ := strings.Cut(strings.TrimPrefix(version, ":"), "@")
	var claimed *tree.Node
	for _, part := range [...]struct{ key, rendered string }{{"newName", name}, {"newTag", tag}, {"digest", digest}} {
		if written := entry.Get(part.key); written.Str() == part.rendered && part.rendered != "" {
			claimed = written
		} else if written.Str() != "" {
			return nil
		}
	}
	return claimed
}

func claimOfGenerator(generator, object *tree.Node, path tree.Path) (*tree.Node, bool) {
	switch {
	case len(path) == 0:
		return generator, true
	case len(path) == 1 && path[0].Key != "metadata":
		node := generator.Get(path[0].Key)
		return node, node != nil
	case len(path) == 2 && (path[0].Key == "data" || path[0].Key == "binaryData"):
		for _, list := range [...]*tree.Node{generator.Get("literals"), generator.Get("files")} {
			for i, item := range list.Items() {
				if key, _, _ := strings.Cut(item.Text, "="); key == path[1].Key || strings.HasSuffix(key, "/"+path[1].Key) {
					return &list.Children[i], true
				}
			}
		}
		return generator.Get("envs"), false
	case len(path) == 2 && path[0].Key == "metadata":
		node := generator.Get(path[1].Key)
		return node, node != nil && tree.Equal(node, object.At(path))
	case len(path) > 2 && path[0].Key == "metadata":
		node := generator.Get("options").At(path[1:])
		return node, node != nil && tree.Equal(node, object.At(path))
	}
	return nil, false
}
