package place

import (
	"cmp"

	"github.com/trellis/trellis/internal/core/finding"
)

// isInherited reports whether a field comes with what Flux or Argo CD fetches, and not from what the user wrote.
func (d *document) isInherited(at origin) bool {
	return at.remote != "" && !at.chart.IsGiven && d.unit.Rendering.Owner != ""
}

// addFetched adds what is special about a finding in an object of other people's files.
func (d *document) addFetched(placed *Placed, f *finding.Finding, at origin, isInherited bool) {
	placed.Ignored = d.holderIgnores(f.Rule) || placed.Ignored
	if !isInherited && at.chart.Key == "" {
		return
	}
	placed.Extra = cmp.Or(placed.Extra, &Extra{})
	placed.Extra.ValuesKey = at.chart.Key
	if !isInherited {
		return
	}
	placed.Extra.InheritedBy = d.unit.Rendering.Owner
	// Whether a chart's own stray or repeated key is refused depends on the tool's version and on how it applies.
	mayBeTolerated := f.Rule == finding.UnknownField && at.chart.IsSpeltOut || f.Rule == finding.DuplicateKey
	if f.Severity == finding.Error && (mayBeTolerated || d.Unfinished) {
		f.Severity = finding.Warning
	}
}

// holderIgnores reports whether a comment on the object that deploys the unit covers the rule.
func (d *document) holderIgnores(rule string) bool {
	if d.unit.Rendering == nil {
		return false
	}
	holder := d.originIn(d.unit.Rendering.Holder)
	return d.ignores(holder.text, holder.Pos.Line, rule)
}
