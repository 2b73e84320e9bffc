package relate_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/relate"
)

// crowdedTeams is more than are compared pair by pair.
const crowdedTeams = 80

// A layout names a team's workload and what selects it. Each omits a namespace, so that all teams may meet.
var crowdedLayouts = map[string]struct{ workload, selecting string }{
	"selectors without a namespace": {"t%d/cart", "cart%d"},
	"workloads without a namespace": {"cart%d", "t%d/cart"},
	"neither with one":              {"cart%d", "cart%d"},
}

func TestEachTeamInACrowdGetsItsOwnFindings(t *testing.T) {
	layout := crowdedLayouts["neither with one"]
	input := files{"without-budget/app.yaml": deployment("lonely", 3)}
	var blocked []string
	for team := range crowdedTeams {
		replicas := 2 + team%2
		file := fmt.Sprintf("t%02d/pdb.yaml", team)
		input[fmt.Sprintf("t%02d/app.yaml", team)] = deployment(fmt.Sprintf(layout.workload, team), replicas)
		input[file] = budget(fmt.Sprintf(layout.selecting, team), "minAvailable: 2")
		if replicas == 2 {
			blocked = append(blocked, file)
		}
	}
	var found []string
	for _, finding := range check(t, "ha/pdb-blocks-drain", input) {
		found = append(found, finding.File)
	}
	assert.Equal(t, blocked, found)
	assert.Empty(t, check(t, "ha/pdb-overlap", input))
	assert.Empty(t, check(t, "ha/pdb-missing", input), "a far budget may still select the lonely workload")
}

func TestEachLimitRangeThatDiffersCounts(t *testing.T) {
	withDefault := func(name, resource string) string {
		return limitsOf(name, "type: Container, default: {"+resource+": 1}")
	}
	workload := sized("shop/a", 1, "") + autoscaler("shop/h", "a")
	memory := withDefault("shop/l", "memory") + withDefault("shop/m", "memory")
	assert.Len(t, check(t, "workload/autoscaler-requests", one(workload, memory)), 1)
	assert.Empty(t, check(t, "workload/autoscaler-requests", one(workload, memory, withDefault("shop/o", "cpu"))))
}

func TestTheWorkOnACrowdGrowsWithTheTeams(t *testing.T) {
	for name, layout := range crowdedLayouts {
		allocated := func(teams int) float64 {
			var objects []decoded
			var summaries []*relate.Summary
			for team := range teams {
				selecting := fmt.Sprintf(layout.selecting, team)
				own := decodeAll(t, deployment(fmt.Sprintf(layout.workload, team), 3)+
					budget(selecting, "minAvailable: 2")+
					service(selecting+", labels: {app: cart}", "app: cart", "web")+
					object("monitoring.coreos.com/v1", "ServiceMonitor", selecting, "spec: {selector: {matchLabels: {app: cart}}}"))
				objects = append(objects, own...)
				summaries = append(summaries, summariseAt(fmt.Sprintf("/t%d/app.yaml", team), own)...)
			}
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			graph := relate.Link(summaries, relate.All)
			for i, summary := range summaries {
				_, err := graph.Facts(summary, objects[i].root)
				require.NoError(t, err)
			}
			runtime.ReadMemStats(&after)
			return float64(after.TotalAlloc - before.TotalAlloc)
		}
		assert.Less(t, allocated(10*crowdedTeams)/allocated(crowdedTeams), 12.0, name)
	}
}
