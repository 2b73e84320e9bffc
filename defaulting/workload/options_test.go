package workload_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	psa "k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"
	"sigs.k8s.io/yaml"

	w "github.com/trellis/trellis/defaulting/workload"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func decoded[T any](t *testing.T, text string) *T {
	t.Helper()
	value := new(T)
	require.NoError(t, yaml.UnmarshalStrict([]byte(text), value))
	return value
}

func turns[T any, P interface {
	*T
	DeepCopy() *T
}](t *testing.T, from, into string, options ...w.Option[T]) {
	t.Helper()
	object := P(decoded[T](t, from))
	require.NoError(t, w.Apply(object, options...))
	want := P(decoded[T](t, into))
	require.NoError(t, w.Apply(want)) // Names the kind, which the texts leave out.
	assert.JSONEq(t, encoded(t, want), encoded(t, object))
}

func pod(spec string) string { return "spec: {template: {spec: {" + spec + "}}}" }

func override(t *testing.T, config string) w.Option[deployment] {
	return w.ForceControllerConfig[deployment](decoded[w.ControllerConfig](t, config))
}

func TestSchedulerMatchesItsGoldenFile(t *testing.T) {
	config, workload, budget := scheduler()
	var documents []string
	for _, object := range []any{config, workload, budget} {
		text, err := yaml.Marshal(object)
		require.NoError(t, err)
		withoutStatus, _, _ := strings.Cut(string(text), "\nstatus:")
		documents = append(documents, strings.TrimSuffix(withoutStatus, "\n")+"\n")
	}
	got := strings.Join(documents, "---\n")
	if *update {
		require.NoError(t, os.WriteFile("testdata/scheduler.yaml", []byte(got), 0o644))
	}
	want, err := os.ReadFile("testdata/scheduler.yaml")
	require.NoError(t, err)
	assert.Equal(t, string(want), got)
}

func TestErrors(t *testing.T) {
	const selected = `spec:
  selector: {matchLabels: {app: a}, matchExpressions: [{key: tier, operator: In, values: [web]}]}
  template: {spec: {containers: [{name: other}], initContainers: [{name: init}]}}`
	for want, options := range map[string][]w.Option[deployment]{
		`no container "package-runtime"`: {w.ForceServerTLS(w.RuntimeContainer, "s"), override(t, "spec: {image: x}")},
		`no container "missing"`:         {w.InContainer("missing"), w.ForceGenericKubeconfig("a", "b", "missing")},
		"is nil":                         {nil, w.InAllContainers(nil), w.ForceControllerConfig[deployment](nil)},
		"contradicts": {
			override(t, "spec: {metadata: {labels: {app: b}}}"), w.ForcePodLabels(map[string]string{"tier": "db"}),
		},
		"has no":                        {w.ForceSelector[deployment](nil), w.ForceFirstContainer("")},
		"init container":                {w.ForceFirstContainer("init")},
		"neither controller nor server": {w.ForceHAType("Server")},
	} {
		for _, option := range options {
			assert.ErrorContains(t, w.Apply(decoded[deployment](t, selected), option), want)
		}
	}
	assert.ErrorContains(t, w.Apply((*deployment)(nil)), "is nil")
	assert.ErrorContains(t, w.Apply(&corev1.Secret{}, w.ForceUniqueName[corev1.Secret]()), "needs a name")
}

func TestFillKeepsWhatIsWritten(t *testing.T) {
	const written = `{metadata: {name: own}, spec: {replicas: 0, revisionHistoryLimit: 0, template: {spec: {
  serviceAccountName: own, priorityClassName: own, automountServiceAccountToken: true, imagePullSecrets: [{name: own}],
  containers: [{name: a, image: own, imagePullPolicy: Never, env: [{name: A, value: own}], livenessProbe: {},
    ports: [{name: metrics, containerPort: 1}, {containerPort: 2}],
    resources: {requests: {cpu: 1m}, limits: {memory: 1Mi}}}]}}}}`
	turns(t, written, written,
		w.FillName[deployment]("x"), w.FillReplicas(1), w.FillRevisionHistoryLimit(2), w.FillServiceAccount("x"),
		w.FillPriorityClass("x"), w.FillAutomountToken[deployment](false), w.ForcePullSecrets[deployment](),
		w.FillPullSecrets[deployment](corev1.LocalObjectReference{Name: "own"}),
		w.InContainer("a", w.FillImage("x"), w.FillPullPolicy("Always"), w.FillEnv(corev1.EnvVar{Name: "A"}),
			w.FillProbes(w.HTTPProbe("/", 1, 1), nil),
			w.FillPorts(corev1.ContainerPort{Name: "metrics"}, corev1.ContainerPort{ContainerPort: 2, Protocol: "TCP"}),
			w.FillRequests(corev1.ResourceList{"cpu": resource.MustParse("1"), "memory": resource.MustParse("1Gi")})))
	turns(t, pod("serviceAccount: old"), pod("serviceAccount: old, serviceAccountName: old"), w.FillServiceAccount("x"))
}

