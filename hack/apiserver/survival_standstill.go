package main

import (
	"context"
	"errors"
	"net/http"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/component-helpers/storage/volume"
)

// goal may act on the pods of the last look, and reports whether it is reached.
type goal func(ctx context.Context) (bool, error)

// pursue plays the kubelets until the goal is reached, or until nothing more will happen: the controllers are at rest,
// and after each of two nudges come to rest with the same pods ready.
func (st *stage) pursue(ctx context.Context, isReached goal) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	var readyAtRest []corev1.Pod
	for rests := 0; ; {
		hasChanged, err := st.look(ctx)
		if err != nil {
			return false, err
		}
		isAtRest, mayStart := false, !hasChanged
		if !hasChanged {
			isAtRest, err = st.isAtRest(ctx)
		}
		if err == nil && mayStart && !isAtRest && st.isRollingOut {
			mayStart, err = st.hasCaughtUp(ctx)
		}
		if err != nil {
			return false, err
		}
		if done, err := isReached(ctx); done || err != nil {
			return done, err
		}
		if !isAtRest {
			if err := st.tend(ctx, mayStart); err != nil {
				return false, err
			}
			continue
		}
		ready := st.where(isReady)
		if !slices.EqualFunc(ready, readyAtRest, func(a, b corev1.Pod) bool { return a.UID == b.UID }) {
			readyAtRest, rests = ready, 0
		}
		if rests++; rests > 2 {
			return false, nil
		}
		if err := st.nudge(ctx); err != nil {
			return false, err
		}
	}
}

// nudge makes the workload's controller look again, and has the pending pods made anew: the scheduler's word on the
// old ones may be from before the last change.
func (st *stage) nudge(ctx context.Context) (err error) {
	// Where an update replaces no pod by itself, deleting one would do so in its place.
	mayGo := func(corev1.Pod) bool { return !st.isRollingOut || st.setup.replaced() > 0 }
	for _, pod := range st.where(isUnschedulable, mayGo) {
		err = errors.Join(err, st.removePod(ctx, pod))
	}
	st.nudges++
	return errors.Join(err, st.patch(ctx, st.subjectPath(), `{"spec":{"revisionHistoryLimit":%d}}`, 10+st.nudges))
}

// isAtRest reports whether each pod is ready or unschedulable, and each controller's status tells of just these pods.
func (st *stage) isAtRest(ctx context.Context) (bool, error) {
	c := st.setup
	if len(st.where(isReady))+len(st.where(isUnschedulable)) < len(st.pods) ||
		c.Job != nil && len(st.where(isOf(c.Job.Name))) == 0 ||
		c.DaemonSet != nil && len(st.where(isOf(c.DaemonSet.Name), isReady)) < c.nodes() ||
		c.Neighbour != nil && len(st.where(isOf(c.Neighbour.Name))) < int(*c.Neighbour.Spec.Replicas) {
		return false, nil
	}
	// A pod stays marked as unschedulable while the scheduler, which has since found it a node, waits for its volume.
	for _, pod := range st.where(isUnschedulable, func(pod corev1.Pod) bool { return len(pod.Spec.Volumes) > 0 }) {
		claim, err := st.claimOf(ctx, pod)
		if err != nil || claim.Spec.VolumeName == "" && claim.Annotations[volume.AnnSelectedNode] != "" {
			return false, err
		}
	}
	if hasCaughtUp, err := st.hasCaughtUp(ctx); err != nil || !hasCaughtUp || st.isRollingOut {
		return hasCaughtUp, err
	}
	var budgets policyv1.PodDisruptionBudgetList
	err := st.call(ctx, http.MethodGet, st.path("poddisruptionbudgets"), nil, &budgets)
	return !slices.ContainsFunc(budgets.Items, st.lagsBehind), err
}

// hasCaughtUp reports whether the subject's controllers have seen the pods of the last look, and want no others.
func (st *stage) hasCaughtUp(ctx context.Context) (bool, error) {
	// A StatefulSet has these fields too.
	var workload struct {
		Metadata metav1.ObjectMeta
		Status   appsv1.DeploymentStatus
	}
	if err := st.call(ctx, http.MethodGet, st.subjectPath(), nil, &workload); err != nil {
		return false, err
	}
	status := workload.Status
	pods, ready := len(st.where(isOf(subject))), len(st.where(isOf(subject), isReady))
	hasSeen := status.ObservedGeneration == workload.Metadata.Generation && pods > 0 &&
		int(status.Replicas) == pods && int(status.AvailableReplicas) == ready
	if !hasSeen || st.setup.Deployment == nil {
		return hasSeen, nil
	}
	var sets appsv1.ReplicaSetList
	err := st.call(ctx, http.MethodGet, st.path("replicasets")+"?labelSelector="+appLabel+"%3D"+subject, nil, &sets)
	wanted := 0
	for _, set := range sets.Items {
		wanted += int(*set.Spec.Replicas)
	}
	return wanted == pods, err
}

func (st *stage) lagsBehind(budget policyv1.PodDisruptionBudget) bool {
	allowed := meta.FindStatusCondition(budget.Status.Conditions, policyv1.DisruptionAllowedCondition)
	if allowed == nil || allowed.Reason == policyv1.SyncFailedReason {
		return allowed == nil
	}
	healthy := st.where(isReady, func(pod corev1.Pod) bool { return selects(budget.Spec.Selector, pod.Labels) })
	return int(budget.Status.CurrentHealthy) != len(healthy) || len(budget.Status.DisruptedPods) > 0
}

// selects takes a generated selector, which has no expressions.
func selects(selector *metav1.LabelSelector, podLabels map[string]string) bool {
	return labels.SelectorFromSet(selector.MatchLabels).Matches(labels.Set(podLabels))
}

// settle waits until all pods run that can.
func (st *stage) settle(ctx context.Context) error {
	_, err := st.pursue(ctx, func(ctx context.Context) (bool, error) {
		if len(st.where(isReady)) < len(st.pods) || len(st.where(isOf(subject))) != st.setup.replicas() {
			return false, nil
		}
		return st.isAtRest(ctx)
	})
	st.fewest = len(st.where(isOf(subject), isReady))
	return err
}
