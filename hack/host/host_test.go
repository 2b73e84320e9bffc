// Package host_test is a program that imports the checker, and has a life of its own afterwards.
package host_test

import (
	"bytes"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/trellis/trellis/check"
)

func TestChecksLeaveTheProcessAsItWas(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "prod"), 0o777))
	require.NoError(
		t,
		os.WriteFile(
			filepath.Join(dir, "prod", "kustomization.yaml"),
			[]byte("resources: [../base]"),
			0o666,
		),
	)
	overlay := check.Input{Paths: []string{"prod"}, Files: map[string][]byte{
		"base/kustomization.yaml": []byte("resources: [pod.yaml]"),
		"base/pod.yaml": []byte("{apiVersion: v1, kind: Pod, metadata: {name: a}," +
			" spec: {containers: [{name: a, image: 'a:1', securityContext: {privileged: true}}]}}"),
	}}
	deployment := &appsv1.Deployment{}
	deployment.Spec.Template.Spec.Containers = []corev1.Container{
		{Name: "a", SecurityContext: &corev1.SecurityContext{Privileged: new(true)}},
	}
	var logged bytes.Buffer
	log.SetOutput(&logged)
	transport, stderr := http.DefaultTransport, os.Stderr

	checker, err := check.New(check.Options{Dir: dir})
	require.NoError(t, err)
	isPrivileged := func(f check.Finding) bool { return f.Rule == "pss-baseline/privileged" }
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			for _, input := range []check.Input{check.Objects(deployment), overlay} {
				if result, err := checker.Check(t.Context(), input); assert.NoError(t, err) {
					assert.True(
						t,
						slices.ContainsFunc(result.Findings, isPrivileged),
						result.Findings,
					)
				}
			}
		})
	}
	all.Wait()

	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	response, err := http.Get(server.URL)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	assert.Same(t, transport, http.DefaultTransport)
	assert.Same(t, &logged, log.Writer())
	log.Print("still here")
	assert.Contains(t, logged.String(), "still here")
	assert.Same(t, stderr, os.Stderr)
	_, err = os.Stderr.WriteString("\n")
	assert.NoError(t, err)
}