func TestFirstContainer(t *testing.T) {
	turns(t, pod("containers: [{name: a}, {name: r, image: i}, {name: b}]"),
		pod("containers: [{name: r, image: i}, {name: a}, {name: b}]"), w.ForceFirstContainer("r"))
}

func TestSecondSelectorTakesTheFirstOnesLabelsAway(t *testing.T) {
	turns(t, `spec: {selector: {matchExpressions: [{key: tier, operator: Exists}]}, `+
		`template: {metadata: {labels: {own: x}}}}`,
		`spec: {selector: {matchLabels: {b: "2"}, matchExpressions: [{key: tier, operator: Exists}]},
  template: {metadata: {labels: {own: x, tier: web, b: "2"}}}}`,
		w.ForceSelector[deployment](map[string]string{"a": "1", "tier": "web"}),
		w.ForceSelector[deployment](map[string]string{"b": "2"}))
}

func TestScrapeAnnotationsAreFilledOneByOne(t *testing.T) {
	const ports = "spec: {containers: [{name: a, ports: [{name: metrics, containerPort: 9090}]}]}"
	turns(t, `spec: {template: {metadata: {annotations: {prometheus.io/path: /m}}, `+ports+`}}`,
		`spec: {template: {metadata: {annotations: {prometheus.io/path: /m, prometheus.io/port: "9090", `+
			`prometheus.io/scrape: "true"}}, `+ports+`}}`,
		w.FillScrapeAnnotations())
}

func TestTLS(t *testing.T) {
	turns(t, pod("containers: [{name: a}]"), pod(`
  containers: [{name: a, env: [{name: TLS_SERVER_CERTS_DIR, value: /tls/server}],
    volumeMounts: [{name: tls-server-certs, mountPath: /tls/server, readOnly: true}]}],
  volumes: [{name: tls-server-certs, secret: {secretName: s,
    items: [{key: tls.crt, path: tls.crt}, {key: tls.key, path: tls.key}, {key: ca.crt, path: ca.crt}]}}]`),
		w.ForceServerTLS("a", "s"))
}

func TestService(t *testing.T) {
	turns(t, `spec: {selector: {old: x}, clusterIPs: [10.0.0.1], ports: [{name: web, port: 80}]}`,
		`spec: {selector: {app: a}, clusterIP: None, ports: [{name: web, port: 80}, {name: quic, port: 80, protocol: UDP}]}`,
		w.ForceSelector[service](map[string]string{"app": "a"}), w.ForceClusterIP("None"), w.FillServicePorts(
			corev1.ServicePort{Name: "web", Port: 1}, corev1.ServicePort{Name: "http", Port: 80, Protocol: "TCP"},
			corev1.ServicePort{Name: "quic", Port: 80, Protocol: "UDP"}))
}

func TestSecurityContexts(t *testing.T) {
	defaults := w.FillContainerSecurityContexts(*decoded[corev1.SecurityContext](t,
		"{runAsUser: 2000, runAsNonRoot: true, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}"))
	turns(t, pod(`securityContext: {runAsUser: 7}, initContainers: [{name: i}], containers: [
  {name: caps, securityContext: {capabilities: {add: [NET_ADMIN]}}},
  {name: root, securityContext: {runAsUser: 0, privileged: true}}]`),
		pod(`securityContext: {runAsUser: 7},
  initContainers: [{name: i, securityContext: {runAsNonRoot: true, allowPrivilegeEscalation: false,
    capabilities: {drop: [ALL]}}}],
  containers: [
  {name: caps, securityContext: {runAsNonRoot: true, allowPrivilegeEscalation: false,
    capabilities: {add: [NET_ADMIN], drop: [ALL]}}},
  {name: root, securityContext: {runAsUser: 0, runAsNonRoot: false, privileged: true, allowPrivilegeEscalation: true,
    capabilities: {drop: [ALL]}}}]`),
		defaults)

	nonRoot := w.FillPodSecurityContext(*decoded[corev1.PodSecurityContext](t, "{runAsUser: 2000, runAsNonRoot: true}"))
	turns(t, pod("securityContext: {runAsUser: 0}"), pod("securityContext: {runAsUser: 0, runAsNonRoot: false}"), nonRoot)
	turns(t, pod("securityContext: {fsGroup: 1}, containers: [{name: a, securityContext: {runAsUser: 0}}]"),
		pod(`securityContext: {fsGroup: 1, runAsUser: 2000, runAsNonRoot: true},
  containers: [{name: a, securityContext: {runAsUser: 0, runAsNonRoot: false}}]`), nonRoot)
	turns(t, pod("os: {name: windows}, containers: [{name: a}]"),
		pod("os: {name: windows}, containers: [{name: a}], securityContext: {runAsNonRoot: true}"), w.FillHardenedSecurity(1))
}

