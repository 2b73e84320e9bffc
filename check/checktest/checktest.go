// Package checktest makes a check one line of a test:
//
//	checktest.Objects(t, deployment, budget)
package checktest

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/trellis/trellis/check"
)

// Objects fails the test if the default rules find an error or a warning in the objects, which see each other.
func Objects(t testing.TB, objects ...runtime.Object) {
	t.Helper()
	Clean(t, check.Objects(objects...), check.Options{})
}

// Paths is [Objects] for files and folders. It renders charts with the helm on the PATH.
func Paths(t testing.TB, paths ...string) {
	t.Helper()
	Clean(t, check.Paths(paths...), check.Options{Helm: "helm"})
}

// Clean fails the test if the input has an error or a warning, and prints the findings as the command does.
func Clean(t testing.TB, input check.Input, options check.Options) {
	t.Helper()
	result := Run(t, input, options)
	if !result.Fails(check.Warning) {
		return
	}
	var report strings.Builder
	if err := result.Write(&report, check.Style{}); err != nil {
		t.Fatal(err)
	}
	t.Error("trellis has findings:\n" + report.String())
}

// Run returns the result for a test that asserts on it. It stops the test if the check cannot be done.
func Run(t testing.TB, input check.Input, options check.Options) *check.Result {
	t.Helper()
	result, err := check.Run(t.Context(), input, options)
	if err != nil {
		t.Fatalf("trellis: %v", err)
	}
	return result
}
