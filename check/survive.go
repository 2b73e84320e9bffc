package check

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/output/report"
)

// The default number of nodes in a zone, and the limit.
const (
	defaultNodesPerZone = 3
	mostNodesPerZone    = 100
)

// Survival is what the workloads of an input survive.
type Survival struct {
	result.Survival
	// Result has only the findings, and the Unchecked entries, that say why workloads may be missing or may differ.
	Result *Result
}

// Survive works out the worst placement of each Deployment, StatefulSet and Rollout, and what follows from it.
// The zones are those of the [Options], else of the Namespace, else three. With 0 nodes per zone, there are three.
func (c *Checker) Survive(ctx context.Context, input Input, nodesPerZone int) (*Survival, error) {
	if nodesPerZone < 0 || nodesPerZone > mostNodesPerZone {
		return nil, fmt.Errorf("a zone can have 1 to %d nodes", mostNodesPerZone)
	}
	request, release, err := c.request(ctx, input)
	if err != nil {
		return nil, err
	}
	defer release()
	checked, survival, err := c.stages.Survive(ctx, request, cmp.Or(nodesPerZone, defaultNodesPerZone))
	if err != nil {
		return nil, err
	}
	gaps := c.resultOf(checked).Only(func(f Finding) bool { return isAboutRendering(f) || rejectsWorkload(f) })
	return &Survival{Survival: *survival, Result: gaps}, nil
}

// rejectsWorkload reports whether the API server refuses an object that the verdicts take to be there.
func rejectsWorkload(f Finding) bool {
	deciding := append(kinds.NamesWithCount(kinds.Scaled), "PodDisruptionBudget", "HorizontalPodAutoscaler")
	return f.Severity == Error && slices.Contains(deciding, f.Object.Kind)
}

// Unmet says what keeps every workload from surviving some of the [result.ScenarioNames], and is empty if nothing does.
// Input with errors or gaps counts, as do a workload that cannot be judged and a lack of any workload.
// One that is meant to run no pods does not.
func (s *Survival) Unmet(scenarios ...string) []string {
	return s.contents().Unmet(scenarios)
}

// SurvivalFormats lists the formats of a [Survival].
func SurvivalFormats() []string {
	return report.SurvivalFormats()
}

// Write prints the verdicts as the command does, in one of the [SurvivalFormats].
func (s *Survival) Write(w io.Writer, style Style) error {
	return report.WriteSurvival(w, cmp.Or(style.Format, "text"), s.contents(), style.Colour)
}

func (s *Survival) contents() *report.Survival {
	return &report.Survival{Survival: s.Survival, Findings: s.Result.Findings, Gaps: s.Result.Unchecked}
}
