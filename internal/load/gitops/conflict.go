package gitops

import (
	"fmt"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/load/render"
)

// reportConflicts reports once for each two deployments that have objects in common, at both of them.
func reportConflicts(objects []reached, report func(reached, render.Problem)) {
	type pair struct{ first, second *visit }
	firstWith := map[ID]reached{}
	shared := map[pair][][2]reached{}
	var pairs []pair
	for _, r := range objects {
		if r.parent == nil || r.Name == "" || isShared(r) {
			continue
		}
		first, isTaken := firstWith[r.ID]
		if !isTaken {
			firstWith[r.ID] = r
			continue
		}
		if both := (pair{first.parent, r.parent}); first.parent.step != r.parent.step {
			if shared[both] == nil {
				pairs = append(pairs, both)
			}
			shared[both] = append(shared[both], [2]reached{first, r})
		}
	}
	for _, both := range pairs {
		example := shared[both][0]
		message := fmt.Sprintf("%s and %s both deploy %s", both.first.from.ID, both.second.from.ID, example[0].ID)
		if more := len(shared[both]) - 1; more > 0 {
			message += fmt.Sprintf(", and %d more", more)
		}
		// A hook sees only the file that has changed, which may be either.
		for _, r := range example {
			report(r, r.Locate(nil).Problem(finding.Conflict, message, ""))
		}
	}
}

// isShared reports whether an object is applied in a way that leaves room for another owner.
func isShared(r reached) bool {
	annotations := r.Root.Get("metadata", "annotations")
	policy := strings.ToLower(annotations.Get("kustomize.toolkit.fluxcd.io/ssa").Str())
	// Helm passes over a CRD that is there already.
	return policy != "" && policy != "override" ||
		annotations.Get("helm.sh/hook").IsSet() || annotations.Get("argocd.argoproj.io/hook").IsSet() ||
		r.Kind == "CustomResourceDefinition" && r.parent.Source.Describe().IsChart
}
