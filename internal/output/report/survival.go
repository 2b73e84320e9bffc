package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/finding"
)

// Survival is what the workloads survive, with what says that some may be missing.
type Survival struct {
	result.Survival
	// Findings are about reading and rendering, and about workloads that a server would reject.
	Findings []result.Finding
	// Gaps is what could not be read or rendered.
	Gaps []result.Unchecked
}

// SurvivalFormats lists the names that WriteSurvival accepts.
func SurvivalFormats() []string {
	return []string{"text", "json", "html"}
}

// WriteSurvival prints the verdicts. Colour applies to text.
func WriteSurvival(w io.Writer, format string, s *Survival, colour bool) error {
	out := bufio.NewWriterSize(w, 64<<10)
	var err error
	switch format {
	case "text":
		writeSurvivalText(terminal{out, colour}, s)
	case "json":
		err = writeSurvivalJSON(terminal{Writer: out}, s)
	case "html":
		err = writeSurvivalPage(out, s)
	default:
		err = fmt.Errorf("unknown format %q; the formats are %s", format, strings.Join(SurvivalFormats(), ", "))
	}
	if err != nil {
		return err
	}
	return out.Flush()
}

// verdictCount is the number of workloads that have a verdict in one scenario.
type verdictCount struct {
	Verdict result.Verdict
	Count   int
}

// totals returns those of a scenario, by its place among the names. Survivors come first, and the worst last.
func (s *Survival) totals(scenario int) []verdictCount {
	counts := []verdictCount{
		{Verdict: result.Survives}, {Verdict: result.AtRisk}, {Verdict: result.Down}, {Verdict: result.Stuck},
	}
	for i := range s.Workloads {
		counts[s.Workloads[i].Scenarios.All()[scenario].Verdict.Rank()].Count++
	}
	return counts
}

func (s *Survival) countUnjudged() (unknown, asleep int) {
	for i := range s.Unjudged {
		if s.Unjudged[i].IsAsleep {
			asleep++
		}
	}
	return len(s.Unjudged) - asleep, asleep
}

// isWhole reports whether all of the input was read and rendered, without an error.
func (s *Survival) isWhole() bool {
	isError := func(f result.Finding) bool { return f.Severity == result.Error }
	return len(s.Gaps) == 0 && !slices.ContainsFunc(s.Findings, isError)
}

// Unmet says what keeps every workload from surviving some scenarios.
func (s *Survival) Unmet(scenarios []string) (reasons []string) {
	for _, name := range scenarios {
		scenario := slices.Index(result.ScenarioNames(), name)
		if scenario < 0 {
			reasons = append(reasons, fmt.Sprintf("%q is no scenario", name))
		} else if failing := len(s.Workloads) - s.totals(scenario)[0].Count; failing > 0 {
			reasons = append(reasons, counted(failing, "workload")+" may not survive a "+scenarioTitles[name])
		}
	}
	if unknown, asleep := s.countUnjudged(); unknown > 0 {
		reasons = append(reasons, counted(unknown, "workload")+" cannot be judged")
	} else if asleep > 0 && len(s.Workloads) == 0 {
		reasons = append(reasons, "no workload has replicas")
	}
	if len(s.Gaps) > 0 {
		reasons = append(reasons, "part of the input could not be read or rendered")
	} else if !s.isWhole() {
		reasons = append(reasons, "the input has errors")
	}
	if len(s.Workloads)+len(s.Unjudged) == 0 {
		reasons = append(reasons, "no workload was found")
	}
	return reasons
}

var scenarioTitles = map[string]string{"node": "lost node", "zone": "lost zone", "drain": "drain", "rollout": "rollout"}

