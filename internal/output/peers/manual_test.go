package peers_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/output/peers"
	"github.com/trellis/trellis/internal/settings"
	"github.com/trellis/trellis/internal/testkit"
)

var ruleID = regexp.MustCompile("`([a-z-]+/[a-z*-]+)`")

func guide(t *testing.T) string {
	text, err := os.ReadFile("../../../docs/migrating.md")
	require.NoError(t, err)
	return string(text)
}

func rulesIn(text string) (ids []string) {
	for _, match := range ruleID.FindAllStringSubmatch(text, -1) {
		ids = append(ids, match[1])
	}
	return ids
}

func TestGuideNamesOnlyRulesThatExist(t *testing.T) {
	catalogue := testkit.Checker(t, settings.Layer{}, nil).Catalogue
	ids := rulesIn(guide(t))
	require.NotEmpty(t, ids)
	for _, id := range ids {
		assert.NoError(t, catalogue.Verify(id))
	}
}

func TestGuideSaysWhatEachAnnotationAccepts(t *testing.T) {
	for tool, checks := range map[string]map[string]peers.Check{
		"kube-linter": peers.KubeLinter, "kube-score": peers.KubeScore,
	} {
		_, section, _ := strings.Cut(guide(t), "\n## "+tool+"\n")
		section, _, _ = strings.Cut(section, "\n## ")
		documented := map[string][]string{}
		for line := range strings.Lines(section) {
			if cells := strings.Split(line, "|"); len(cells) > 2 && len(rulesIn(cells[2])) > 0 {
				documented[strings.Trim(cells[1], " `")] = rulesIn(cells[2])
			}
		}
		honoured := map[string][]string{}
		for name, check := range checks {
			for _, cover := range check.Covers {
				honoured[name] = append(honoured[name], cover.Rule)
				assert.NotRegexp(t, "^(api|schema|input|coverage)/", cover.Rule, name)
			}
		}
		assert.Equal(t, honoured, documented, tool)
	}
}
