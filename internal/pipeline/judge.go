package pipeline

import (
	"slices"

	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/pace"
	"github.com/trellis/trellis/internal/relate"
)

// relate links each scope, and then judges the objects that had to wait for that.
func (r *run) relate() {
	if r.ctx.Err() != nil {
		return
	}
	r.each(len(r.scopes), func(i int, _ func(func())) {
		relate.Link(summaries(slices.Collect(items(r.scopes[i].sources))), r.scopes[i].unreadWorkloads)
	})
	definitions := indexDefinitions(r.scopes)
	var waiting []*document
	for _, in := range r.scopes {
		for it := range items(in.sources) {
			if it.waits() && !it.doc.waits {
				it.doc.waits, waiting = true, append(waiting, it.doc)
			}
		}
	}
	r.each(len(waiting), func(i int, share func(func())) {
		doc := waiting[i]
		wasDropped := doc.Root == nil
		if err := doc.restore(); err != nil {
			r.fail(err)
			return
		}
		if len(doc.items) == 1 {
			share = inline
		}
		for _, it := range doc.items {
			share(func() { r.finish(it, definitions) })
		}
		if wasDropped && len(doc.items) == 1 {
			doc.drop()
			doc.Text = nil
		}
	})
}

// waits reports whether the object has yet to be judged, or to be judged again.
func (it *item) waits() bool {
	return it.Class == read.Manifest && !it.doc.src.context && (!it.judged || it.summary.Repeats())
}

func (r *run) finish(it *item, definitions *definitions) {
	if !it.waits() {
		return
	}
	pace.Yield()
	if it.custom {
		crds := definitions.nearest(it)
		it.withoutCRD = len(crds) == 0
		if len(crds) > 0 {
			it.findings = r.appendFindings(it.findings, it, validateAgainst(crds, it.Root))
		} else {
			it.findings = r.appendFindings(it.findings, it, it.summary.TemplateFaults(it.Root))
		}
	}
	r.judge(it)
}
