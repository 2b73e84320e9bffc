package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// listCase is a place for a list, and the items to make one of.
type listCase struct {
	// holder has LIST where the list goes. Without a kind it is the rest of a pod's spec.
	holder string
	items  []string
}

const (
	inContainer = "containers: [{name: app, image: a, %s}]"
	beside      = "containers: [{name: app, image: a}], "
	twoVolumes  = ", volumes: [{name: a, persistentVolumeClaim: {claimName: a}}, " +
		"{name: b, persistentVolumeClaim: {claimName: b}}]"
)

var (
	ports = []string{
		"{containerPort: 80}", "{containerPort: 80, protocol: TCP}", "{containerPort: 80, protocol: UDP}",
		"{containerPort: 81}", `{containerPort: 80, protocol: ""}`, "{containerPort: 80, protocol: null}",
		"{containerPort: 80, hostPort: 90}", "{containerPort: 80, name: web}",
	}
	names     = []string{"{name: a}", "{name: b}", "{name: c}"}
	listCases = []listCase{
		{fmt.Sprintf(inContainer, "ports: LIST"), ports},
		{beside + "initContainers: [{name: init, image: a, ports: LIST}]", ports},
		{"containers: [{name: a, image: a, ports: [{containerPort: 80}]}, {name: b, image: a, ports: LIST}]", ports},
		{fmt.Sprintf(inContainer, "env: LIST"), []string{"{name: A}", "{name: A, value: b}", "{name: a}", "{name: B}"}},
		{fmt.Sprintf(inContainer, "envFrom: LIST"), []string{"{secretRef: {name: a}}", "{secretRef: {name: b}}"}},
		{fmt.Sprintf(inContainer, "volumeMounts: LIST") + twoVolumes, []string{
			"{name: a, mountPath: /a}", "{name: b, mountPath: /a}", "{name: a, mountPath: /b}", "{name: a, mountPath: /a/}",
		}},
		{fmt.Sprintf(inContainer, "volumeDevices: LIST") + twoVolumes, []string{
			"{name: a, devicePath: /a}", "{name: b, devicePath: /a}", "{name: b, devicePath: /b}",
		}},
		{fmt.Sprintf(inContainer, "resources: {claims: LIST}") + ", resourceClaims: [{name: a, resourceClaimName: a}, " +
			"{name: b, resourceClaimName: b}]", []string{"{name: a, request: x}", "{name: a, request: z}", "{name: b}"}},
		{beside + "imagePullSecrets: LIST", names},
		{beside + "hostAliases: LIST", []string{
			"{ip: 192.0.2.1, hostnames: [a]}", "{ip: 192.0.2.1, hostnames: [b]}", "{ip: 192.0.2.2, hostnames: [a]}",
		}},
		{beside + "tolerations: LIST", []string{"{key: a, operator: Exists}", "{key: b, operator: Exists}"}},
		{beside + "schedulingGates: LIST", names},
		{beside + "volumes: LIST", names},
		{beside + "topologySpreadConstraints: LIST", []string{
			"{topologyKey: a, maxSkew: 1, whenUnsatisfiable: DoNotSchedule}",
			"{topologyKey: a, maxSkew: 2, whenUnsatisfiable: DoNotSchedule}",
			"{topologyKey: a, maxSkew: 1, whenUnsatisfiable: ScheduleAnyway}",
		}},
		{"apiVersion: v1, kind: Service, metadata: {META}, spec: {ports: LIST}", []string{
			"{name: a, port: 80}", "{name: b, port: 80, protocol: TCP}", "{name: c, port: 80, protocol: UDP}",
			"{name: d, port: 81, targetPort: 80}",
		}},
		{"apiVersion: v1, kind: ServiceAccount, metadata: {META}, secrets: LIST", names},
		{"apiVersion: v1, kind: ServiceAccount, metadata: {META}, imagePullSecrets: LIST", names},
		{"apiVersion: v1, kind: ConfigMap, metadata: {META, finalizers: LIST}", []string{"a.example/a", "a.example/b"}},
		{"apiVersion: v1, kind: ConfigMap, metadata: {META, ownerReferences: LIST}", []string{
			"{apiVersion: v1, kind: Pod, name: a, uid: a}", "{apiVersion: v1, kind: Pod, name: b, uid: a}",
			"{apiVersion: v1, kind: Pod, name: a, uid: b}",
		}},
		{
			"apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {META}, addressType: IPv4, " +
				"endpoints: [{addresses: [192.0.2.1]}, {addresses: LIST}]",
			[]string{"192.0.2.1", "192.0.2.2", "192.0.2.3"},
		},
		{
			"apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {META}, spec: {volumeLifecycleModes: LIST}",
			[]string{"Persistent", "Ephemeral"},
		},
		{
			"apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {META}, spec: {" +
				`variables: LIST, validations: [{expression: "true"}], matchConstraints: {resourceRules: ` +
				"[{apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [deployments]}]}}",
			[]string{`{name: a, expression: "1"}`, `{name: a, expression: "2"}`, `{name: b, expression: "1"}`},
		},
	}
	podHolders = []string{
		"apiVersion: v1, kind: Pod, metadata: {META}, spec: {%s}",
		"apiVersion: apps/v1, kind: Deployment, metadata: {META}, spec: {selector: {matchLabels: {a: b}}, " +
			"template: {metadata: {labels: {a: b}}, spec: {%s}}}",
		"apiVersion: batch/v1, kind: CronJob, metadata: {META}, spec: {schedule: '@daily', " +
			"jobTemplate: {spec: {template: {spec: {restartPolicy: Never, %s}}}}}",
	}
)

// manifest returns an object that asks to be applied on the server's side.
func (c listCase) manifest(d dice) string {
	holder := c.holder
	if !strings.Contains(holder, "kind:") {
		holder = fmt.Sprintf(choose(d, podHolders...), holder)
	}
	items := make([]string, 2+d.IntN(2))
	for i := range items {
		items[i] = choose(d, c.items...)
	}
	return strings.NewReplacer(
		"LIST", "["+strings.Join(items, ", ")+"]",
		"META", "name: case, annotations: {argocd.argoproj.io/sync-options: ServerSideApply=true}",
	).Replace("# A flow map.\n{" + holder + "}")
}

// tryRepeats creates and applies different lists as dry runs. There may be fewer of them than are asked for.
func (s *server) tryRepeats(ctx context.Context, d dice, count int) (trials []trial, err error) {
	isTried := map[string]bool{}
	for i := range count {
		text := listCases[i%len(listCases)].manifest(d)
		if isTried[text] {
			continue
		}
		isTried[text] = true
		documents, err := tree.ParseAll([]byte(text))
		if err != nil {
			return nil, err
		}
		root := documents[0].Root
		created, err := s.create(ctx, root)
		if err != nil {
			return nil, err
		}
		applied, err := s.submit(ctx, http.MethodPatch, "/case?dryRun=All&fieldManager=oracle", root)
		if err != nil {
			return nil, err
		}
		t := trial{Topic: "keys", Minor: s.minor, Verdict: accepted, Manifests: []json.RawMessage{root.JSON()}}
		if !created.accepted() {
			t.Verdict, t.reason = invalid, created.message
		} else if !applied.accepted() {
			t.Verdict, t.reason = refused, applied.message
		}
		trials = append(trials, t)
	}
	return trials, nil
}
