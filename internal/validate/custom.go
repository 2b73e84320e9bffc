package validate

import (
	"slices"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/custom"
)

// Against finds a custom resource wrong only if every definition refuses it, and then goes by the most lenient.
func Against(definitions []*custom.Definition, resource *tree.Node) []finding.Finding {
	_, findings := MostLenient(definitions, resource)
	return findings
}

// MostLenient returns the definition that finds least wrong with a resource, and what that is.
func MostLenient(
	definitions []*custom.Definition, resource *tree.Node,
) (lenient *custom.Definition, fewest []finding.Finding) {
	least := -1
	for _, definition := range definitions {
		findings := definition.Validate(resource)
		weight := 0
		for i := range findings {
			weight += refusalWeight(&findings[i])
		}
		if least < 0 || weight < least {
			lenient, fewest, least = definition, findings, weight
		}
		if least == 0 {
			break
		}
	}
	return lenient, fewest
}

// refusalWeight counts a copy that does not serve the version as further off than one with complaints about fields.
func refusalWeight(f *finding.Finding) int {
	switch {
	case f.Rule == finding.DeprecatedAPI, f.Severity != "":
		return 1
	case f.Rule == finding.UnknownKind:
		return 1 << 20
	default:
		return 2
	}
}

// WithoutRepeats drops those of a CRD's findings whose field has a finding already.
func WithoutRepeats(byCRD, others []finding.Finding) []finding.Finding {
	var reported *tree.PathSet
	for _, f := range others {
		if len(f.Path) > 0 && f.Rule != finding.ConfigSuspicious && f.Rule != finding.ConfigDefault {
			reported = reported.With(f.Path)
		}
	}
	return slices.DeleteFunc(byCRD, func(f finding.Finding) bool { return reported.Covers(f.Path) })
}
