package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	core "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"

	"github.com/trellis/trellis/check"
	"github.com/trellis/trellis/check/checktest"
	"github.com/trellis/trellis/defaulting/registry"
	"github.com/trellis/trellis/examples/reaper/config"
)

func TestTheShippedConfigurationIsSound(t *testing.T) {
	kinds, err := registry.New(&config.ReaperConfiguration{})
	require.NoError(t, err)
	checktest.Clean(t, check.Paths("config.yaml"), check.Options{Kinds: kinds})
}

func TestAFlagMovesTheDerivedDefault(t *testing.T) {
	cfg, err := load([]string{"-max-age", "10m"})
	require.NoError(t, err)
	assert.Equal(t, time.Minute, cfg.Interval.Duration)

	_, err = load([]string{"-max-age", "30s"})
	assert.EqualError(t, err, "config.yaml, as overridden: maxAge must be at least 1m, or the reaper refuses to start")
}

func TestOnlyOldAndFinishedPodsGo(t *testing.T) {
	const pod = `{"metadata": {"name": %q, "creationTimestamp": %q}, "status": {"phase": %q}}`
	old, now := "2020-01-01T00:00:00Z", time.Now().Format(time.RFC3339)
	gone := make(chan string, 3)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodDelete {
			gone <- r.URL.Path
			return
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"items": [`+pod+","+pod+","+pod+"]}",
			"busy", old, "Running", "young", now, "Failed", "done", old, "Failed")
	}))
	defer server.Close()

	cfg, err := load(nil)
	require.NoError(t, err)
	client := core.NewForConfigOrDie(&rest.Config{Host: server.URL})
	require.NoError(t, reap(t.Context(), client.Pods(cfg.Namespace), cfg))
	require.Len(t, gone, 1)
	assert.Equal(t, "/api/v1/namespaces/batch/pods/done", <-gone)
}
