package check_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	schedulerv1alpha1 "github.com/trellis/trellis/apis/scheduler/v1alpha1"
	"github.com/trellis/trellis/check"
	"github.com/trellis/trellis/check/checktest"
	"github.com/trellis/trellis/internal/fleet"
	"github.com/trellis/trellis/internal/testkit"
)

const numberInData = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: cart}\ndata: {port: 80}\n"

func places(result *check.Result) (found []string) {
	for _, f := range result.Findings {
		found = append(found, fmt.Sprintf("%s:%d %s", filepath.ToSlash(f.File), f.Line, f.Rule))
	}
	return found
}

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		require.NoError(t, fleet.WriteFile(filepath.Join(dir, name), text))
	}
	return dir
}

func TestTheWorkingDirectoryIsReadOnlyWhenAsked(t *testing.T) {
	t.Chdir(folder(t, map[string]string{
		".trellis.yaml":      "{version: 1, disable: [schema/type]}",
		"kustomization.yaml": "resources: [cart.yaml, missing.yaml]",
	}))
	input := check.Bytes("cart.yaml", []byte(numberInData))
	assert.Equal(
		t,
		[]string{"cart.yaml:4 schema/type"},
		places(checktest.Run(t, input, check.Options{})),
	)
	assert.Empty(t, checktest.Run(t, input, check.Options{FindSettings: true}).Findings)
}

func TestFilesInMemoryAreSeenByOverlaysAndCharts(t *testing.T) {
	dir := folder(t, map[string]string{
		"prod/kustomization.yaml": "resources: [../base]",
		"chart/Chart.yaml":        "{apiVersion: v2, name: cart, version: 1.0.0}",
	})
	input := check.Input{Paths: []string{"prod"}, Files: map[string][]byte{
		"base/kustomization.yaml":   []byte("resources: [cart.yaml]"),
		"base/cart.yaml":            []byte(numberInData),
		"chart/templates/cart.yaml": []byte(numberInData),
	}}
	assert.Equal(
		t,
		[]string{"base/cart.yaml:4 schema/type"},
		places(checktest.Run(t, input, check.Options{Dir: dir})),
	)

	input.Paths = []string{"chart"}
	assert.Equal(
		t,
		[]string{"chart/Chart.yaml:1 input/render"},
		places(checktest.Run(t, input, check.Options{Dir: dir})),
	)
	if _, err := exec.LookPath("helm"); err != nil {
		t.Skip("needs helm")
	}
	result := checktest.Run(t, input, check.Options{Dir: dir, Helm: "helm"})
	assert.Equal(t, []string{"chart/templates/cart.yaml:4 schema/type"}, places(result))
}

func TestARevisionIsCheckedWithoutItsWorkingTree(t *testing.T) {
	dir := folder(
		t,
		map[string]string{
			"app/kustomization.yaml": "resources: [cart.yaml]",
			"app/cart.yaml":          numberInData,
		},
	)
	committed(t, dir)
	require.NoError(t, os.RemoveAll(filepath.Join(dir, "app")))
	result := checktest.Run(
		t,
		check.Input{Paths: []string{"."}, Revision: "HEAD"},
		check.Options{Dir: dir},
	)
	assert.Equal(t, []string{"app/cart.yaml:4 schema/type"}, places(result))
}

func TestObjectsNeedNoKindWhereItIsKnown(t *testing.T) {
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: "Cart"}}
	result := checktest.Run(
		t,
		check.Objects(account, &schedulerv1alpha1.SchedulerConfiguration{}),
		check.Options{},
	)
	assert.Equal(t, []string{"api/invalid"}, testkit.Rules(result.Findings))
	assert.Equal(t, 2, result.Summary.Objects)
	assert.Empty(t, account.Kind, "the caller's object has changed")

	for want, input := range map[string]check.Input{
		"needs its apiVersion and kind": check.Objects(&unstructured.Unstructured{}),
		"object 0 is nil":               check.Objects((*corev1.Pod)(nil)),
		"no paths, files or objects":    {},
		"no Stdin":                      check.Paths("-"),
	} {
		_, err := check.Run(t.Context(), input, check.Options{})
		assert.ErrorContains(t, err, want)
	}
}

