package pipeline

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/relate"
)

// harmlessCauses start what the renderer of charts says of parts from which no object is missing.
var harmlessCauses = []string{"no values switch it on", "the values schema"}

// hidingWorkloads leaves out the unchecked parts that are known to hide no workload, and nothing that bears on one.
func hidingWorkloads(unchecked []result.Unchecked, scopes []*scope) []result.Unchecked {
	isHarmless := map[result.Unchecked]bool{}
	for _, s := range scopes {
		for doc := range s.documents() {
			for _, part := range s.uncheckedIn(doc) {
				// A bundle has a cause of its own. Several renderings may have a document at one place.
				wasHarmless, isSeen := isHarmless[part]
				isHarmless[part] = part.Cause == doc.unchecked && doc.hidesNoWorkload() && (wasHarmless || !isSeen)
			}
		}
	}
	return slices.DeleteFunc(unchecked, func(part result.Unchecked) bool {
		explains := func(cause string) bool { return strings.HasPrefix(part.Cause, cause) }
		return isHarmless[part] || slices.ContainsFunc(harmlessCauses, explains)
	})
}

// passedOverIn lists the documents that may be meant for a workload, and yield none.
func passedOverIn(scopes []*scope, workloads []workload) (all []result.Unchecked) {
	borrowers := map[*relate.Summary]bool{}
	for _, w := range workloads {
		borrowers[w.graph.Borrower(w.doc.objects[w.index].summary)] = true
	}
	for _, s := range scopes {
		for doc := range s.documents() {
			if cause := doc.whyPassedOver(borrowers); cause != "" && doc.unit.mayRun() {
				at := doc.spot()
				all = append(all, result.Unchecked{Kind: result.Document, File: at.File, Line: int(at.Pos.Line), Cause: cause})
			}
		}
	}
	return all
}

// whyPassedOver takes the Rollouts that are judged as the Deployment whose template they borrow.
func (d *document) whyPassedOver(borrowers map[*relate.Summary]bool) string {
	for i, o := range d.objects {
		if o.verdict().Mistaken {
			return "Kubernetes does not serve its kind in that version; trellis check says more"
		}
		if o.summary == nil || o.summary.HasPod() || borrowers[o.summary] {
			continue
		}
		group, kind, _ := o.summary.Identity()
		if kinds.TraitsOf(group, kind).Count() != kinds.Scaled {
			continue
		}
		if d.shelf.canOpen() && d.shelf.open().Objects[i].Root.Get("spec", "workloadRef").IsSet() {
			return "what its workloadRef names cannot be found, or is judged for another Rollout or an autoscaler"
		}
		return "the pod template of its " + kind + " cannot be found"
	}
	return ""
}

// hidesNoWorkload reports whether a document is never deployed, or is known to hold only data.
func (d *document) hidesNoWorkload() bool {
	mayMatter := func(o object) bool {
		if o.summary == nil {
			return true
		}
		group, kind, _ := o.summary.Identity()
		return o.class != read.Configuration && (group != "" || kind != "Secret" && kind != "ConfigMap")
	}
	return d.fragment || len(d.objects) > 0 && !slices.ContainsFunc(d.objects, mayMatter)
}
