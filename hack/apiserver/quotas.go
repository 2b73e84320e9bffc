package main

import (
	"context"
	"fmt"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/trellis/trellis/internal/core/tree"
)

// cacheDelay lets the admission plugins' caches catch up with the stored limits.
const cacheDelay = 3 * time.Second

// scene is a namespace. Each of its objects is a value that encodes as a manifest.
type scene struct {
	ranges    []*corev1.LimitRange
	quotas    []*corev1.ResourceQuota
	workloads []any
	// passing are the pods that must fit one by one, lasting all pods and claims that must fit together, and surge the
	// pods that a rollout adds to those.
	passing, lasting, surge []any
	// plain has one pod of each workload, in a namespace without limits.
	plain []any
}

// tryQuotas plays the controllers: it gives each quota its status, and creates the pods and claims of the workloads.
// It leaves out the scenes with an object that is invalid by itself.
func (s *server) tryQuotas(ctx context.Context, d dice, count int) (trials []trial, err error) {
	var scenes []*scene
	for i := 0; len(scenes) < count; i++ {
		sc := d.scene(fmt.Sprint("case-", i))
		isValid, err := s.setUp(ctx, sc)
		if err != nil {
			return nil, err
		}
		if isValid {
			scenes = append(scenes, sc)
		}
	}
	time.Sleep(cacheDelay)
	for _, sc := range scenes {
		t := trial{Topic: "quotas", Minor: s.minor}
		if t.Verdict, t.reason, err = s.play(ctx, sc); err != nil {
			return nil, err
		}
		for _, object := range sc.written() {
			root, err := tree.From(object)
			if err != nil {
				return nil, err
			}
			t.Manifests = append(t.Manifests, root.Without("status").JSON())
		}
		trials = append(trials, t)
	}
	return trials, nil
}

func (sc *scene) limiters() (objects []any) {
	for _, limits := range sc.ranges {
		objects = append(objects, limits)
	}
	for _, quota := range sc.quotas {
		objects = append(objects, quota)
	}
	return objects
}

func (sc *scene) written() []any {
	return append(sc.limiters(), sc.workloads...)
}

func (s *server) setUp(ctx context.Context, sc *scene) (isValid bool, err error) {
	refusal, err := s.firstRefusal(ctx, http.MethodPost, "?dryRun=All", append(sc.written(), sc.plain...)...)
	if refusal != "" || err != nil {
		return false, err
	}
	refusal, err = s.firstRefusal(ctx, http.MethodPost, "", sc.limiters()...)
	for _, quota := range sc.quotas {
		if refusal != "" || err != nil {
			break
		}
		quota.Status = corev1.ResourceQuotaStatus{Hard: quota.Spec.Hard, Used: corev1.ResourceList{}}
		for key := range quota.Spec.Hard {
			quota.Status.Used[key] = resource.Quantity{}
		}
		refusal, err = s.firstRefusal(ctx, http.MethodPut, "/"+quota.Name+"/status", quota)
	}
	if refusal != "" {
		err = fmt.Errorf("the limits cannot be stored: %s", refusal)
	}
	return err == nil, err
}

func (s *server) play(ctx context.Context, sc *scene) (_ outcome, reason string, err error) {
	for _, step := range []struct {
		objects []any
		query   string
		failure outcome
	}{{sc.passing, "?dryRun=All", refused}, {sc.lasting, "", refused}, {sc.surge, "", noSurge}} {
		if reason, err = s.firstRefusal(ctx, http.MethodPost, step.query, step.objects...); reason != "" || err != nil {
			return step.failure, reason, err
		}
	}
	return accepted, "", nil
}

// firstRefusal returns "" if the server takes all the objects.
func (s *server) firstRefusal(ctx context.Context, method, suffix string, objects ...any) (string, error) {
	for _, object := range objects {
		root, err := tree.From(object)
		if err != nil {
			return "", err
		}
		if answer, err := s.submit(ctx, method, suffix, root); err != nil || !answer.accepted() {
			return answer.String(), err
		}
	}
	return "", nil
}
