package manifest_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/randfill"
	"sigs.k8s.io/yaml"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/validation/manifest"
)

func documents(t testing.TB, pattern string) []string {
	files, err := filepath.Glob(pattern)
	require.NoError(t, err)
	require.NotEmpty(t, files)
	var documents []string
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		documents = append(documents, strings.Split(string(text), "---\n")...)
	}
	return documents
}

func typed(t testing.TB, document string) runtime.Object {
	var header metav1.TypeMeta
	require.NoError(t, yaml.Unmarshal([]byte(document), &header))
	object := kinds.Lookup(header.APIVersion, header.Kind).New()
	require.NoError(t, yaml.UnmarshalStrict([]byte(document), object))
	return object
}

// Each document starts with comments such as `# 1.34: spec.replicas`, which give a release and the fields that it
// rejects, or `valid`.
func TestConstraints(t *testing.T) {
	expectation := regexp.MustCompile(`(?m)^# 1\.(\d+): (.+)$`)
	for _, document := range documents(t, "testdata/*.yaml") {
		object := typed(t, document)
		t.Run(object.GetObjectKind().GroupVersionKind().Kind+"/"+object.(metav1.Object).GetName(), func(t *testing.T) {
			expectations := expectation.FindAllStringSubmatch(document, -1)
			require.NotEmpty(t, expectations)
			for _, match := range expectations {
				minor, err := strconv.Atoi(match[1])
				require.NoError(t, err)
				var fields []string
				for _, err := range manifest.Validate(object, minor) {
					fields = append(fields, err.Field)
				}
				assert.ElementsMatch(t, strings.Fields(strings.TrimPrefix(match[2], "valid")), fields, "Kubernetes 1.%d", minor)
			}
			assert.Equal(t, typed(t, document), object, "the argument was changed")
		})
	}
}

const richManifests = "../../hack/apiserver/testdata/*.yaml"

func TestRichManifestsAreValid(t *testing.T) {
	for _, document := range documents(t, richManifests) {
		for minor := kinds.Oldest; minor <= kinds.Newest; minor++ {
			assert.Empty(t, manifest.Validate(typed(t, document), minor), "Kubernetes 1.%d", minor)
		}
	}
}

func TestRandomObjectsGiveTheSameErrorsEachTimeAndStayUnchanged(t *testing.T) {
	filler := randfill.NewWithSeed(1).NilChance(0.4).NumElements(0, 2).MaxDepth(14).Funcs(
		func(*runtime.RawExtension, randfill.Continue) {},
		func(amount *resource.Quantity, c randfill.Continue) {
			*amount = *resource.NewScaledQuantity(c.Int63n(20)-2, resource.Scale(c.Intn(40)-9))
		},
	)
	for kind := range kinds.All() {
		for minor := kinds.Oldest; minor <= kinds.Newest && kind.New() != nil; minor++ {
			object := kind.New()
			filler.Fill(object)
			before := object.DeepCopyObject()
			require.Equal(t, manifest.Validate(object, minor), manifest.Validate(object, minor), kind.Name)
			require.Equal(t, before, object, kind.Name)
		}
	}
}

func TestErrorsHoldNoSecrets(t *testing.T) {
	for _, document := range []string{
		"{apiVersion: v1, kind: Secret, metadata: {name: a}, type: kubernetes.io/dockerconfigjson, " +
			"stringData: {.dockerconfigjson: hunter2}}",
		"{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a/b: hunter2}}",
		"{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, " +
			"env: [{name: PASSWORD=hunter2}]}]}}",
		"{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, env: [{name: A, " +
			"value: hunter2, valueFrom: {}}]}]}}",
	} {
		errs := manifest.Validate(typed(t, document), kinds.Newest)
		require.Len(t, errs, 1, document)
		assert.NotContains(t, errs[0].Error(), "hunter2")
	}
}

func TestSizeLimits(t *testing.T) {
	half := strings.Repeat("x", 1<<19)
	name := metav1.ObjectMeta{Name: "big"}
	assert.Empty(t, manifest.Validate(&corev1.ConfigMap{ObjectMeta: name, Data: map[string]string{"a": half, "b": half}},
		34))
	for _, tooBig := range []runtime.Object{
		&corev1.ConfigMap{
			ObjectMeta: name, Data: map[string]string{"a": half}, BinaryData: map[string][]byte{"b": []byte(half + "x")},
		},
		&corev1.Secret{
			ObjectMeta: name, StringData: map[string]string{"a": half}, Data: map[string][]byte{"b": []byte(half + "x")},
		},
		&metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{"a": half}}},
	} {
		assert.Len(t, manifest.Validate(tooBig, 34), 1, "%T", tooBig)
	}
}

func BenchmarkValidate(b *testing.B) {
	var objects []runtime.Object
	for _, document := range documents(b, richManifests) {
		objects = append(objects, typed(b, document))
	}
	b.ReportAllocs()
	for b.Loop() {
		for _, object := range objects {
			manifest.Validate(object, kinds.Newest)
		}
	}
}
