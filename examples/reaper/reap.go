package main

import (
	"context"
	"expvar"
	"log"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	core "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/trellis/trellis/examples/reaper/config"
)

var deleted = expvar.NewInt("pods_deleted")

func reapForever(ctx context.Context, pods core.PodInterface, cfg *config.ReaperConfiguration) {
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		if err := reap(ctx, pods, cfg); err != nil {
			log.Print(err)
		}
	}, cfg.Interval.Duration)
}

func reap(ctx context.Context, pods core.PodInterface, cfg *config.ReaperConfiguration) error {
	list, err := pods.List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	due := slices.DeleteFunc(list.Items, func(pod corev1.Pod) bool {
		isFinished := slices.Contains(cfg.Phases, string(pod.Status.Phase))
		return !isFinished || time.Since(pod.CreationTimestamp.Time) < cfg.MaxAge.Duration
	})
	for _, pod := range due[:min(len(due), cfg.Batch)] {
		if err := pods.Delete(ctx, pod.Name, *metav1.NewPreconditionDeleteOptions(string(pod.UID))); err != nil {
			return err
		}
		deleted.Add(1)
	}
	return nil
}
