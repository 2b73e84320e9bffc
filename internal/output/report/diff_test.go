package report_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/output/report"
	_ "github.com/trellis/trellis/internal/testkit" // It seeds the property tests.
)

func TestADiffFitsACommentAndKeepsWhatMatters(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Repeat(rapid.SampledFrom([]string{"x", "`", "\x1b", "😀", "|", "\U000e0001"}).Draw(t, "letter"),
			rapid.SampledFrom([]int{1, 30, 900}).Draw(t, "length"))
		count := func(name string) int { return rapid.SampledFrom([]int{0, 1, 5, 200}).Draw(t, name) }
		value, err := json.Marshal(text)
		require.NoError(t, err)
		d := &report.Diff{Report: &report.Report{Since: text}}
		var vital []string
		for _, severity := range []result.Severity{result.Note, result.Warning, result.Error} {
			for i := range count("findings") {
				f := result.Finding{Severity: severity, Rule: fmt.Sprintf("%s-%d;", severity, i), File: "a", Message: text}
				d.Findings = append(d.Findings, f)
				if severity == result.Error && i == 0 {
					vital = append(vital, f.Rule)
				}
			}
		}
		for range count("gaps") {
			d.Gaps = append(d.Gaps, result.Unchecked{Kind: result.Chart, File: "a", Cause: text})
		}
		for _, action := range []result.Action{result.Changed, result.Added, result.Removed} {
			for i := range count("changes") {
				c := result.Change{Action: action, Object: result.Object{Name: fmt.Sprintf("%s-%d;", action, i)}}
				c.Overlay = fmt.Sprint(i/3, text)
				c.Content = json.RawMessage(`{"a":` + string(value) + "}")
				c.Fields = []result.FieldChange{{Action: result.Added, Path: c.Object.Name, After: value}}
				d.Changes = append(d.Changes, c)
				if action == result.Removed && i == 0 {
					vital = append(vital, c.Object.Name)
				}
			}
		}
		var out strings.Builder
		require.NoError(t, report.WriteDiff(&out, "markdown", d, false))
		shown := out.String()
		require.LessOrEqual(t, len(shown), 65536)
		require.Equal(t, strings.Count(shown, "<details>"), strings.Count(shown, "</details>"))
		for _, name := range vital {
			require.Contains(t, shown, name)
		}
		isWhole := true
		for _, c := range d.Changes {
			isWhole = isWhole && strings.Contains(shown, c.Object.Name)
		}
		for _, f := range d.Findings {
			isWhole = isWhole && strings.Contains(shown, f.Rule)
		}
		require.True(t, isWhole || strings.Contains(shown, "Left out to fit a comment"))
		require.True(t, len(d.Gaps) == 0 || strings.Contains(shown, "Not compared: 1 chart"))
	})
}
