package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/trellis/trellis/internal/core/rules"

	"github.com/trellis/trellis/check/result"
)

// A text report with more findings than this no longer fits a few screens, and ends with an overview.
const longReport = 20

// plainWord matches what a shell takes as one argument that is no flag.
var plainWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\w[\w./-]*$`) })

type ruleAtSeverity struct {
	rule     string
	severity result.Severity
}

type ruleCount struct {
	ruleAtSeverity
	count int
}

// overview writes the count by rule, and what to do next.
func (t terminal) overview(r *Report) {
	counts := countByRule(r.Findings)
	digits := len(strconv.Itoa(len(r.Findings)))
	t.paint(bold, "By rule:")
	t.print("\n")
	for _, row := range counts {
		t.print(fmt.Sprintf("  %*d  ", digits, row.count))
		t.paint(severityStyle(row.severity), fmt.Sprintf("%-*s", len(result.Warning), row.severity))
		t.print("  ", Printable(row.rule), "\n")
	}
	t.print("\n")
	t.paint(bold, "Next:")
	t.print("\n")
	for _, step := range nextSteps(r, counts) {
		t.print("  ", step, "\n")
	}
	t.print("\n")
}

// countByRule ends with the most frequent of the most severe.
func countByRule(findings []result.Finding) []ruleCount {
	counts := map[ruleAtSeverity]int{}
	for i := range findings {
		counts[ruleAtSeverity{findings[i].Rule, findings[i].Severity}]++
	}
	rows := make([]ruleCount, 0, len(counts))
	for key, count := range counts {
		rows = append(rows, ruleCount{key, count})
	}
	slices.SortFunc(rows, func(a, b ruleCount) int {
		return cmp.Or(a.severity.Rank()-b.severity.Rank(), a.count-b.count, cmp.Compare(a.rule, b.rule))
	})
	return rows
}

func nextSteps(r *Report, counts []ruleCount) []string {
	s := r.Summary
	rule := counts[len(counts)-1].rule
	if !plainWord().MatchString(rule) {
		rule = "RULE"
	}
	steps := []string{"To learn why a rule matters: trellis explain " + rule}
	if s.Fixable > 0 {
		steps = append(steps, "To mend "+counted(s.Fixable, "finding")+": "+r.fixCommand())
	} else if s.UnsafeFixable > 0 {
		steps = append(steps,
			"To see the edits for "+counted(s.UnsafeFixable, "finding")+": "+r.fixCommand()+" --unsafe --diff")
	}
	// With a baseline in use, these findings are the new ones that it is there to show.
	if s.Baselined == 0 && r.UpgradeFlag == "" &&
		slices.ContainsFunc(counts, func(row ruleCount) bool { return !rules.IsCoverage(row.rule) }) {
		steps = append(steps, "To accept today's findings: trellis check --write-baseline FILE, then use --baseline FILE")
	}
	return steps
}
