package check

import (
	"fmt"
	"slices"

	"github.com/trellis/trellis/internal/finding"
	"github.com/trellis/trellis/internal/kinds"
	"github.com/trellis/trellis/internal/pace"
	"github.com/trellis/trellis/internal/policy"
	"github.com/trellis/trellis/internal/read"
	"github.com/trellis/trellis/internal/redact"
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

type kindKey struct {
	kind   string
	hasPod bool
}

// chosenRules returns, for each engine, the indices of its rules that are on and are for the object's kind.
func (r *run) chosenRules(it *item) [][]int {
	p, key := it.doc.src.profile, kindKey{it.id.Kind, it.summary.HasPod()}
	if known, found := p.chosen.Load(key); found {
		return known.([][]int)
	}
	chosen := make([][]int, len(r.Engines))
	for e, engine := range r.Engines {
		for i, rule := range engine.Rules() {
			if p.Rules.Runs(rule.ID) && rule.RunsOn(key.kind, key.hasPod) {
				chosen[e] = append(chosen[e], i)
			}
		}
	}
	p.chosen.Store(key, chosen)
	return chosen
}

// judge runs the policies on an object.
func (r *run) judge(it *item) {
	if it.judged = true; it.doc.src.context {
		return
	}
	facts, err := it.summary.Facts(it.Root)
	if err != nil {
		r.fail(err)
		return
	}
	var findings []finding.Finding
	for e, chosen := range r.chosenRules(it) {
		if len(chosen) == 0 {
			continue
		}
		found, err := r.Engines[e].Evaluate(r.ctx, policy.Input{Facts: facts, Object: it.Root}, chosen)
		if err != nil {
			r.fail(fmt.Errorf("%w (on %s in %s)", err, it.summary, it.doc.src.name))
			return
		}
		if e > 0 && len(found) > 0 {
			secrets := redact.Replacer(it.Root)
			for i := range found {
				found[i].Message = secrets.Replace(found[i].Message)
			}
		}
		findings = append(findings, found...)
	}
	it.verdicts = r.appendFindings(nil, it, findings)
}
