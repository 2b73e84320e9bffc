package check

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/trellis/trellis/internal/read"
	"github.com/trellis/trellis/internal/relate"
)

// readContext reads those documents of the context files that can bear on the checked objects.
func (r *run) readContext(files []string) {
	if len(files) == 0 {
		return
	}
	plain := r.scopes[0]
	interest := relate.InterestOf(summaries(slices.Collect(items(plain.sources))))
	custom := map[string]bool{}
	for it := range items(r.sources) {
		if it.custom {
			custom[it.id.Kind] = true
		}
	}
	if interest.None() && len(custom) == 0 {
		return
	}
	customKinds := slices.Collect(maps.Keys(custom))

	var unreadWorkloads atomic.Bool
	wanted := func(text []byte) bool {
		switch kind, namespace := read.Glance(text); {
		case kind == "":
			return bytes.Contains(text, []byte("kind"))
		case kind == "CustomResourceDefinition":
			return slices.ContainsFunc(customKinds, func(name string) bool { return bytes.Contains(text, []byte(name)) })
		case strings.HasSuffix(kind, "List") || interest.Covers(kind, namespace, text):
			return true
		case relate.IsWorkload(kind):
			unreadWorkloads.Store(true)
		}
		return false
	}
	sources := make([]*source, len(files))
	r.each(len(files), func(i int, share func(func())) {
		sources[i] = r.newSource(files[i], plain)
		sources[i].context, sources[i].wanted = true, wanted
		r.readFile(sources[i], share)
	})
	if r.ctx.Err() == nil {
		plain.sources, plain.unreadWorkloads = append(plain.sources, sources...), unreadWorkloads.Load()
	}
}