func TestHardenedSecurityIsRestricted(t *testing.T) {
	evaluator, err := policy.NewEvaluator(policy.DefaultChecks(), nil)
	require.NoError(t, err)
	d := decoded[deployment](t, pod("containers: [{name: a, securityContext: {}}], initContainers: [{name: b}]"))
	allowed := func() bool {
		level := psa.LevelVersion{Level: psa.LevelRestricted, Version: psa.LatestVersion()}
		return policy.AggregateCheckResults(evaluator.EvaluatePod(level, &d.ObjectMeta, &d.Spec.Template.Spec)).Allowed
	}
	require.False(t, allowed())
	require.NoError(t, w.Apply(d, w.FillHardenedSecurity(65532)))
	assert.True(t, allowed())
}

func TestFurtherHardeningLeavesWhatIsWritten(t *testing.T) {
	d := decoded[deployment](t, pod(`automountServiceAccountToken: true,
  containers: [{name: a, securityContext: {readOnlyRootFilesystem: false}}, {name: b}]`))
	require.NoError(t, w.Apply(d, w.FillHardenedSecurity(1, w.ReadOnlyRoot, w.NoToken)))
	spec := d.Spec.Template.Spec
	assert.Equal(t, new(true), spec.AutomountServiceAccountToken)
	assert.Equal(t, new(false), spec.Containers[0].SecurityContext.ReadOnlyRootFilesystem)
	assert.Equal(t, new(true), spec.Containers[1].SecurityContext.ReadOnlyRootFilesystem)
	assert.ErrorContains(t, w.Apply(d, w.FillHardenedSecurity(1, 7)), "neither ReadOnlyRoot nor NoToken")
}

func TestControllerConfig(t *testing.T) {
	const template = `
metadata: {labels: {own: x}, annotations: {own: x}}
spec:
  template:
    metadata: {labels: {own: x}, annotations: {own: x}}
    spec:
      nodeSelector: {own: x}
      priorityClassName: own
      tolerations: [{key: own}]
      imagePullSecrets: [{name: own}]
      securityContext: {runAsNonRoot: true}
      volumes: [{name: own}]
      containers:
      - {name: first}
      - {name: package-runtime, args: [own], envFrom: [{prefix: own}], resources: {limits: {cpu: 1}},
         ports: [{name: metrics, containerPort: 1}, {name: webhook, containerPort: 2}],
         env: [{name: A}, {name: B}, {name: A}],
         volumeMounts: [{name: own, mountPath: /own}],
         securityContext: {allowPrivilegeEscalation: false, runAsGroup: 5}}`
	turns(t, template, template,
		override(t, "spec: {metadata: {}, args: [], ports: [], tolerations: [], podSecurityContext: {}}"))
	turns(t, "{}", "spec: {replicas: 2}", override(t, "spec: {replicas: 2}"))

	const config = `
apiVersion: pkg.crossplane.io/v1alpha1
kind: ControllerConfig
metadata: {name: config, labels: {l: c}, annotations: {a: c}}
spec: {metadata: {labels: {own: c}, annotations: {a: c}}, replicas: 3, nodeSelector: {}, serviceAccountName: c,
  nodeName: c,
  podSecurityContext: {fsGroup: 1}, affinity: {}, priorityClassName: "", runtimeClassName: c, image: c,
  imagePullPolicy: Never,
  securityContext: {privileged: true, runAsUser: 0}, resources: {}, imagePullSecrets: [{name: c}],
  tolerations: [{key: c}],
  ports: [{name: metrics, containerPort: 9}], args: [c], envFrom: [{prefix: c}], env: [{name: A, value: c}],
  volumeMounts: [{name: c, mountPath: /c}], volumes: [{name: c}]}`
	turns(t, template, `
metadata: {labels: {own: x, l: c}, annotations: {own: x, a: c}}
spec:
  replicas: 3
  template:
    metadata: {labels: {own: c}, annotations: {own: x, a: c}}
    spec:
      serviceAccountName: c
      nodeName: c
      runtimeClassName: c
      affinity: {}
      tolerations: [{key: c}]
      imagePullSecrets: [{name: c}]
      securityContext: {runAsNonRoot: true, fsGroup: 1}
      volumes: [{name: own}, {name: c}]
      containers:
      - {name: first}
      - {name: package-runtime, image: c, imagePullPolicy: Never, args: [c], envFrom: [{prefix: c}],
         ports: [{name: metrics, containerPort: 9}, {name: webhook, containerPort: 2}],
         env: [{name: A, value: c}, {name: B}],
         volumeMounts: [{name: own, mountPath: /own}, {name: c, mountPath: /c}],
         securityContext: {privileged: true, allowPrivilegeEscalation: true, runAsUser: 0, runAsNonRoot: false,
           runAsGroup: 5}}`,
		override(t, config))
	turns(t, "metadata: {name: own, labels: {own: x}}", "metadata: {name: c, labels: {own: x, l: c}, annotations: {a: c}}",
		w.ForceControllerConfig[account](decoded[w.ControllerConfig](t, config)))
}

