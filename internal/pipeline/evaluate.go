package pipeline

import (
	"fmt"
	"slices"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/output/place"
	"github.com/trellis/trellis/internal/output/redact"
	"github.com/trellis/trellis/internal/policy"
	"github.com/trellis/trellis/internal/relate"
	"github.com/trellis/trellis/internal/relate/definitions"
)

// surroundings are what a document's findings depend on besides itself. The zero value has nothing.
type surroundings struct {
	// scope is the number of its own.
	scope       int
	graph       *relate.Graph
	definitions definitions.Index
	bundles     map[*object]bundle
	together    map[*object][]finding.Finding
}

// evaluate is the third stage: it returns the raw findings of each object of a document, and those that have
// no CRD.
func (r *run) evaluate(
	doc *document, opened *load.Document, around surroundings,
) (raw []place.Raw, withoutCRD []read.Object) {
	raw = make([]place.Raw, len(doc.objects))
	for i := range doc.objects {
		o, written := &doc.objects[i], opened.Objects[i]
		verdict := o.verdict()
		if r.onlyValidates {
			raw[i] = place.Raw{Findings: slices.Concat(verdict.Findings, around.bundles[o].findings), Unknown: verdict.Unknown}
			continue
		}
		var custom []finding.Finding
		if verdict.Custom {
			var hadSchema bool
			if custom, hadSchema = r.judgeCustom(doc.unit, o, written.Root, around); !hadSchema {
				withoutCRD = append(withoutCRD, written)
			}
			if len(doc.objects) == 1 && doc.unit.faultsBetrayPatch(custom) {
				doc.leaveAsFragment(opened)
				return nil, nil
			}
		}
		var changes []finding.Finding
		if h := r.histories[o]; h != nil {
			custom, changes = r.judgeUpdate(doc.unit, o, h, custom, around)
		}
		if doc.unit.mayAudit(opened, o) {
			custom = r.auditor.Audit(written.Root, doc.unit.options.KubernetesMinor)
		}
		var judged []finding.Finding
		if o.class != read.Malformed {
			var err error
			if judged, err = r.judge(doc.unit, opened, written, o.summary, around.graph); err != nil {
				r.fail(fmt.Errorf("%w (on %s in %s)", err, o.summary, doc.unit.Name))
			}
		}
		others := slices.Concat(verdict.Findings, around.bundles[o].findings, custom, around.together[o], changes)
		raw[i] = place.Raw{Findings: append(judged, others...), Unknown: verdict.Unknown}
		if o.class == read.Manifest && doc.mayHavePlaceholders && len(raw[i].Findings) > 0 {
			raw[i].Unknown = verdict.Unknown.WithPlaceholders(written.Root)
		}
	}
	return raw, withoutCRD
}

// judge runs the policies on an object.
func (r *run) judge(
	u *unit, doc *load.Document, written read.Object, summary *relate.Summary, graph *relate.Graph,
) ([]finding.Finding, error) {
	facts, err := graph.Facts(summary, written.Root)
	if err != nil {
		return nil, err
	}
	input := policy.Input{Facts: facts, Object: written.Root}
	findings, err := r.builtInRules.Evaluate(r.ctx, input, &u.options.Rules, summary.HasPod())
	if err != nil || r.ownRules == nil {
		return findings, err
	}
	input.File, _ = doc.Start(written)
	own, err := r.ownRules.Evaluate(r.ctx, input, &u.options.Rules, summary.HasPod())
	if len(own) > 0 {
		hide := redact.Policy(written.Root)
		for i := range own {
			hide(&own[i])
		}
	}
	return append(findings, own...), err
}
