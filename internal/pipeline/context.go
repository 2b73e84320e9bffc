package pipeline

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/relate"
)

// readSurroundings expands the bundles and reads the context, each of which can call for more of the other.
func (r *run) readSurroundings(context []string) {
	r.readBundles()
	if len(context) == 0 {
		return
	}
	plain := r.scopes[0]
	checked := slices.Clip(plain.sources)
	for known := -1; r.ctx.Err() == nil; {
		objects := summaries(slices.Collect(items(checked)))
		if len(objects) == known {
			return
		}
		known = len(objects)
		plain.sources = slices.Concat(checked, r.readContext(context, relate.InterestOf(objects)))
		r.readBundles()
	}
}

// readContext reads those documents of the files that can bear on the checked objects.
func (r *run) readContext(files []string, interest *relate.Interest) []*source {
	custom := map[string]bool{}
	for it := range items(r.sources) {
		if it.custom {
			custom[it.id.Kind] = true
		}
	}
	if interest.None() && len(custom) == 0 {
		return nil
	}
	customKinds := slices.Collect(maps.Keys(custom))

	var unreadWorkloads atomic.Bool
	wanted := func(text []byte) bool {
		switch kind, namespace := read.Glance(text); {
		case kind == "":
			return bytes.Contains(text, []byte("kind"))
		case kind == "CustomResourceDefinition":
			return slices.ContainsFunc(customKinds, func(name string) bool { return bytes.Contains(text, []byte(name)) })
		// A list, and a bundle with its ManagedResource, can hold anything.
		case strings.HasSuffix(kind, "List"), kind == "Secret", kind == "ManagedResource", interest.Covers(kind, namespace, text):
			return true
		case !kinds.BuiltInName(kind) && strings.Contains(strings.ToLower(kind), "budg"):
			return true
		case relate.IsWorkload(kind):
			unreadWorkloads.Store(true)
		}
		return false
	}
	plain, sources := r.scopes[0], make([]*source, len(files))
	r.each(len(files), func(i int, share func(func())) {
		sources[i] = r.newSource(files[i], plain)
		sources[i].context, sources[i].wanted = true, wanted
		r.readFile(sources[i], share)
	})
	if r.ctx.Err() != nil {
		return nil
	}
	plain.unreadWorkloads = unreadWorkloads.Load()
	return sources
}
