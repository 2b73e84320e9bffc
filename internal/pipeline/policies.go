package pipeline

import (
	"fmt"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/output/redact"
	"github.com/trellis/trellis/internal/policy"
)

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
	input := policy.Input{Facts: facts, Object: it.Root}
	if r.own != nil {
		start := it.origin(nil)
		input.File = start.file
		r.hold(it, start)
	}
	var findings []finding.Finding
	for e, chosen := range r.chosenRules(it) {
		if len(chosen) == 0 {
			continue
		}
		found, err := r.Engines[e].Evaluate(r.ctx, input, chosen)
		if err != nil {
			r.fail(fmt.Errorf("%w (on %s in %s)", err, it.summary, it.doc.src.name))
			return
		}
		if e > 0 && len(found) > 0 {
			hide := redact.Policy(it.Root)
			for i := range found {
				hide(&found[i])
			}
		}
		findings = append(findings, found...)
	}
	it.verdicts = r.appendFindings(nil, it, findings)
}
