package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/trellis/trellis/check/result"
)

// problemsShown keeps a repository whose charts are not fetched from burying its verdicts.
const problemsShown = 10

// reason is why workloads fail a scenario, and what helps. Most have it in common with many others.
type reason struct {
	scenario  string
	verdict   result.Verdict
	why, help string
}

// reasons numbers them in the order in which they first occur.
type reasons struct {
	inOrder []reason
	numbers map[reason]int
}

func reasonsOf(workloads []result.Workload) reasons {
	r := reasons{numbers: map[reason]int{}}
	for i := range workloads {
		for _, one := range reasonsFor(&workloads[i]) {
			if one.verdict != result.Survives && r.numbers[one] == 0 {
				r.inOrder = append(r.inOrder, one)
				r.numbers[one] = len(r.inOrder)
			}
		}
	}
	return r
}

func reasonsFor(w *result.Workload) (all []reason) {
	names := result.ScenarioNames()
	for i, outcome := range w.Scenarios.All() {
		all = append(all, reason{names[i], outcome.Verdict, outcome.Why, outcome.Help})
	}
	return all
}

func (r reasons) mark(one reason) string {
	if one.verdict == result.Survives {
		return ""
	}
	return "[" + strconv.Itoa(r.numbers[one]) + "]"
}

func writeSurvivalText(t terminal, s *Survival) {
	if len(s.Workloads) > 0 {
		numbered := reasonsOf(s.Workloads)
		t.verdictTable(s.Workloads, numbered)
		t.reasons(numbered)
	}
	t.unjudged(s.Unjudged)
	t.inputProblems(s.inputProblems())
	if len(s.Workloads) > 0 {
		t.scenarioTotals(s)
		t.print(Printable(s.assumption()), "\n")
	}
	t.paint(bold, strings.TrimSpace(s.outline()+" "+s.incompleteness()))
	t.print("\n")
}

// tableRow is a workload, and the number of further overlays or sets of values that give it the same verdicts.
type tableRow struct {
	*result.Workload
	repeats int
}

func rowsOf(workloads []result.Workload) (rows []tableRow) {
	type sameness struct {
		object                        result.Object
		file, cluster, zones, pending string
		line, replicas                int
		reasons                       [4]reason
	}
	places := map[sameness]int{}
	for i := range workloads {
		w := &workloads[i]
		key := sameness{
			object: w.Object, file: w.File, line: w.Line, cluster: w.Cluster, replicas: w.Replicas,
			pending: describePending(w), reasons: [4]reason(reasonsFor(w)),
		}
		if w.Topology != nil {
			key.zones = describeTopology(*w.Topology)
		}
		if at, isKnown := places[key]; isKnown {
			rows[at].repeats++
			continue
		}
		places[key] = len(rows)
		rows = append(rows, tableRow{Workload: w})
	}
	return rows
}

// verdictTable has the names last, so that a long one moves no column.
func (t terminal) verdictTable(workloads []result.Workload, numbered reasons) {
	width := len("at-risk []  ") + len(strconv.Itoa(len(numbered.inOrder)))
	heading := ""
	for _, name := range result.ScenarioNames() {
		heading += fmt.Sprintf("%-*s", width, strings.ToUpper(name))
	}
	t.paint(bold, heading, "PODS  WORKLOAD")
	t.print("\n")
	indent := strings.Repeat(" ", len(heading)+len("PODS  "))
	for _, row := range rowsOf(workloads) {
		w := row.Workload
		for _, one := range reasonsFor(w) {
			t.paint(verdictStyle(one.verdict), string(one.verdict))
			t.paint(faint, fmt.Sprintf(" %-*s", width-len(one.verdict)-1, numbered.mark(one)))
		}
		t.print(fmt.Sprintf("%4d  ", w.Replicas), Printable(workloadName(&w.Located)), "  ")
		t.paint(faint, Printable(sourceOf(&w.Located)))
		if row.repeats > 0 {
			t.paint(faint, " and ", counted(row.repeats, "other rendering"))
		}
		t.print("\n")
		if w.Pending > 0 {
			t.print(indent, "  ", Printable(describePending(w)), "\n")
		}
		if w.Topology != nil {
			t.print(indent, "  in ", Printable(describeTopology(*w.Topology)), "\n")
		}
	}
	t.print("\n")
}

func (t terminal) reasons(numbered reasons) {
	width := len("[] ") + len(strconv.Itoa(len(numbered.inOrder)))
	for _, one := range numbered.inOrder {
		t.print(fmt.Sprintf("%-*s", width, numbered.mark(one)))
		t.paint(verdictStyle(one.verdict), one.scenario, ":")
		t.print(" ", Printable(one.why), "\n")
		t.detail(strings.Repeat(" ", width-2)+"help: ", one.help)
	}
	if len(numbered.inOrder) > 0 {
		t.print("\n")
	}
}

func (t terminal) unjudged(all []result.Unjudged) {
	if len(all) == 0 {
		return
	}
	t.paint(bold, "Not judged")
	t.print("\n")
	for i := range all {
		t.print("  ", Printable(workloadName(&all[i].Located)+": "+all[i].Why), "  ")
		t.paint(faint, Printable(sourceOf(&all[i].Located)))
		t.print("\n")
	}
	t.print("\n")
}

func (t terminal) inputProblems(problems []inputProblem) {
	if len(problems) == 0 {
		return
	}
	t.paint(bold, "Problems with the input")
	t.print("\n")
	isGiven := map[string]bool{}
	for _, problem := range problems[:min(len(problems), problemsShown)] {
		t.print("  ", problem.Text, "\n")
		if !isGiven[problem.Help] {
			t.detail("  help: ", problem.Help)
		}
		isGiven[problem.Help] = true
	}
	if rest := len(problems) - problemsShown; rest > 0 {
		t.print("  and ", strconv.Itoa(rest), " more; the json and html formats list all\n")
	}
	t.print("\n")
}

func (t terminal) scenarioTotals(s *Survival) {
	for scenario, name := range result.ScenarioNames() {
		var counts []string
		for _, total := range s.totals(scenario) {
			counts = append(counts, fmt.Sprint(total.Count, " ", total.Verdict))
		}
		t.print(fmt.Sprintf("%-9s", name+":"), nonZero(counts...), "\n")
	}
}

func verdictStyle(verdict result.Verdict) string {
	switch verdict {
	case result.Survives:
		return green
	case result.AtRisk:
		return yellow
	default:
		return red
	}
}
