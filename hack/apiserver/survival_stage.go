package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/storage/volume"
)

const (
	pollInterval = 150 * time.Millisecond
	// stepTimeout ends the whole comparison. It never decides a verdict.
	stepTimeout = 3 * time.Minute
)

// stage is a namespace in which a setup runs. It plays the kubelets of the pool.
type stage struct {
	pool
	setup     *setup
	namespace string
	// pods are those of the last look, and fewest is the least number of the subject's that were ready at any. As pods
	// become ready only after a look, no dip goes unseen.
	pods   []corev1.Pod
	fewest int
	nudges int
	// isRollingOut holds new pods back until the controllers have stopped all the old ones that they may.
	isRollingOut bool
}

func (st *stage) path(resource string) string {
	group := map[string]string{
		"pods": "api", "persistentvolumeclaims": "api", "jobs": "apis/batch", "poddisruptionbudgets": "apis/policy",
	}[resource]
	if group == "" {
		group = "apis/apps"
	}
	return fmt.Sprintf("/%s/v1/namespaces/%s/%s", group, st.namespace, resource)
}

func (st *stage) podPath(pod corev1.Pod) string {
	return st.path("pods") + "/" + pod.Name
}

func (st *stage) subjectPath() string {
	if st.setup.Deployment != nil {
		return st.path("deployments") + "/" + subject
	}
	return st.path("statefulsets") + "/" + subject
}

func (st *stage) add(ctx context.Context, object metav1.Object) error {
	resource := strings.ToLower(reflect.TypeOf(object).Elem().Name()) + "s"
	return st.call(ctx, http.MethodPost, st.path(resource), object, nil)
}

func (st *stage) addWorkloads(ctx context.Context) (err error) {
	objects, _ := st.setup.workloads()
	for _, object := range objects {
		err = errors.Join(err, st.add(ctx, object))
	}
	return err
}

// clear leaves the pool without pods. No garbage collector runs, so it deletes each level itself.
func (st *stage) clear(ctx context.Context) error {
	resources := []string{"statefulsets"}
	if st.setup.Deployment != nil || st.setup.Neighbour != nil {
		resources = append(resources, "deployments", "replicasets")
	}
	if st.setup.Job != nil || st.setup.DaemonSet != nil {
		resources = append(resources, "jobs", "daemonsets")
	}
	for len(st.pods) > 0 {
		for _, resource := range append(resources, "poddisruptionbudgets", "pods") {
			path := st.path(resource) + "?gracePeriodSeconds=0&propagationPolicy=Background"
			if err := st.call(ctx, http.MethodDelete, path, nil, nil); err != nil {
				return err
			}
		}
		if _, err := st.look(ctx); err != nil {
			return err
		}
	}
	return nil
}

// look waits a moment, reads the pods, and reports whether any has changed.
func (st *stage) look(ctx context.Context) (hasChanged bool, err error) {
	time.Sleep(pollInterval)
	var list corev1.PodList
	if err := st.call(ctx, http.MethodGet, st.path("pods"), nil, &list); err != nil {
		return false, fmt.Errorf("in %s, with the pods %s: %w", st.namespace, st.describe(), err)
	}
	isSame := func(a, b corev1.Pod) bool { return a.ResourceVersion == b.ResourceVersion }
	hasChanged = !slices.EqualFunc(st.pods, list.Items, isSame)
	st.pods = list.Items
	st.fewest = min(st.fewest, len(st.where(isOf(subject), isReady)))
	return hasChanged, nil
}

func (st *stage) describe() (pods []string) {
	for _, pod := range st.pods {
		pods = append(pods, fmt.Sprintf("%s@%s:%s", pod.Name, pod.Spec.NodeName, pod.Status.Phase))
	}
	return pods
}

// where returns the pods that pass all tests.
func (st *stage) where(tests ...func(corev1.Pod) bool) []corev1.Pod {
	return slices.DeleteFunc(slices.Clone(st.pods), func(pod corev1.Pod) bool {
		return slices.ContainsFunc(tests, func(test func(corev1.Pod) bool) bool { return !test(pod) })
	})
}

func isOf(app string) func(corev1.Pod) bool {
	return func(pod corev1.Pod) bool { return pod.Labels[appLabel] == app }
}

func isReady(pod corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && pod.Status.Phase == corev1.PodRunning
}

func isUnschedulable(pod corev1.Pod) bool {
	return pod.Spec.NodeName == "" && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Reason == corev1.PodReasonUnschedulable
	})
}

// tend removes the deleted pods. It starts the others only once the controllers pause, which shows how far they go.
func (st *stage) tend(ctx context.Context, mayStart bool) (err error) {
	const running = `{"metadata":{"resourceVersion":%q},` +
		`"status":{"phase":"Running","conditions":[{"type":"Ready","status":"True"}]}}`
	for _, pod := range st.pods {
		switch {
		case pod.DeletionTimestamp != nil:
			err = errors.Join(err, st.removePod(ctx, pod))
		case mayStart && pod.Spec.NodeName != "" && !isReady(pod):
			err = errors.Join(err, unlessGone(st.patch(ctx, st.podPath(pod)+"/status", running, pod.ResourceVersion)))
		case mayStart && !isReady(pod) && len(pod.Spec.Volumes) > 0:
			err = errors.Join(err, st.provisionFor(ctx, pod, -1))
		}
	}
	return err
}

// removePod leaves a pod alone that has changed since the last look.
func (st *stage) removePod(ctx context.Context, pod corev1.Pod) error {
	options := metav1.NewRVDeletionPrecondition(pod.ResourceVersion)
	options.GracePeriodSeconds = new(int64(0))
	return unlessGone(st.call(ctx, http.MethodDelete, st.podPath(pod), options, nil))
}

func (st *stage) claimOf(ctx context.Context, pod corev1.Pod) (claim corev1.PersistentVolumeClaim, err error) {
	path := st.path("persistentvolumeclaims") + "/" + pod.Spec.Volumes[0].PersistentVolumeClaim.ClaimName
	err = st.call(ctx, http.MethodGet, path, nil, &claim)
	return claim, err
}

// provisionFor makes a pod's volume at a node, or with -1 at the one that the scheduler has chosen.
func (st *stage) provisionFor(ctx context.Context, pod corev1.Pod, node int) error {
	claim, err := st.claimOf(ctx, pod)
	if err != nil {
		return err
	}
	if node < 0 {
		node = st.indexOf(claim.Annotations[volume.AnnSelectedNode])
	}
	if node < 0 || claim.Spec.VolumeName != "" {
		return nil
	}
	return st.provision(ctx, &claim, node)
}
