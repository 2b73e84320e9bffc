package policies_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/pod-security-admission/api"
	admission "k8s.io/pod-security-admission/policy"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/pipeline"
	"github.com/trellis/trellis/internal/settings"
	"github.com/trellis/trellis/internal/testkit"
)

type standards struct {
	evaluator admission.Evaluator
	checker   *pipeline.Checker
	minor     int
}

func standardsAt(t *testing.T, minor int) standards {
	evaluator, err := admission.NewEvaluator(admission.DefaultChecks(), nil)
	require.NoError(t, err)
	flags := settings.Layer{
		KubernetesVersion: fmt.Sprintf("1.%d", minor), Enable: []string{"pss-*"}, Disable: []string{"*"},
	}
	return standards{evaluator, testkit.Checker(t, flags, nil), minor}
}

// requireSameVerdict compares both levels on an object and its pod template.
func (s standards) requireSameVerdict(t *testing.T, name string, object, template *tree.Node) {
	var pod corev1.PodTemplateSpec
	require.NoError(t, json.Unmarshal(template.JSON(), &pod))
	// Admission sees the pod after the API server's defaults.
	for i := range pod.Spec.Volumes {
		if source := &pod.Spec.Volumes[i].VolumeSource; *source == (corev1.VolumeSource{}) {
			source.EmptyDir = &corev1.EmptyDirVolumeSource{}
		}
	}
	found := testkit.Rules(testkit.Run(t, s.checker, testkit.Files{name: string(object.JSON())}))
	for level, allowed := range map[api.Level]bool{
		api.LevelBaseline: !slices.ContainsFunc(found, func(id string) bool {
			return strings.HasPrefix(id, "pss-baseline/")
		}),
		api.LevelRestricted: len(found) == 0,
	} {
		results := s.evaluator.EvaluatePod(api.LevelVersion{Level: level, Version: api.MajorMinorVersion(1, s.minor)},
			&pod.ObjectMeta, &pod.Spec)
		verdict := admission.AggregateCheckResults(results)
		assert.Equal(t, verdict.Allowed, allowed, "%s at %s 1.%d: admission says %q, trellis %v", name, level, s.minor,
			verdict.ForbiddenDetail(), found)
	}
}

func TestVerdictsEqualPodSecurityAdmissionOnItsFixtures(t *testing.T) {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "k8s.io/pod-security-admission").Output()
	require.NoError(t, err)
	count := 0
	for minor := kinds.Oldest; minor <= kinds.Newest; minor++ {
		s := standardsAt(t, minor)
		fixtures := filepath.Join(strings.TrimSpace(string(module)), "test", "testdata", "*", fmt.Sprintf("v1.%d", minor),
			"*", "*.yaml")
		for name, text := range testkit.Read(t, fixtures) {
			pod := parse(t, text)[0].Root
			s.requireSameVerdict(t, name, pod, pod)
			count++
		}
	}
	t.Logf("%d fixtures", count)
}

func TestCorpusVerdictsEqualPodSecurityAdmission(t *testing.T) {
	files := testkit.Read(t, filepath.Join(testkit.Corpus(t), "*", "*.yaml"))
	var all []standards
	for minor := kinds.Oldest; minor <= kinds.Newest; minor++ {
		all = append(all, standardsAt(t, minor))
	}
	count := 0
	for name, text := range files {
		for _, doc := range parse(t, text) {
			for _, template := range []*tree.Node{doc.Root, doc.Root.Get("spec", "template"),
				doc.Root.Get("spec", "jobTemplate", "spec", "template")} {
				if template.Get("spec", "containers") == nil {
					continue
				}
				for _, s := range all {
					s.requireSameVerdict(t, name, doc.Root, template)
				}
				count++
			}
		}
	}
	require.Positive(t, count)
	t.Logf("%d pod templates", count)
}
