package check_test

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/check"
	"github.com/trellis/trellis/check/checktest"
	"github.com/trellis/trellis/check/result"
)

// repository is a generated one, by the names of its files.
type repository struct {
	*rand.Rand
	files map[string]string
}

func (r *repository) pick(choices ...string) string {
	return choices[r.IntN(len(choices))]
}

// object returns a workload, something that bears on one, a CRD or a custom resource. Names are few, so that they meet.
func (r *repository) object(name string) string {
	app, namespace := r.pick("cart", "pay"), r.pick("shop", "shop", "lab")
	head := func(apiVersion, kind string) string {
		return fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata: {name: %s, namespace: %s}\n", apiVersion, kind, name,
			namespace)
	}
	switch r.IntN(8) {
	case 0, 1:
		return head("apps/v1", "Deployment") + fmt.Sprintf(`spec:
  %s: %s
  selector: {matchLabels: {app: %[3]s}}
  template:
    metadata: {labels: {app: %[3]s}}
    spec:
      containers: [{name: main, image: "example.com/app:1", ports: [{name: http, containerPort: 80}]}]
`, r.pick("replicas", "replicas", "replicaz"), r.pick("1", "3"), app)
	case 2:
		return head("policy/v1", "PodDisruptionBudget") +
			fmt.Sprintf("spec: {minAvailable: %s, selector: {matchLabels: {app: %s}}}\n", r.pick("1", "3"), app)
	case 3:
		return head("v1", "Service") +
			fmt.Sprintf("spec: {selector: {app: %s}, ports: [{port: 80, targetPort: %s}]}\n", app, r.pick("http", "web"))
	case 4:
		kind := r.pick("Widget", "Sprocket")
		return fmt.Sprintf(`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[1]ss.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: %[2]s, plural: %[1]ss}
  versions:
  - name: v1
    served: true
    storage: true
    schema: {openAPIV3Schema: {type: object, properties: {size: {type: %[3]s}}}}
`, strings.ToLower(kind), kind, r.pick("integer", "string"))
	case 5:
		return head("apps/v1", "Deployment") + "spec: {replicas: 2}\n"
	default:
		return head("example.com/v1", r.pick("Widget", "Sprocket", "Wigdet")) + "size: " + r.pick("1", "big") + "\n"
	}
}

// fill writes some objects into a folder, and returns the names of their files.
func (r *repository) fill(dir string) (names []string) {
	for i := range 1 + r.IntN(3) {
		name := fmt.Sprintf("%s-%d", strings.ReplaceAll(dir, "/", "-"), i)
		r.files[dir+"/"+name+".yaml"] = r.object(name)
		names = append(names, name+".yaml")
	}
	return names
}

func (r *repository) kustomization(dir, more string, included ...string) {
	resources := r.fill(dir)
	// One in three leaves a file unused.
	resources = append(resources[r.IntN(3)/2:], included...)
	r.files[dir+"/kustomization.yaml"] = "resources: [" + strings.Join(resources, ", ") + "]\n" + more
}

func generateRepository(seed uint64, withChart bool) map[string]string {
	r := &repository{rand.New(rand.NewPCG(seed, 0)), map[string]string{}}
	r.fill("plain")
	r.fill("plain/deep")
	r.kustomization("base", "")
	r.kustomization("part", "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n"+
		"images: [{name: example.com/app, newTag: '2'}, {name: example.com/gone, newTag: '2'}]\n")
	for _, dir := range []string{"east", "west"} {
		more := r.pick("", "namePrefix: "+dir+"-\n", "components: [../part]\n", "namespace: shop\n")
		r.kustomization(dir, more, r.pick("../base", "../base", "https://example.invalid/base"))
	}
	if withChart {
		r.files["chart/Chart.yaml"] = "{apiVersion: v2, name: shop, version: 1.0.0}"
		r.fill("chart/templates")
		r.fill("chart/examples")
		r.files["chart/templates/optional.yaml"] = `{{ if .Capabilities.APIVersions.Has "example.com/v1/Widget" }}` +
			"\n" + r.object("optional") + "{{ end }}\n"
	}
	return r.files
}

func TestOneFileWithContextGetsTheFindingsOfTheWholeRun(t *testing.T) {
	_, withoutHelm := exec.LookPath("helm")
	rulesSeen := map[string]bool{}
	for seed := range uint64(20) {
		files := generateRepository(seed, withoutHelm == nil && seed%8 == 0)
		// The warning for a kind without a schema is the run's: it stands at the first such object, and counts them all.
		options := check.Options{Dir: folder(t, files), Helm: "helm", Disable: []string{"coverage/no-schema"}}
		whole := checktest.Run(t, check.Paths("."), options)
		options.Context = []string{"."}
		for name := range files {
			elsewhere := func(f result.Finding) bool { return filepath.ToSlash(f.File) != name }
			want := slices.DeleteFunc(slices.Clone(whole.Findings), elsewhere)
			got := slices.DeleteFunc(checktest.Run(t, check.Paths(name), options).Findings, elsewhere)
			require.Equal(t, append([]result.Finding{}, want...), append([]result.Finding{}, got...), "seed %d, %s", seed, name)
			for _, f := range want {
				rulesSeen[f.Rule] = true
			}
		}
	}
	for _, rule := range []string{
		"schema/type", "schema/unknown-kind", "coverage/unused-file", "coverage/unrendered", "gitops/no-match",
		"workload/service-port",
	} {
		assert.True(t, rulesSeen[rule], "the repositories never give rise to %s", rule)
	}
}
