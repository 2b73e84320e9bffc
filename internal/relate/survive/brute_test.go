package survive

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/trellis/trellis/check/result"
)

func drawWorkload(t *rapid.T) Workload {
	w := Workload{
		Replicas: rapid.IntRange(1, 9).Draw(t, "replicas"), NodesPerZone: rapid.IntRange(1, 3).Draw(t, "nodes"),
		Zones: rapid.SliceOfN(rapid.SampledFrom([]bool{true, true, true, false}), 1, 3).Draw(t, "zones"),
	}
	evictions, unavailable := rapid.IntRange(0, 3).Draw(t, "evictions"), rapid.IntRange(0, 2).Draw(t, "unavailable")
	w.Budget = &Budget{Evictions: func(int) int { return evictions }}
	w.Update = Update{CanSurge: true, Bounds: func(int) (int, int) { return unavailable, 1 }}
	for _, domain := range []Domain{Zone, Node} {
		switch rapid.IntRange(0, 7).Draw(t, "constraint") {
		case 0, 1, 2, 3:
			w.Spreads = append(w.Spreads, Spread{
				Domain: domain, MaxSkew: rapid.IntRange(1, 3).Draw(t, "skew"),
				MinDomains:      rapid.SampledFrom([]int{0, 0, 0, 3, 5}).Draw(t, "domains"),
				IgnoresAffinity: rapid.IntRange(0, 4).Draw(t, "ignores") == 4, HonoursTaints: rapid.Bool().Draw(t, "taints"),
			})
		case 4:
			w.Apart = append(w.Apart, Constraint{Domain: domain, Remedy: "loosen"})
		case 5:
			w.Together = append(w.Together, Constraint{Domain: domain, Remedy: "untie"})
		}
	}
	return w
}

// mayRun is the scheduler's filter, written apart from the cluster's, on all the nodes of all zones.
func mayRun(w Workload, pods []int, node int) bool {
	domainOf := func(domain Domain, node int) int {
		if domain == Zone {
			return node / w.NodesPerZone
		}
		return node
	}
	count := func(domain Domain, withEmpty bool) (counts map[int]int, total int) {
		counts = map[int]int{}
		for other, here := range pods {
			if withEmpty || w.Zones[other/w.NodesPerZone] {
				counts[domainOf(domain, other)] += here
				total += here
			}
		}
		return counts, total
	}
	fits := w.Zones[node/w.NodesPerZone]
	for _, apart := range w.Apart {
		counts, _ := count(apart.Domain, true)
		fits = fits && counts[domainOf(apart.Domain, node)] == 0
	}
	for _, together := range w.Together {
		counts, total := count(together.Domain, true)
		fits = fits && (total == 0 || counts[domainOf(together.Domain, node)] > 0)
	}
	for _, spread := range w.Spreads {
		counts, least := count(spread.Domain, spread.IgnoresAffinity)
		for _, here := range counts {
			least = min(least, here)
		}
		if len(counts) < spread.MinDomains {
			least = 0
		}
		fits = fits && counts[domainOf(spread.Domain, node)]+1-least <= spread.MaxSkew
	}
	return fits
}

// allPlacements returns every one at which the scheduler can end, placing one pod after another.
func allPlacements(w Workload) (final [][]int) {
	level := [][]int{make([]int, len(w.Zones)*w.NodesPerZone)}
	for range w.Replicas {
		var next [][]int
		seen := map[string]bool{}
		for _, pods := range level {
			isFull := true
			for node := range pods {
				if !mayRun(w, pods, node) {
					continue
				}
				isFull = false
				more := slices.Clone(pods)
				more[node]++
				for zone := range slices.Chunk(more, w.NodesPerZone) {
					slices.Sort(zone)
				}
				if key := fmt.Sprint(more); !seen[key] {
					seen[key] = true
					next = append(next, more)
				}
			}
			if isFull {
				final = append(final, pods)
			}
		}
		level = next
	}
	return append(final, level...)
}

func sum(counts []int) (total int) {
	for _, count := range counts {
		total += count
	}
	return total
}

func TestTheWorstCaseIsThatOfBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorkload(t)
		// The brute force in hack/apiserver also plays rollouts, on fewer pods.
		w.Update = Update{}
		judged := w.Judge()
		var afterNode, afterZone []int
		for _, pods := range allPlacements(w) {
			require.Equal(t, w.Replicas-judged.Pending, sum(pods), "pods that run")
			fullest := 0
			for zone := range slices.Chunk(pods, w.NodesPerZone) {
				fullest = max(fullest, sum(zone))
			}
			afterNode, afterZone = append(afterNode, sum(pods)-slices.Max(pods)), append(afterZone, sum(pods)-fullest)
		}
		s := &judged.Scenarios
		for outcome, left := range map[*result.Outcome][]int{&s.Node: afterNode, &s.Zone: afterZone} {
			assert.Equal(t, slices.Min(left), outcome.Left)
			assert.Equal(t, slices.Min(left) > 0, outcome.Verdict == result.Survives)
			assert.Equal(t, slices.Max(left) == 0, outcome.Verdict == result.Down)
		}
	})
}

func TestEveryVerdictHasItsReasonAndItsRemedy(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, outcome := range drawWorkload(t).Judge().Scenarios.All() {
			assert.NotEmpty(t, outcome.Why)
			assert.Equal(t, outcome.Verdict == result.Survives, outcome.Help == "")
		}
	})
}
