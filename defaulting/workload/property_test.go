package workload_test

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"
	"sigs.k8s.io/randfill"

	"github.com/trellis/trellis/defaulting/ha"
	w "github.com/trellis/trellis/defaulting/workload"
)

type (
	deployment = appsv1.Deployment
	account    = corev1.ServiceAccount
	service    = corev1.Service
	container  = corev1.Container
)

// arguments has a value for every parameter of every option.
type arguments struct {
	Text, Other  string
	Texts        []string
	Count        int32
	Flag         bool
	Labels       map[string]string
	Owners       []metav1.OwnerReference
	PullSecrets  []corev1.LocalObjectReference
	ServicePorts []corev1.ServicePort
	Requests     corev1.ResourceList
	Probe        *corev1.Probe
	Pod          corev1.PodSecurityContext
	Security     corev1.SecurityContext
	Config       w.ControllerConfig
}

// random draws from few values, so that names and numbers collide often.
func random[T any](seed int64) *T {
	names := []string{"", "a", "b", "metrics", w.RuntimeContainer}
	value := new(T)
	randfill.NewWithSeed(seed).NilChance(0.3).NumElements(0, 3).Funcs(
		func(s *string, c randfill.Continue) { *s = names[c.Intn(len(names))] },
		func(n *int32, c randfill.Continue) { *n = c.Int31n(3) },
		func(n *int64, c randfill.Continue) { *n = c.Int63n(2) },
		sometimes[string], sometimes[int32], sometimes[int64], sometimes[metav1.LabelSelector], sometimes[corev1.Affinity],
		func(q *resource.Quantity, c randfill.Continue) {
			*q = *resource.NewQuantity(c.Int63n(9), resource.DecimalSI)
		},
		func(s *metav1.LabelSelector, c randfill.Continue) {
			s.MatchLabels = map[string]string{names[1+c.Intn(2)]: "a"}
		},
		func(v *corev1.VolumeSource, c randfill.Continue) { c.Fill(&v.Secret) },
		func(a *corev1.Affinity, c randfill.Continue) { c.Fill(&a.NodeAffinity) },
		func(*[]corev1.EphemeralContainer, randfill.Continue) {},
		func(*[]metav1.ManagedFieldsEntry, randfill.Continue) {},
	).Fill(value)
	return value
}

// sometimes leaves a pointer nil, which randfill never does for a type with its own function.
func sometimes[T any](pointer **T, c randfill.Continue) {
	if c.Bool() {
		*pointer = new(T)
		c.Fill(*pointer)
	}
}

// scribble changes, in place, all memory that can be reached from the value.
func scribble(value reflect.Value) {
	switch value.Kind() {
	case reflect.Pointer:
		scribble(value.Elem())
	case reflect.Struct:
		for i := range value.NumField() {
			if value.Type().Field(i).IsExported() {
				scribble(value.Field(i))
			}
		}
	case reflect.Slice:
		for i := range value.Len() {
			scribble(value.Index(i))
		}
	case reflect.Map:
		value.Clear()
	case reflect.String:
		value.SetString("scribbled")
	case reflect.Bool:
		value.SetBool(!value.Bool())
	case reflect.Int32, reflect.Int64:
		value.SetInt(value.Int() + 77)
	}
}

func encoded(t require.TestingT, value any) string {
	text, err := json.Marshal(value)
	require.NoError(t, err)
	return string(text)
}

// obeyLaws checks each option that build returns: twice equals once, and no
// memory is shared between the arguments, the option and the results.
func obeyLaws[T any, P interface {
	*T
	DeepCopy() *T
}](t *testing.T, build func(*arguments) [][]w.Option[T]) {
	changed := map[int]bool{}
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Int64().Draw(t, "arguments")
		template := random[T](rapid.Int64().Draw(t, "object"))
		untouched := encoded(t, template)
		given := random[arguments](seed)
		spoilt := random[arguments](seed)
		before := encoded(t, given)
		lists, listsOfSpoilt := build(given), build(spoilt)
		scribble(reflect.ValueOf(spoilt))
		for i, options := range lists {
			once := P(new(*template))
			if w.Apply(once, options...) != nil {
				require.Equal(t, untouched, encoded(t, once), "list %d failed halfway", i)
				continue
			}
			want := encoded(t, once)
			changed[i] = changed[i] || want != untouched
			twice := P(once.DeepCopy())
			require.NoError(t, w.Apply(twice, options...))
			require.Equal(t, want, encoded(t, twice), "list %d is not idempotent", i)

			scribble(reflect.ValueOf(once))
			for _, again := range [][]w.Option[T]{options, listsOfSpoilt[i]} {
				fresh := P(new(*template))
				require.NoError(t, w.Apply(fresh, again...))
				require.Equal(t, want, encoded(t, fresh), "list %d shares memory", i)
			}
		}
		require.Equal(t, before, encoded(t, given))
		require.Equal(t, untouched, encoded(t, template))
	})
	for i := range build(random[arguments](0)) {
		assert.True(t, changed[i], "list %d never changed anything", i)
	}
}

