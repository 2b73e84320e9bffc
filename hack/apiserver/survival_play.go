package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/trellis/trellis/check/result"
)

// observed is what the real components did with a setup.
type observed struct {
	// Placements have the ready pods on each node: as first scheduled, and after the rollout if that finished.
	Placements [][]int `json:"placements"`
	// Drain starts from the reported placement. The first of the Rollouts starts from the scheduler's own.
	Drain    course   `json:"drain"`
	Rollouts []course `json:"rollouts"`
}

// course is that of a drain or a rollout.
type course struct {
	Finished bool `json:"finished"`
	// Fewest is the least number of pods that were ready.
	Fewest int `json:"fewest"`
}

// play runs a setup several times, each in a namespace of its own. Of the checker's answer it uses only the placements.
func (p pool) play(ctx context.Context, c *setup, name string, worst result.Scenarios, packs bool) (observed, error) {
	var seen observed
	rollOut := func(st *stage, isSchedulerLate bool) error {
		rollout, err := st.rollOut(ctx, isSchedulerLate)
		seen.Rollouts = append(seen.Rollouts, rollout)
		return err
	}
	acts := []func(st *stage) error{
		func(st *stage) error {
			if err := st.schedule(ctx, packs); err != nil {
				return err
			}
			seen.Placements = append(seen.Placements, st.placement())
			if err := rollOut(st, false); err != nil || !seen.Rollouts[0].Finished {
				return err
			}
			seen.Placements = append(seen.Placements, st.placement())
			return nil
		},
		func(st *stage) (err error) {
			if err = st.steer(ctx, nodesOf(worst.Drain.Placement)); err == nil {
				seen.Drain, err = st.drain(ctx, slices.Concat(worst.Drain.Placement...))
			}
			return err
		},
	}
	text, err := c.manifests()
	if err != nil {
		return seen, err
	}
	// Where revisions are told apart, it matters which old pods go first: try the crowded ones last, and first.
	if bytes.Contains(text, []byte("matchLabelKeys")) && c.replaced() > 0 {
		for _, order := range replacementOrders(c, worst) {
			steered := func(isSchedulerLate bool) func(*stage) error {
				return func(st *stage) error {
					if err := st.steer(ctx, order); err != nil {
						return err
					}
					return rollOut(st, isSchedulerLate)
				}
			}
			acts = append(acts, steered(false))
			// Only a Deployment stops old pods and starts new ones at once.
			if c.Deployment != nil {
				acts = append(acts, steered(true))
			}
		}
	}
	for i, act := range acts {
		st := &stage{pool: p, setup: c, namespace: fmt.Sprint(name, "-", i)}
		if err := act(st); err != nil {
			return seen, fmt.Errorf("%w\n%s", err, text)
		}
		if err := st.clear(ctx); err != nil {
			return seen, err
		}
	}
	return seen, nil
}

// nodesOf returns the node of each pod, zone by zone.
func nodesOf(placement [][]int) (nodes []int) {
	for node, pods := range slices.Concat(placement...) {
		nodes = append(nodes, slices.Repeat([]int{node}, pods)...)
	}
	return nodes
}

// replacementOrders returns lists of the pods' nodes. A rollout replaces the last pod first.
func replacementOrders(c *setup, worst result.Scenarios) (orders [][]int) {
	hasVolumes := c.StatefulSet != nil && len(c.StatefulSet.Spec.VolumeClaimTemplates) > 0
	starts := []result.Outcome{worst.Zone, worst.Node}
	// With a partition, those can be placements of two revisions, from which no rollout starts.
	if c.isPartitioned() {
		if starts[1] = worst.Drain; !hasVolumes {
			starts = starts[1:]
		}
	}
	for _, outcome := range starts {
		order := nodesOf(outcome.Placement)
		if hasVolumes {
			slices.Reverse(order)
		}
		if len(orders) == 0 || !slices.Equal(orders[0], order) {
			orders = append(orders, order)
		}
	}
	return orders
}

func (st *stage) placement() []int {
	pods := make([]int, st.nodes())
	for _, pod := range st.where(isOf(subject), isReady) {
		pods[st.indexOf(pod.Spec.NodeName)]++
	}
	return pods
}

// schedule leaves the placement to the real scheduler.
func (st *stage) schedule(ctx context.Context, packs bool) error {
	if packs {
		st.setup.template().Spec.SchedulerName = packingScheduler
	}
	err := st.addWorkloads(ctx)
	st.setup.template().Spec.SchedulerName = ""
	if err != nil {
		return err
	}
	return st.settle(ctx)
}

