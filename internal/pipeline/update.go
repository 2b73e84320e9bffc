package pipeline

import (
	"slices"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/relate/revision"
	"github.com/trellis/trellis/internal/validate/config"
	"github.com/trellis/trellis/internal/validate/update"
)

// history is what a comparison knows of one object.
type history struct {
	// Pair is set for an object of the later side that the earlier one has too.
	revision.Pair
	lookup revision.Lookup
	// gardenerBefore is the release for which the earlier one is meant.
	gardenerBefore int
	losses         []finding.Finding
}

// judgeUpdate returns the findings of an object's CRD as they are for an update, and those about the change itself.
func (r *run) judgeUpdate(
	u *unit, o *object, h *history, asNew []finding.Finding, around surroundings,
) (byCRD, changes []finding.Finding) {
	if h.Before == nil {
		return asNew, h.losses
	}
	before, after := h.Before.Root(), h.After.Root()
	changes = slices.Concat(h.losses, config.ChangedDefaults(after, h.gardenerBefore, u.options.GardenerMinor),
		config.ChangedByEdit(before, after, u.options.GardenerMinor))
	if o.class != read.Manifest || !h.IsUpdate() {
		return asNew, changes
	}
	var refusals []finding.Finding
	if definition := r.definitionOf(u, o, after, around); definition != nil {
		asUpdate := definition.ValidateUpdate(before, after)
		asNew = forgiving(asNew, asUpdate)
		refusals = slices.DeleteFunc(asUpdate, func(f finding.Finding) bool { return f.Rule != finding.Immutable })
	} else if !tree.Equal(before, after) {
		refusals = update.Refusals(before, after, u.options.KubernetesMinor)
	}
	return asNew, append(changes, h.weigh(refusals)...)
}

// forgiving makes a warning of what the server lets pass as long as the value stays.
func forgiving(asNew, asUpdate []finding.Finding) []finding.Finding {
	refused := map[string]bool{}
	for _, f := range asUpdate {
		refused[f.Path.String()] = true
	}
	asNew = slices.Clone(asNew)
	for i := range asNew {
		if f := &asNew[i]; f.Severity == "" && f.Rule != finding.DeprecatedAPI && !refused[f.Path.String()] {
			f.Severity = finding.Warning
			f.Message += "; an update that keeps the value is accepted, and a new object is not"
		}
	}
	return asNew
}

// weigh allows for what may become of the earlier object before the later one is applied.
func (h *history) weigh(refusals []finding.Finding) []finding.Finding {
	if len(refusals) > 0 && h.After.IsRecreated() {
		isSure := func(f finding.Finding) bool { return f.Severity == "" || f.Severity == finding.Error }
		if at := slices.IndexFunc(refusals, isSure); at >= 0 {
			if loss, isLost := h.LossByRecreation(refusals[at].Path, h.lookup); isLost {
				return []finding.Finding{loss}
			}
		}
		return nil
	}
	mayBeGone := h.Before.Root().Get("spec", "ttlSecondsAfterFinished").IsSet()
	for i := range refusals {
		if h.IsDoubtful || h.Before.IsLeftOut || mayBeGone {
			refusals[i].Severity = finding.Warning
		}
	}
	return refusals
}