// outline sums a run up in a sentence.
func (s *Survival) outline() string {
	if len(s.Workloads)+len(s.Unjudged) == 0 {
		return "No Deployment, StatefulSet or Rollout was found, so nothing was judged."
	}
	survivors, pending := 0, 0
	for i := range s.Workloads {
		if worstOf(&s.Workloads[i]) == result.Survives {
			survivors++
		}
		pending += min(s.Workloads[i].Pending, 1)
	}
	verb := "survive"
	if survivors == 1 || len(s.Workloads) == 1 {
		verb += "s"
	}
	text := fmt.Sprintf("%d of %s %s all four scenarios.", survivors, counted(len(s.Workloads), "workload"), verb)
	if len(s.Workloads) == 0 {
		text = "No workload was judged."
	}
	if pending > 0 {
		text += " " + counted(pending, "workload") + " cannot run every replica."
	}
	unknown, asleep := s.countUnjudged()
	if aside := nonZero(fmt.Sprint(unknown, " unknown"), fmt.Sprint(asleep, " asleep")); aside != "" {
		text += " Not judged: " + aside + "."
	}
	return text
}

func worstOf(w *result.Workload) result.Verdict {
	byHarm := func(a, b result.Outcome) int { return a.Verdict.Rank() - b.Verdict.Rank() }
	return slices.MaxFunc(w.Scenarios.All(), byHarm).Verdict
}

// assumption says which cluster the verdicts are for.
func (s *Survival) assumption() string {
	text := "Assumed: " + describeTopology(s.Topology) + "."
	others := 0
	for i := range s.Workloads {
		if s.Workloads[i].Topology != nil {
			others++
		}
	}
	if others > 0 {
		text += " Other zones hold for " + counted(others, "workload") + "."
	}
	return text + " Every node has room for any pod."
}

func describeTopology(t result.Topology) string {
	source := map[string]string{
		"settings": "from --zones or the settings", "namespace": "from the Namespace", "default": "by default",
	}[t.ZonesFrom]
	return fmt.Sprintf("%s (%s; %s) of %s", counted(len(t.Zones), "zone"), strings.Join(t.Zones, ", "), source,
		counted(t.NodesPerZone, "node"))
}

// incompleteness is the sentence on what is missing from the verdicts, or nothing.
func (s *Survival) incompleteness() string {
	switch parts := uncheckedParts(s.Gaps); {
	case len(parts) > 0:
		return "Workloads may be missing. Not read or rendered: " + strings.Join(parts, ", ") + "."
	case !s.isWhole():
		return "The input has errors, so what runs may differ."
	default:
		return ""
	}
}

// inputProblem is printable.
type inputProblem struct{ Text, Help string }

// inputProblems has one for each finding, and for each gap that does not point to one. Errors come first, and last
// the files that nothing deploys.
func (s *Survival) inputProblems() []inputProblem {
	var failures, warnings, gaps, unused []inputProblem
	isTold := map[string]bool{}
	for i := range s.Findings {
		f := &s.Findings[i]
		line, _ := position(f)
		place := f.File + ":" + line
		isTold[place] = true
		problem := inputProblem{Printable(place + ": " + string(f.Severity) + ": " + f.Message), Printable(f.Help)}
		switch {
		case f.Severity == result.Error:
			failures = append(failures, problem)
		case f.Rule == finding.UnusedFile:
			unused = append(unused, problem)
		default:
			warnings = append(warnings, problem)
		}
	}
	for _, gap := range s.Gaps {
		if place, _, _ := strings.Cut(gap.Cause, ": "); !isTold[place] {
			gaps = append(gaps, inputProblem{Text: Printable(describeGap(gap))})
		}
	}
	return slices.Concat(failures, warnings, gaps, unused)
}

// workloadName names a workload as the subject of a finding does.
func workloadName(at *result.Located) string {
	return subject(&result.Finding{Object: at.Object})
}

// sourceOf says where a workload comes from, in short: its cluster stands for the way to it.
func sourceOf(at *result.Located) string {
	if at.Cluster != "" {
		return lineOf(at) + " in " + at.Cluster
	}
	return strings.TrimSpace(lineOf(at) + " " + viaOf(at))
}

func lineOf(at *result.Located) string {
	return at.File + ":" + strconv.Itoa(max(at.Line, 1))
}

func viaOf(at *result.Located) string {
	return subject(&result.Finding{Via: at.Via})
}

func describePending(w *result.Workload) string {
	return fmt.Sprintf("%d of %s cannot run: %s", w.Pending, counted(w.Replicas, "replica"), w.PendingWhy)
}