func TestUniqueNames(t *testing.T) {
	const unique = `immutable: true, metadata: {name: x-33b67563, labels: {` + w.LabelGarbageCollectable + `: "true"}}}`
	turns(t, `{data: {b: "2", a: "1"}, metadata: {name: x}}`, `{data: {b: "2", a: "1"}, `+unique,
		w.ForceUniqueName[corev1.ConfigMap]())
	const data = `{data: {a: MQ==, b: MQ==}, stringData: {b: "2"}, `
	turns(t, data+`metadata: {name: x-}}`, data+unique, w.ForceUniqueName[corev1.Secret]())
}

func TestReferences(t *testing.T) {
	d := decoded[deployment](t, "metadata: {annotations: {own: x, "+w.ReferencePrefix+"secret-0: stale}}\n"+pod(`
  volumes: [{name: v, configMap: {name: a}}, {name: w, secret: {secretName: b}},
    {name: p, projected: {sources: [{configMap: {name: c}}, {secret: {name: d}}]}}],
  initContainers: [{name: i, envFrom: [{configMapRef: {name: e}}, {secretRef: {name: f}}]}],
  containers: [{name: c, env: [{name: A}, {name: B, valueFrom: {configMapKeyRef: {name: g, key: k}}},
    {name: C, valueFrom: {secretKeyRef: {name: h, key: k}}}]}],
  imagePullSecrets: [{name: b}]`))
	var got []string
	for _, used := range w.References(&d.Spec.Template.Spec) {
		got = append(got, used.Kind+" "+used.Name+" "+used.Path.String())
	}
	assert.Equal(t, []string{
		"ConfigMap a volumes[0]", "Secret b volumes[1]",
		"ConfigMap c volumes[2].projected.sources[0]", "Secret d volumes[2].projected.sources[1]",
		"ConfigMap e initContainers[0].envFrom[0]", "Secret f initContainers[0].envFrom[1]",
		"ConfigMap g containers[0].env[1]", "Secret h containers[0].env[2]", "Secret b imagePullSecrets[0]",
	}, got)

	require.NoError(t, w.Apply(d, w.ForceReferenceAnnotations()))
	assert.Len(t, d.Spec.Template.Annotations, 8)
	d.Spec.Template.Annotations["own"] = "x"
	assert.Equal(t, d.Spec.Template.Annotations, d.Annotations)
}

func TestGenericKubeconfigReachesTheNamedContainers(t *testing.T) {
	mounts := func(names ...string) [2][]corev1.VolumeMount {
		d := decoded[deployment](t,
			pod("initContainers: [{name: i}], containers: [{name: c, volumeMounts: [{name: kubeconfig, mountPath: /old}]}]"))
		require.NoError(t, w.Apply(d, w.ForceGenericKubeconfig("k", "t", names...)))
		return [2][]corev1.VolumeMount{
			d.Spec.Template.Spec.InitContainers[0].VolumeMounts, d.Spec.Template.Spec.Containers[0].VolumeMounts,
		}
	}
	want := []corev1.VolumeMount{{Name: "kubeconfig", MountPath: w.GenericKubeconfigMountPath, ReadOnly: true}}
	assert.Equal(t, [2][]corev1.VolumeMount{want, want}, mounts())
	assert.Equal(t, [2][]corev1.VolumeMount{nil, want}, mounts("c"))
}

func TestLongNetworkLabelsAreShortened(t *testing.T) {
	const prefix = "networking.resources.gardener.cloud/to-"
	assert.Equal(t, prefix+strings.Repeat("a", 52)+"-tcp-443", w.ToService(strings.Repeat("a", 52), 443))
	assert.Equal(t, prefix+strings.Repeat("a", 53)+"--ab251", w.ToService(strings.Repeat("a", 53), 443))
}
