package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/trellis/trellis/check/result"
)

func TestTextShowsAPlaceOnceAndErrorsLast(t *testing.T) {
	at := func(line int, severity result.Severity, rule, help string, fix result.Safety, via ...string) result.Finding {
		return result.Finding{
			File: "a.yaml", Line: line, Column: 1, Severity: severity, Rule: rule, Message: "m", Help: help, Fix: fix,
			Object: result.Object{Kind: "Pod", Name: "p"}, Via: via, Excerpt: "key:",
		}
	}
	r := &Report{Findings: []result.Finding{
		at(1, result.Note, "a", "one", result.Unsafe),
		at(1, result.Error, "b", "", ""),
		at(1, result.Warning, "c", "", "", "prod"),
		at(1, result.Warning, "d", "two", result.Safe),
		at(1, result.Warning, "e", "two", result.Unsafe),
		at(2, result.Note, "f", "", ""),
	}}
	before := slices.Clone(r.Findings)
	text, _, _ := strings.Cut(written(t, "text", r), "No findings")
	assert.Equal(t, `a.yaml:2:1: note f: m
  in: Pod p
  2 | key:
    | ^

a.yaml:1:1: warning d: m
  warning e: m
  note a: m
  in: Pod p
  1 | key:
    | ^
  help: two
  help: one
  fix: trellis fix
  fix: trellis fix --unsafe

a.yaml:1:1: warning c: m
  in: Pod p via prod
  1 | key:
    | ^

a.yaml:1:1: error b: m
  in: Pod p
  1 | key:
    | ^

`, text)
	assert.Equal(t, before, r.Findings, "other formats are written from the same findings")
}

func TestTextKeepsObjectsOfOneLineApart(t *testing.T) {
	r := &Report{}
	for _, name := range []string{"a", "b", "a", "b"} {
		r.Findings = append(r.Findings, result.Finding{Severity: result.Warning, Object: result.Object{Name: name}})
	}
	assert.Equal(t, 2, strings.Count(written(t, "text", r), "  in: "))
}

func TestLongTextEndsWithAnOverview(t *testing.T) {
	assert.NotContains(t, written(t, "text", many(longReport)), "By rule:")
	r := many(longReport + 1)
	r.Findings[3].Rule, r.Findings[3].Severity = "own/replicas", result.Note
	r.Summary = result.Summary{Files: 6, Objects: 6}.Counting(r.Findings)
	_, overview, _ := strings.Cut(written(t, "text", r), "By rule:\n")
	assert.Equal(t, `   1  note     own/replicas
  20  error    pss-baseline/privileged

Next:
  To learn why a rule matters: trellis explain pss-baseline/privileged
  To see the edits for 21 findings: trellis fix --unsafe --diff
  To accept today's findings: trellis check --write-baseline FILE, then use --baseline FILE

20 errors, 1 note in 6 objects from 6 files; trellis fix --unsafe mends 21.
`, overview)
}

func TestNextStepsFit(t *testing.T) {
	steps := func(s result.Summary, rule string) string {
		return strings.Join(nextSteps(&Report{Summary: s}, []ruleCount{{ruleAtSeverity{rule, result.Error}, 30}}), "\n")
	}
	assert.Contains(t, steps(result.Summary{Fixable: 2, UnsafeFixable: 1}, "a/b"), "To mend 2 findings: trellis fix\n")
	assert.NotContains(t, steps(result.Summary{}, "a/b"), "trellis fix")
	assert.NotContains(t, steps(result.Summary{Baselined: 1}, "a/b"), "baseline")
	assert.NotContains(t, steps(result.Summary{}, "coverage/no-schema"), "baseline")
	assert.Contains(t, steps(result.Summary{}, "a/$(b)"), "trellis explain RULE\n")
}
