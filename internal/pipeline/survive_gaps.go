package pipeline

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/load/read"
)

// harmlessCauses start what the renderer of charts says of parts from which no object is missing.
var harmlessCauses = []string{"no values switch it on", "the values schema"}

// hidingWorkloads returns what may hide a workload or something that bears on one. Of the unchecked parts it leaves out
// only those that are known not to, and it adds the documents with a kind that Kubernetes does not serve.
func hidingWorkloads(unchecked []result.Unchecked, scopes []*scope) []result.Unchecked {
	var hiding []result.Unchecked
	isHarmless := map[result.Unchecked]bool{}
	for _, s := range scopes {
		for doc := range s.documents() {
			if doc.unit.Context {
				continue
			}
			for _, part := range s.uncheckedIn(doc) {
				// A bundle has a cause of its own. Several renderings may have a document at one place.
				wasHarmless, isSeen := isHarmless[part]
				isHarmless[part] = part.Cause == doc.unchecked && doc.hidesNoWorkload() && (wasHarmless || !isSeen)
			}
			if slices.ContainsFunc(doc.objects, func(o object) bool { return o.verdict().Mistaken }) {
				at := doc.spot()
				hiding = append(hiding, result.Unchecked{
					Kind: result.Document, File: at.File, Line: int(at.Pos.Line),
					Cause: "Kubernetes does not serve its kind in that version; trellis check says more",
				})
			}
		}
	}
	for _, part := range unchecked {
		explains := func(cause string) bool { return strings.HasPrefix(part.Cause, cause) }
		if !isHarmless[part] && !slices.ContainsFunc(harmlessCauses, explains) {
			hiding = append(hiding, part)
		}
	}
	return hiding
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
