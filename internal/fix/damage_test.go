package fix_test

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/testkit"
)

var scalarEntry = regexp.MustCompile(`(\w+): ([\w%./-]+)([,}\s])`)

// damaged replaces some values by numbered ones that cannot be read, and misspells some keys.
func damaged(t *rapid.T, text string) (result string, unreadable []string) {
	lines := strings.SplitAfter(text, "\n")
	var entries []int
	for i, line := range lines {
		if scalarEntry.MatchString(line) && !strings.Contains(line, "#") {
			entries = append(entries, i)
		}
	}
	for number, at := range rapid.SliceOfNDistinct(rapid.SampledFrom(entries), 1, 4, rapid.ID).Draw(t, "lines") {
		parts := scalarEntry.FindStringSubmatch(lines[at])
		key, value := parts[1], parts[2]
		switch slip := rapid.IntRange(0, 5).Draw(t, "slip"); slip {
		case 0:
			key = key[:len(key)-1]
		case 1:
			value = "[" + value
		case 2:
			value += "x"
		default:
			value = strings.ReplaceAll([]string{`"${V#}"`, `"{{ .V# }}"`, "$V#"}[slip-3], "#", strconv.Itoa(number))
			unreadable = append(unreadable, ": "+value)
		}
		lines[at] = strings.Replace(lines[at], parts[0], key+": "+value+parts[3], 1)
	}
	return strings.Join(lines, ""), unreadable
}

func TestFixesOfDamagedManifestsAddNoErrorAndKeepWhatTheyCannotRead(t *testing.T) {
	cases := testkit.Read(t, "../../testdata/cases/[0-2]*.yaml")
	maps.Copy(cases, testkit.Read(t, "../../testdata/faults/[bs]*/a.yaml"))
	changed := 0
	rapid.Check(t, func(t *rapid.T) {
		flags := rapid.SampledFrom(allFlags).Draw(t, "flags")
		errorsIn := func(files testkit.Files) map[string]int {
			errors := map[string]int{}
			for _, f := range testkit.Run(t, testkit.Checker(t, flags, nil), files) {
				if f.Severity == finding.Error {
					errors[strings.Join([]string{f.Rule, f.Object.Kind, f.Object.Name, f.Path}, " ")]++
				}
			}
			return errors
		}
		for range 3 {
			text, unreadable := damaged(t, cases[rapid.SampledFrom(slices.Sorted(maps.Keys(cases))).Draw(t, "case")])
			files := testkit.Files{"app.yaml": text}
			results := fixed(t, flags, files, true)
			before := errorsIn(files)
			for cause, count := range errorsIn(results) {
				require.LessOrEqual(t, count, before[cause], "new error %s in\n%s", cause, results["app.yaml"])
			}
			for _, value := range unreadable {
				require.Contains(t, results["app.yaml"], value, text)
			}
			if results["app.yaml"] != text {
				changed++
			}
		}
	})
	require.Positive(t, changed)
}
