package main

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// drain empties the first node that has pods and then each other one, as kubectl does. Each comes back before the next
// goes.
func (st *stage) drain(ctx context.Context, placement []int) (course, error) {
	for _, budget := range st.setup.Budgets {
		if err := st.add(ctx, budget); err != nil {
			return course{}, err
		}
	}
	if _, err := st.pursue(ctx, st.isAtRest); err != nil || len(placement) == 0 {
		return course{Finished: true}, err
	}
	running := len(st.where(isReady))
	first := slices.IndexFunc(placement, func(pods int) bool { return pods > 0 })
	for turn := range st.nodes() {
		node := (first + turn) % st.nodes()
		if len(st.evictable(node)) == 0 {
			continue
		}
		// kubectl asks for all evictions at once, so the scheduler must not get in between. The taint outlasts this.
		start := st.withoutScheduler(ctx, func() error {
			err := st.cordon(ctx, node, true)
			if err == nil {
				_, err = st.evictAll(ctx, node)
			}
			return err
		})
		if err := start(); err != nil {
			return course{}, err
		}
		isEmpty, err := st.pursue(ctx, func(ctx context.Context) (bool, error) { return st.evictAll(ctx, node) })
		if err = errors.Join(err, st.cordon(ctx, node, false)); err != nil || !isEmpty {
			return course{Fewest: st.fewest}, err
		}
		if turn == st.nodes()-1 {
			break
		}
		isBack := func(context.Context) (bool, error) { return len(st.where(isReady)) >= running, nil }
		if _, err := st.pursue(ctx, isBack); err != nil {
			return course{}, err
		}
	}
	return course{true, st.fewest}, nil
}

func (st *stage) evictable(node int) []corev1.Pod {
	return st.where(func(pod corev1.Pod) bool {
		return pod.Spec.NodeName == st.nodeName(node) && pod.OwnerReferences[0].Kind != "DaemonSet"
	})
}

// evictAll asks once for each pod of a node, and reports whether there was none.
func (st *stage) evictAll(ctx context.Context, node int) (bool, error) {
	pods := st.evictable(node)
	for _, pod := range pods {
		if pod.DeletionTimestamp != nil {
			continue
		}
		eviction := policyv1.Eviction{
			TypeMeta: typed("policy/v1", "Eviction"), ObjectMeta: metav1.ObjectMeta{Name: pod.Name},
		}
		err := unlessGone(st.call(ctx, http.MethodPost, st.podPath(pod)+"/eviction", eviction, nil))
		r, _ := errors.AsType[refusal](err)
		if err != nil && r.status != http.StatusTooManyRequests && !strings.Contains(r.text, "more than one PodDis") {
			return false, err
		}
	}
	return len(pods) == 0, nil
}
