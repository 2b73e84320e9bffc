package check

import (
	"slices"

	"github.com/trellis/trellis/internal/kinds"
	"github.com/trellis/trellis/internal/pace"
	"github.com/trellis/trellis/internal/read"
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
	definitions := map[groupKind][]*item{}
	var waiting []*document
	for _, in := range r.scopes {
		for it := range items(in.sources) {
			if it.definition != nil {
				definitions[it.definition.groupKind] = append(definitions[it.definition.groupKind], it)
			}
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

func (r *run) finish(it *item, definitions map[groupKind][]*item) {
	if !it.waits() {
		return
	}
	pace.Yield()
	if it.custom {
		crd := nearestDefinition(it, definitions[groupKind{kinds.GroupOf(it.id.APIVersion), it.id.Kind}])
		if it.withoutCRD = crd == nil; crd != nil {
			it.findings = r.appendFindings(it.findings, it, crd.definition.Validate(it.Root))
		} else {
			it.findings = r.appendFindings(it.findings, it, it.summary.TemplateFaults(it.Root))
		}
	}
	r.judge(it)
}

// nearestDefinition prefers a CRD of the same scope. One of another scope still counts, since a CRD is cluster-wide.
func nearestDefinition(it *item, crds []*item) (nearest *item) {
	for _, crd := range crds {
		if nearest == nil {
			nearest = crd
		}
		own, hadOwn := crd.doc.src.scope == it.doc.src.scope, nearest.doc.src.scope == it.doc.src.scope
		if own && !hadOwn || own == hadOwn && it.summary.IsNearer(crd.summary, nearest.summary) {
			nearest = crd
		}
	}
	return nearest
}
