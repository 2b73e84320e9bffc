package main

import (
	"context"
	"crypto/rand"
	"errors"
	"expvar"
	"log"
	"net"
	"net/http"
	"strconv"
	"time"

	coordination "k8s.io/client-go/kubernetes/typed/coordination/v1"
	core "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"

	shared "github.com/trellis/trellis/apis/component/v1alpha1"
	"github.com/trellis/trellis/examples/reaper/config"
)

// run works until the context ends or the lead is lost.
func run(ctx context.Context, cfg *config.ReaperConfiguration) error {
	connection, err := clientcmd.BuildConfigFromFlags("", cfg.ClientConnection.Kubeconfig)
	if err != nil {
		return err
	}
	connection.QPS = cfg.ClientConnection.QPS
	connection.Burst = int(cfg.ClientConnection.Burst)
	client := core.NewForConfigOrDie(connection)
	go serve(cfg.Server.HealthProbes, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	go serve(cfg.Server.Metrics, expvar.Handler())

	work := func(ctx context.Context) { reapForever(ctx, client.Pods(cfg.Namespace), cfg) }
	election := cfg.LeaderElection
	if !*election.LeaderElect {
		work(ctx)
		return nil
	}
	lock, err := resourcelock.New(election.ResourceLock, election.ResourceNamespace, election.ResourceName,
		client, coordination.NewForConfigOrDie(connection), resourcelock.ResourceLockConfig{Identity: rand.Text()})
	if err != nil {
		return err
	}
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{
		Lock:          lock,
		LeaseDuration: election.LeaseDuration.Duration,
		RenewDeadline: election.RenewDeadline.Duration,
		RetryPeriod:   election.RetryPeriod.Duration,
		Callbacks:     leaderelection.LeaderCallbacks{OnStartedLeading: work, OnStoppedLeading: func() {}},
	})
	if ctx.Err() == nil {
		return errors.New("the lead was lost")
	}
	return nil
}

func serve(listener *shared.Server, handler http.Handler) {
	address := net.JoinHostPort(listener.BindAddress, strconv.Itoa(listener.Port))
	server := http.Server{Addr: address, Handler: handler, ReadHeaderTimeout: time.Minute}
	log.Fatal(server.ListenAndServe())
}