// steer binds the subject's pods to the nodes in turn, and marks the earlier ones to be replaced later. The scheduler
// then places what is left.
func (st *stage) steer(ctx context.Context, nodes []int) error {
	if err := st.close(ctx, true); err != nil {
		return err
	}
	// The scheduler learns of the nodes by another watch than of the pods.
	if _, err := st.look(ctx); err != nil {
		return err
	}
	if err := st.addWorkloads(ctx); err != nil {
		return err
	}
	bound := 0
	isSteered, err := st.pursue(ctx, func(ctx context.Context) (bool, error) {
		for _, pod := range st.where(isOf(subject), func(pod corev1.Pod) bool { return pod.Spec.NodeName == "" }) {
			if bound == len(nodes) || st.setup.StatefulSet != nil && pod.Name != fmt.Sprint(subject, "-", bound) {
				break
			}
			if err := st.bind(ctx, pod, nodes[bound], len(nodes)-bound); err != nil {
				return false, err
			}
			bound++
		}
		return bound == len(nodes), nil
	})
	if err == nil && !isSteered {
		err = fmt.Errorf("only %d of %d pods came to be bound", bound, len(nodes))
	}
	switch c := st.setup; {
	case err != nil:
	case c.Job != nil:
		// There its pod is evicted only once. A Job waits ever longer to make the next.
		err = st.steerOnlyPod(ctx, c.Job.Name, c.nodes()-1)
	case c.tieToNeighbour() == corev1.LabelHostname:
		err = st.steerOnlyPod(ctx, c.Neighbour.Name, 0)
	case c.tieToNeighbour() != "":
		err = st.steerOnlyPod(ctx, c.Neighbour.Name, c.NodesPerZone-1)
	}
	if err = errors.Join(err, st.close(ctx, false)); err != nil {
		return err
	}
	return st.settle(ctx)
}

func (st *stage) steerOnlyPod(ctx context.Context, app string, node int) error {
	_, err := st.pursue(ctx, func(ctx context.Context) (bool, error) {
		pods := st.where(isOf(app))
		if len(pods) == 0 {
			return false, nil
		}
		return true, st.bind(ctx, pods[0], node, 0)
	})
	return err
}

func (st *stage) bind(ctx context.Context, pod corev1.Pod, node, deletionCost int) error {
	if len(pod.Spec.Volumes) > 0 {
		if err := st.provisionFor(ctx, pod, node); err != nil {
			return err
		}
	}
	binding := corev1.Binding{
		ObjectMeta: metav1.ObjectMeta{
			Name: pod.Name, Annotations: map[string]string{corev1.PodDeletionCost: fmt.Sprint(deletionCost)},
		},
		Target: corev1.ObjectReference{Name: st.nodeName(node)},
	}
	return st.call(ctx, http.MethodPost, st.podPath(pod)+"/binding", binding, nil)
}

// rollOut changes the pods' template. It has finished when all replicas are ready, and those to be replaced are new.
// A late scheduler places the first new pods only when the first old ones have gone.
func (st *stage) rollOut(ctx context.Context, isSchedulerLate bool) (course, error) {
	const mark = "release"
	const change = `{"spec":{"template":{"metadata":{"annotations":{%q:"2"}}}}}`
	start := func() error {
		st.isRollingOut = true
		return st.patch(ctx, st.subjectPath(), change, mark)
	}
	if isSchedulerLate {
		start = st.withoutScheduler(ctx, start)
	}
	if err := start(); err != nil {
		return course{}, err
	}
	c := st.setup
	isNew := func(pod corev1.Pod) bool { return pod.Annotations[mark] != "" }
	finished, err := st.pursue(ctx, func(context.Context) (bool, error) {
		return c.replaced() > 0 && len(st.where(isOf(subject))) == c.replicas() &&
			len(st.where(isOf(subject), isReady)) == c.replicas() && len(st.where(isNew)) >= c.replaced(), nil
	})
	// With nothing to replace, the controller is watched until it rests.
	isIdle := c.replaced() == 0 && st.fewest > 0 && len(st.where(isNew, isReady)) == 0
	return course{finished || isIdle, st.fewest}, err
}

// withoutScheduler returns the act as one during which, and until the controllers rest, no pod is placed.
func (st *stage) withoutScheduler(ctx context.Context, act func() error) func() error {
	return func() error {
		if err := st.close(ctx, true); err != nil {
			return err
		}
		_, err := st.look(ctx)
		if err = errors.Join(err, act()); err == nil {
			_, err = st.pursue(ctx, st.isAtRest)
		}
		return errors.Join(err, st.close(ctx, false))
	}
}
