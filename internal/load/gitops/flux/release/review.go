package release

import (
	"fmt"

	"github.com/trellis/trellis/defaulting/suggest"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/render"
)

// SourceOf returns the place of the reference to a release's source.
func SourceOf(release gitops.Object) tree.Path {
	if release.Root.At(chartRef).IsSet() {
		return chartRef
	}
	return chartSpec.Child("sourceRef")
}

// Review implements [gitops.Tool]. It reports the keys that valuesFrom names in vain. Whole objects that are missing
// are reported with all other references of Flux.
func (t Tool) Review(objects []gitops.Object, cluster gitops.Cluster) map[int][]render.Problem {
	problems := map[int][]render.Problem{}
	for i, object := range objects {
		if !t.Follows(object.Group, object.Kind) {
			continue
		}
		for _, r := range referencesOf(object, cluster) {
			if r.field == nil && !r.mayHaveOtherKeys() && !r.entry.Get("optional").True() && !object.HasUnknown(r.entry) {
				problems[i] = append(problems[i], r.missingKey(object))
			}
		}
	}
	return problems
}

func (r reference) missingKey(release gitops.Object) render.Problem {
	message := fmt.Sprintf("%s has no key %q", r.id, r.key)
	keys := r.keys()
	if meant, _ := suggest.Closest(r.key, keys); meant != "" {
		message += fmt.Sprintf("; did you mean %q?", meant)
	} else if len(keys) == 1 {
		message += fmt.Sprintf("; did you mean %q?", keys[0])
	}
	at := release.Locate(r.path.Child("valuesKey"))
	problem := at.Problem(finding.Reference, message, "correct valuesKey, or add the key")
	// Controllers and people add keys to Secrets.
	if r.isSecret() || release.Unfinished {
		problem.Severity = finding.Warning
	}
	return problem
}