func each[T any](options ...w.Option[T]) (lists [][]w.Option[T]) {
	for _, option := range options {
		lists = append(lists, []w.Option[T]{option})
	}
	return lists
}

func metadataOptions[T w.Object](a *arguments) [][]w.Option[T] {
	return each(w.FillName[T](a.Text), w.ForceName[T](a.Text), w.ForceNamespace[T](a.Text), w.ForceOwners[T](a.Owners...),
		w.ForceLabels[T](a.Labels), w.ForceAnnotations[T](a.Labels))
}

func credentialOptions[T w.Credentialed](a *arguments) [][]w.Option[T] {
	return each(w.FillPullSecrets[T](a.PullSecrets...), w.ForcePullSecrets[T](a.PullSecrets...),
		w.FillAutomountToken[T](a.Flag), w.ForceControllerConfig[T](&a.Config))
}

func TestOptionsObeyTheLaws(t *testing.T) {
	obeyLaws(t, metadataOptions[service])
	obeyLaws(t, credentialOptions[account])
	obeyLaws(t, credentialOptions[deployment])
	obeyLaws(t, func(*arguments) [][]w.Option[corev1.Secret] { return each(w.ForceUniqueName[corev1.Secret]()) })
	obeyLaws(t, func(*arguments) [][]w.Option[corev1.ConfigMap] { return each(w.ForceUniqueName[corev1.ConfigMap]()) })
	obeyLaws(t, func(a *arguments) [][]w.Option[service] {
		return each(w.ForceSelector[service](a.Labels), w.FillServicePorts(a.ServicePorts...), w.ForceClusterIP(a.Text))
	})
	obeyLaws(t, func(a *arguments) [][]w.Option[container] {
		spec := a.Config.Spec
		return each(w.FillImage(a.Text), w.FillPullPolicy("Always"), w.ForcePullPolicy("Never"), w.ForceArgs(a.Texts...),
			w.FillEnv(spec.Env...), w.ForceEnv(spec.Env...), w.FillPorts(spec.Ports...), w.ForceMounts(spec.VolumeMounts...),
			w.FillRequests(a.Requests), w.FillProbes(a.Probe, a.Probe))
	})
	obeyLaws(t, func(a *arguments) [][]w.Option[deployment] {
		return each(w.ForceSelector[deployment](a.Labels), w.FillReplicas(a.Count), w.FillRevisionHistoryLimit(a.Count),
			w.FillServiceAccount(a.Text), w.FillPriorityClass(a.Text), w.ForcePodLabels(a.Labels),
			w.ForcePodAnnotations(a.Labels),
			w.ForceVolumes(a.Config.Spec.Volumes...), w.ForceFirstContainer(a.Text), w.InContainer(a.Text, w.ForceArgs("x")),
			w.InAllContainers(w.ForceArgs("x")), w.FillPodSecurityContext(a.Pod), w.FillContainerSecurityContexts(a.Security),
			w.FillHardenedSecurity(1), w.FillHardenedSecurity(1, w.ReadOnlyRoot, w.NoToken),
			w.FillScrapeAnnotations(), w.ForceServerTLS(a.Text, a.Other), w.ForceClientTLS(a.Text, a.Other),
			w.ForceNetworkLabels(a.Texts...), w.ForceHAType(ha.Server), w.ForceGenericKubeconfig(a.Text, a.Other, a.Texts...),
			w.ForceReferenceAnnotations())
	})
}

func TestExamplesObeyTheLaws(t *testing.T) {
	obeyLaws(t, func(a *arguments) [][]w.Option[deployment] {
		return [][]w.Option[deployment]{schedulerOptions(a.Text, a.Other), providerOptions(&a.Config)}
	})
}

func TestEveryOptionIsHeldToTheLaws(t *testing.T) {
	laws, err := os.ReadFile("property_test.go")
	require.NoError(t, err)
	files, err := filepath.Glob("*.go")
	require.NoError(t, err)
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		require.NoError(t, err)
		for _, declaration := range file.Decls {
			f, ok := declaration.(*ast.FuncDecl)
			if ok && (strings.HasPrefix(f.Name.Name, "Fill") || strings.HasPrefix(f.Name.Name, "Force")) {
				assert.Regexp(t, `\bw\.`+f.Name.Name+`\b`, string(laws))
			}
		}
	}
}

func BenchmarkScheduler(b *testing.B) {
	benchmarkApply(b, schedulerOptions("registry.example/scheduler:1", "config"))
}

func BenchmarkProvider(b *testing.B) {
	benchmarkApply(b, providerOptions(&w.ControllerConfig{}))
}

func benchmarkApply(b *testing.B, options []w.Option[deployment]) {
	for b.Loop() {
		if err := w.Apply(&deployment{}, options...); err != nil {
			b.Fatal(err)
		}
	}
}
