package manifest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/validation/manifest"
)

func faultyFields(object runtime.Object) []string {
	var fields []string
	for _, err := range manifest.Validate(object, 34) {
		fields = append(fields, err.Field)
	}
	return fields
}

func untyped(t *testing.T, text string) *unstructured.Unstructured {
	var object unstructured.Unstructured
	require.NoError(t, yaml.Unmarshal([]byte(text), &object.Object))
	return &object
}

func configMap(name string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}}
}

func TestTheLibraryKnowsTheReleasesOfTheChecker(t *testing.T) {
	assert.Equal(t, kinds.Oldest, manifest.OldestMinor)
	assert.Equal(t, kinds.Newest, manifest.NewestMinor)
}

func TestWhatCannotBeJudgedIsAnError(t *testing.T) {
	fails := func(object runtime.Object, minor int, detail string) {
		errs := manifest.Validate(object, minor)
		require.Len(t, errs, 1)
		assert.Equal(t, field.ErrorTypeInternal, errs[0].Type)
		assert.Contains(t, errs[0].Detail, detail)
	}
	for _, minor := range []int{-1, 0, manifest.OldestMinor - 1, manifest.NewestMinor + 1, 134} {
		fails(configMap("a"), minor, "unknown Kubernetes release")
	}
	for _, object := range []runtime.Object{nil, (*corev1.Pod)(nil), (*corev1.PodList)(nil)} {
		fails(object, 34, "the object is nil")
	}
}

func TestListsAreCheckedItemByItem(t *testing.T) {
	assert.Empty(t, faultyFields(&corev1.ConfigMapList{}))
	typedList := &corev1.ConfigMapList{Items: []corev1.ConfigMap{*configMap("a"), *configMap("B")}}
	assert.Equal(t, []string{"items[1].metadata.name"}, faultyFields(typedList))

	const invalid = `{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "B"}}`
	assert.Equal(t,
		[]string{
			"items[1].metadata.name", "items[2].metadata.name", "items[3]", "items[4]",
			"items[5].items[1].metadata.name",
		},
		faultyFields(&corev1.List{Items: []runtime.RawExtension{
			{Object: configMap("a")}, {Object: configMap("B")}, {Raw: []byte(invalid)}, {}, {Raw: []byte("[")},
			{Object: typedList},
		}}))
	assert.Equal(t, []string{"items[0].metadata.name"},
		faultyFields(&unstructured.UnstructuredList{Items: []unstructured.Unstructured{*untyped(t, invalid)}}))
}

func TestUnstructuredObjectsAreReadStrictly(t *testing.T) {
	const widget = "{apiVersion: a.example/v1, kind: Widget, metadata: {labels: {a: b c}}}"
	for text, want := range map[string][]string{
		"{}":                                   {"apiVersion", "kind"},
		"{apiVersion: 1, kind: Pod}":           {""},
		"{apiVersion: v1, kind: Deployment}":   {"kind"},
		"{apiVersion: v1, kind: Pod, spek: 1}": {"spek"},
		widget:                                 {"metadata.labels"},

		"{apiVersion: v1, kind: ResourceQuota, spec: {hard: {cpu: '1e-999999999'}}}": {"spec.hard[cpu]"},
		"{apiVersion: a.example/v1, kind: Widget, metadata: {labels: {a: 1}}}":       {"metadata.labels[a]"},
		"{apiVersion: a.example/v1, kind: Widget, items: [1], spec: {}}":             nil,
		"{apiVersion: a.example/v1, kind: AllowList, metadata: {labels: {a: b c}}}":  {"metadata.labels"},
		"{apiVersion: a.example/v1, kind: WidgetList, items: [" + widget + "]}":      {"items[0].metadata.labels"},
		"{apiVersion: v1, kind: List, items: [" + widget + "]}":                      {"items[0].metadata.labels"},
		"{apiVersion: v1, kind: SecretList, items: [{}]}":                            {"items[0].metadata.name"},
	} {
		assert.Equal(t, want, faultyFields(untyped(t, text)), text)
	}
}

func TestUnstructuredObjectsGetTheErrorsOfTypedOnes(t *testing.T) {
	for _, document := range append(documents(t, "testdata/*.yaml"), documents(t, richManifests)...) {
		want := manifest.Validate(typed(t, document), 34)
		assert.Equal(t, want, manifest.Validate(untyped(t, document), 34), document)
	}
}
