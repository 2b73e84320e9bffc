package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

var (
	survivalSeed  = flag.Uint64("survival.seed", 1, "seed of the setups that are compared without a server")
	survivalCount = flag.Int("survival.count", 300, "number of those setups")
)

func TestSurvivalAgreesWithBruteForceAndTheRules(t *testing.T) {
	random := dice{rand.New(rand.NewPCG(*survivalSeed, 0))}
	for range *survivalCount {
		assertAgreementWithoutServer(t, random.setup())
	}
}

// The file is as -survive -record writes it, with Kubernetes 1.34.3.
func TestSurvivalAgreesWithTheRecordedControllers(t *testing.T) {
	text, err := os.ReadFile("../../testdata/oracle/survival.jsonl")
	require.NoError(t, err)
	var seen []string
	for line := range bytes.Lines(text) {
		var recorded experiment
		require.NoError(t, json.Unmarshal(line, &recorded))
		a, err := ask(t.Context(), recorded.Setup, recorded.Minor)
		require.NoError(t, err)
		assert.Empty(t, a.againstCluster(recorded.Setup, recorded.Observed), "%s", line)
		seen = append(seen, a.sorts(recorded.Setup, recorded.Observed)...)
	}
	assert.Subset(t, seen, []string{
		"node survives", "node at-risk", "node down", "zone survives", "zone at-risk", "zone down",
		"drain survives", "drain at-risk", "drain down", "drain stuck", "rollout survives", "rollout down", "rollout stuck",
	})
}

// The generator seldom has two spreads with enough replicas to make them clash.
func TestTwoSpreadsAgreeWithBruteForce(t *testing.T) {
	random := dice{rand.New(rand.NewPCG(*survivalSeed, 0))}
	for range *survivalCount / 3 {
		c := &setup{
			topology:   choose(random, topology{2, 2}, topology{3, 2}, topology{2, 3}),
			Deployment: plainDeployment(subject, mostReplicas-random.IntN(4)),
		}
		c.Deployment.Spec.Strategy = random.strategy()
		pod := &c.template().Spec
		pod.Affinity = &corev1.Affinity{}
		random.addPreferences(pod)
		for _, key := range []string{corev1.LabelTopologyZone, corev1.LabelHostname} {
			pod.TopologySpreadConstraints = append(pod.TopologySpreadConstraints, corev1.TopologySpreadConstraint{
				TopologyKey: key, MaxSkew: choose[int32](random, 1, 1, 1, 2, 3), WhenUnsatisfiable: corev1.DoNotSchedule,
				LabelSelector:    selecting(subject),
				NodeTaintsPolicy: choose(random, nil, new(corev1.NodeInclusionPolicyHonor)),
				MatchLabelKeys:   choose(random, nil, nil, []string{appsv1.DefaultDeploymentUniqueLabelKey}),
			})
		}
		c.Budgets = append(c.Budgets, random.budget("first", selecting(subject), c))
		assertAgreementWithoutServer(t, c)
	}
}

// Old pods that keep together in another zone let a spread over nodes put more new ones on one node.
func TestAffinityOfEachRevisionAgreesWithBruteForce(t *testing.T) {
	for replicas := 2; replicas <= mostReplicas; replicas++ {
		for skew := int32(1); skew <= 3; skew++ {
			c := &setup{topology: topology{2, 2}, Deployment: plainDeployment(subject, replicas)}
			pod := &c.template().Spec
			pod.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{}, PodAffinity: &corev1.PodAffinity{
				RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{{
					LabelSelector: selecting(subject), TopologyKey: corev1.LabelTopologyZone,
					MatchLabelKeys: []string{appsv1.DefaultDeploymentUniqueLabelKey},
				}},
			}}
			pod.TopologySpreadConstraints = []corev1.TopologySpreadConstraint{{
				TopologyKey: corev1.LabelHostname, MaxSkew: skew, WhenUnsatisfiable: corev1.DoNotSchedule,
				LabelSelector: selecting(subject),
			}}
			assertAgreementWithoutServer(t, c)
		}
	}
}

func TestPartitionsAgreeWithBruteForce(t *testing.T) {
	random := dice{rand.New(rand.NewPCG(*survivalSeed, 0))}
	for range *survivalCount / 3 {
		c := &setup{topology: choose(random, topologies...), StatefulSet: random.statefulSet(2 + random.IntN(4))}
		c.StatefulSet.Spec.UpdateStrategy = appsv1.StatefulSetUpdateStrategy{
			RollingUpdate: &appsv1.RollingUpdateStatefulSetStrategy{Partition: new(1 + random.Int32N(3))},
		}
		pod := &c.template().Spec
		pod.Affinity = &corev1.Affinity{}
		random.addPreferences(pod)
		random.addSpreads(pod, appsv1.ControllerRevisionHashLabelKey)
		random.addAffinities(pod, appsv1.ControllerRevisionHashLabelKey)
		c.scaleToFit()
		assertAgreementWithoutServer(t, c)
	}
}

func assertAgreementWithoutServer(t *testing.T, c *setup) {
	t.Helper()
	const minor = 34
	a, err := ask(t.Context(), c, minor)
	require.NoError(t, err)
	if faults := append(a.againstBruteForce(c), a.againstRules(c)...); len(faults) > 0 {
		text, err := json.Marshal(experiment{Setup: c})
		require.NoError(t, err)
		t.Errorf("%q\n%s", faults, text)
	}
}
