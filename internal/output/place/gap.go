package place

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/output/redact"
)

// Gap links a fault that leaves objects out to the finding that says so when the fault is not shown.
type Gap struct {
	// Offline says that there is no fault, so that only exceptions get to see it.
	Offline bool
}

// addProblem places what a renderer or the parser has reported.
func (d *document) addProblem(problem *render.Problem) {
	f := problem.Finding
	f.Message += redact.Quoted(problem.Quote)
	holder := render.Origin{Document: problem.Document, Remote: problem.Remote}
	first := len(d.outcome.Findings)
	d.addToWhole(f, holder)
	if !problem.LeavesOut || d.unit.Rendering == nil {
		return
	}
	f.Rule = finding.Unrendered
	f.Severity = ""
	if !problem.Offline {
		f.Message = "part of the input is not checked: " + f.Message
	}
	d.addToWhole(f, holder)
	gap := &Gap{Offline: problem.Offline}
	for i := range d.outcome.Findings[first:] {
		placed := &d.outcome.Findings[first+i]
		placed.Extra = cmp.Or(placed.Extra, &Extra{})
		placed.Extra.Gap = gap
	}
}

// mayBeMendedByPatch reports whether a change that was left out may be what the finding asks for.
func mayBeMendedByPatch(f *finding.Finding) bool {
	family, _, _ := strings.Cut(f.Rule, "/")
	return f.Missing || f.Rule == finding.APIInvalid || family == "ha" || family == "workload" ||
		family == "reference"
}

var lengthLimit = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`at most (\d+) characters`) })

// mayFitWithOwnName reports whether a value is too long only with the name that stands in for that of its release.
func (d *document) mayFitWithOwnName(o *object, f *finding.Finding) bool {
	if rendering := d.unit.Rendering; rendering == nil || !rendering.FromTemplates || rendering.Release != "" {
		return false
	}
	limit := lengthLimit().FindStringSubmatch(f.Message)
	if limit == nil {
		return false
	}
	most, _ := strconv.Atoi(limit[1]) // They are digits.
	trail := d.index.Trail(nil, o.Root, f.Path)
	value := trail[len(trail)-1].Str()
	return len(value) > most && len(strings.ReplaceAll(value, render.AnyRelease, "a")) <= most
}

// isFilledInElsewhere reports whether a value holds one that its renderer cannot know. So does any variable in a
// component that no overlay includes, or in what a repository with variables does not deploy.
func (d *document) isFilledInElsewhere(value *tree.Node) bool {
	isRendered := d.Locate != nil
	return (d.unit.AmongVariables || isRendered && d.unit.Rendering.IsComponent) && unknown.InText(value.Str(), "${") ||
		isRendered && unknown.InText(value.Str(), d.unit.Rendering.Unknown...)
}