func TestOptionsAreVerifiedAndTheClockIsPassedIn(t *testing.T) {
	for want, options := range map[string]check.Options{
		`did you mean "ha/replicas"`: {Disable: []string{"ha/replica"}},
		"needs a reason":             {Exceptions: []check.Exception{{Rule: "ha/*"}}},
		`"fatal" is not one of`:      {Severities: map[string]check.Severity{"ha/*": "fatal"}},
	} {
		_, err := check.New(options)
		assert.ErrorContains(t, err, want)
	}
	on := func(day int) []string {
		options := check.Options{
			Exceptions: []check.Exception{
				{Rule: "schema/type", Reason: "soon", Expires: "2020-01-02"},
			},
			Now: func() time.Time { return time.Date(2020, 1, day, 0, 0, 0, 0, time.UTC) },
		}
		return places(checktest.Run(t, check.Bytes("cart.yaml", []byte(numberInData)), options))
	}
	assert.Empty(t, on(2))
	assert.Equal(
		t,
		[]string{"Options.Exceptions:1 exception/unused", "cart.yaml:4 schema/type"},
		on(3),
	)
}

func TestOneCheckerServesManyGoroutines(t *testing.T) {
	checker, err := check.New(check.Options{Policies: []string{"policy"}, FS: fstest.MapFS{
		"policy/main.rego":       {Data: []byte("package main\nwarn contains input.kind if true")},
		"app/kustomization.yaml": {Data: []byte("resources: [cart.yaml]")},
	}})
	require.NoError(t, err)
	var all sync.WaitGroup
	for i := range 8 {
		all.Go(func() {
			text := strings.Repeat("\n", i) + numberInData
			input := check.Input{
				Paths: []string{"app"},
				Files: map[string][]byte{"app/cart.yaml": []byte(text)},
			}
			result, err := checker.Check(t.Context(), input)
			if assert.NoError(t, err) {
				want := []string{
					fmt.Sprintf("app/cart.yaml:%d main/warn", i+1),
					fmt.Sprintf("app/cart.yaml:%d schema/type", i+4),
				}
				assert.Equal(t, want, places(result))
			}
		})
	}
	all.Wait()
}

// endless is a stream of objects that ends the context after a while, and never ends itself.
type endless struct {
	reads  int
	cancel func()
}

func (e *endless) Read(buffer []byte) (int, error) {
	e.reads++
	if e.reads == 100 {
		e.cancel()
	}
	return copy(buffer, "---\n"+numberInData), nil
}

func TestAnEndedContextEndsTheRun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	input := check.Input{Paths: []string{check.Stdin}, Stdin: &endless{cancel: cancel}}
	_, err := check.Run(ctx, input, check.Options{})
	assert.ErrorIs(t, err, context.Canceled)
}

// recorder is a test that only notes its failure.
type recorder struct {
	testing.TB
	failure string
}

func (r *recorder) Error(args ...any) { r.failure = fmt.Sprint(args...) }

func TestTheHelperFailsATestWithTheReport(t *testing.T) {
	test := &recorder{TB: t}
	checktest.Objects(test, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: "cart"}})
	assert.Empty(t, test.failure)
	checktest.Paths(test, "../examples/shop")
	assert.Contains(t, test.failure, "cart.yaml:41:3: error ha/pdb-blocks-drain")
	assert.Contains(t, test.failure, "41 |   minAvailable: 67%")
}

func BenchmarkObjects(b *testing.B) {
	input := check.Bytes("app.yaml", []byte(fleet.Stream(1)))
	for b.Loop() {
		checktest.Run(b, input, check.Options{})
	}
}

func TestRenderMasksSecretsAndSaysWhatIsMissing(t *testing.T) {
	checker, err := check.New(check.Options{})
	require.NoError(t, err)
	const text = "{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {a: sesame}}\n---\nkind: [\n"
	rendered, err := checker.Render(t.Context(), check.Bytes("db.yaml", []byte(text)))
	require.NoError(t, err)
	require.Len(t, rendered.Objects, 1)
	assert.Equal(t, "db.yaml", rendered.Objects[0].File)
	assert.JSONEq(t, `{"apiVersion":"v1","kind":"Secret","metadata":{"name":"db"},"stringData":{"a":"<hidden>"}}`,
		string(rendered.Objects[0].JSON()))
	assert.True(t, rendered.Result.Fails(check.Error))
}
