package place

import (
	"cmp"
	"slices"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/output/redact"
)

// Where says where an object of a document starts, as a finding about the whole of it would.
func (u *Unit) Where(doc *load.Document, index int) result.Located {
	d := u.start(doc)
	written := doc.Objects[index]
	placed := d.placeOf(written, nil)
	shown := result.Finding{Object: placed.Object, Via: placed.Via}
	shown.Object.Namespace = cmp.Or(shown.Object.Namespace, u.options.Namespace)
	redact.Given(&shown, u.secrets)
	located := result.Located{
		Object: shown.Object, File: placed.File, Line: int(placed.Line), Via: shown.Via, Excerpt: placed.Excerpt,
	}
	if d.Excerpts {
		located.Fields = d.decidingLines(written)
	}
	return located
}

// decidingFields are those of a workload that its verdicts most often follow from.
var decidingFields = []string{
	"metadata.name", "spec.replicas", "spec.strategy", "spec.strategy.type", "spec.updateStrategy",
	"spec.strategy.rollingUpdate.maxUnavailable", "spec.strategy.rollingUpdate.maxSurge",
	"spec.strategy.canary", "spec.strategy.blueGreen", "spec.volumeClaimTemplates",
	"spec.template.spec.nodeName", "spec.template.spec.nodeSelector", "spec.template.spec.affinity",
	"spec.template.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].topologyKey",
	"spec.template.spec.topologySpreadConstraints", "spec.template.spec.topologySpreadConstraints[0].topologyKey",
	"spec.template.spec.topologySpreadConstraints[1].topologyKey",
}

// decidingLines returns where those fields are written, which may be in a patch or in a chart's values.
func (d *document) decidingLines(written read.Object) (lines []result.SourceLine) {
	for _, field := range decidingFields {
		path := tree.ParsePath(field)
		if !written.Root.At(path).IsSet() {
			continue
		}
		placed := d.placeOf(written, path)
		line := result.SourceLine{File: placed.File, Line: int(placed.Line), Text: placed.Excerpt}
		if line.Text != "" && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	slices.SortStableFunc(lines, func(a, b result.SourceLine) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line)
	})
	return lines
}

func (d *document) placeOf(written read.Object, path tree.Path) Placed {
	var at origin
	if d.Locate != nil {
		at = d.originOfRendered(d.Document, written, path)
	} else {
		at = d.originAt(d.own, written.Root.At(path).KeyPos)
	}
	placed := d.at(at, &finding.Finding{}, d.subjectOf(finding.Identify(written.Root)))
	if d.isDeployed {
		placed.File = d.Settings.Shortest(placed.File)
	}
	return placed
}
