package load

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/load/read"
)

// maxBundleDepth is how often a bundle may stand in a bundle.
const maxBundleDepth = 8

// Configurations loads each configuration in a ConfigMap or a Secret as a unit.
func (l Loader[Kept]) Configurations(ctx context.Context, doc *Document, object read.Object) (units [][]Kept) {
	for _, value := range read.Configurations(object.Root, l.Own) {
		units = append(units, l.embedded(ctx, Host{Document: doc, Object: object}, value))
	}
	return units
}

// Bundle loads each key of a Secret as a unit. The findings say what of the Secret could not be expanded.
func (l Loader[Kept]) Bundle(
	ctx context.Context, doc *Document, secret read.Object,
) (units [][]Kept, findings []finding.Finding) {
	host := Host{Document: doc, Object: secret, Budget: read.NewBudget(), Depth: 1}
	if outer := doc.Unit.Host; outer != nil {
		host.Budget, host.Depth = outer.Budget, outer.Depth+1
	}
	if host.Depth > maxBundleDepth {
		message := fmt.Sprintf("bundles nest deeper than the limit of %d", maxBundleDepth)
		return nil, []finding.Finding{{Rule: finding.Limit, Message: message}}
	}
	values, findings := read.Bundle(secret.Root, host.Budget)
	for _, value := range values {
		units = append(units, l.embedded(ctx, host, value))
		if host.Budget.IsOutOfDocuments() {
			return nil, append(findings, read.TooManyDocuments(value.Path))
		}
	}
	return units, findings
}

func (l Loader[Kept]) embedded(ctx context.Context, host Host, value read.Value) []Kept {
	outer, id := host.Document.Unit, finding.Identify(host.Object.Root)
	host.Path, host.Pos = value.Path, value.Pos
	where := fmt.Sprintf("%s %q, key %q", id.Kind, id.Name, value.Path[1].Key)
	unit := &Unit{
		Name: outer.Name, Context: outer.Context, Own: l.Own, Via: append(slices.Clip(outer.Via), where), Host: &host,
	}
	return l.stream(ctx, unit, bytes.NewReader(value.Text), nil)
}
