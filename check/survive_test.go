package check_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/check"
)

func ExampleChecker_Survive() {
	checker, err := check.New(check.Options{Zones: []string{"east", "west"}})
	if err != nil {
		log.Fatal(err)
	}
	survival, err := checker.Survive(context.Background(), check.Paths("../examples/shop"), 2)
	if err != nil {
		log.Fatal(err)
	}
	for _, w := range survival.Workloads {
		fmt.Println(w.Object.Name, w.Replicas, w.Scenarios.Zone.Verdict, w.Scenarios.Drain.Verdict)
	}
	fmt.Println(survival.Unmet("rollout"), survival.Unmet("drain"))
	// Output:
	// cart 3 at-risk stuck
	// [] [1 workload may not survive a drain]
}

func TestSurviveRefusesWhatItDoesNotKnow(t *testing.T) {
	checker, err := check.New(check.Options{})
	require.NoError(t, err)
	input := check.Paths("../examples/shop")
	for _, nodes := range []int{-1, 101} {
		_, err = checker.Survive(t.Context(), input, nodes)
		require.ErrorContains(t, err, "1 to 100 nodes")
	}
	survival, err := checker.Survive(t.Context(), input, 0)
	require.NoError(t, err)
	assert.Equal(t, 3, survival.Topology.NodesPerZone)
	assert.Equal(t, []string{`"rolout" is no scenario`}, survival.Unmet("rolout"))
	assert.ErrorContains(t, survival.Write(io.Discard, check.Style{Format: "sarif"}), "text, json, html")
}
