package update_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/update"
)

func parse(t require.TestingT, text string) *tree.Node {
	documents, err := tree.ParseAll([]byte(text))
	require.NoError(t, err, text)
	return documents[0].Root
}

// In these manifests, each @ is where a case puts its text.
const (
	containers = `containers: [{name: a, image: "a:1"}]`
	deployment = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {selector: {matchLabels: {@}},
		template: {metadata: {labels: {@}}, spec: {` + containers + `}}}}`
	selected = `selector: {matchLabels: {app: a}}, template: {metadata: {labels: {app: a}}, spec: {` + containers + `}}`
	rollout  = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {` + selected + `, @}}`
	set      = `{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a}, spec: {` + selected + `, @}}`
	setClaim = `{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a}, spec: {` + selected + `,
		volumeClaimTemplates: [{metadata: {name: d}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {@}}}}]}}`
	labelledSet = `{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a}, spec: {selector: {matchLabels: {@}},
		template: {metadata: {labels: {@}}, spec: {` + containers + `}}, volumeClaimTemplates: [{metadata: {name: d,
		labels: {@}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]}}`
	job = `{apiVersion: batch/v1, kind: Job, metadata: {name: a},
		spec: {template: {spec: {restartPolicy: Never, ` + containers + `}}, @}}`
	jobPod = `{apiVersion: batch/v1, kind: Job, metadata: {name: a},
		spec: {template: {spec: {restartPolicy: Never, ` + containers + `, @}}}}`
	jobContainer = `{apiVersion: batch/v1, kind: Job, metadata: {name: a},
		spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, @}]}}}}`
	suspended = `{apiVersion: batch/v1, kind: Job, metadata: {name: a},
		spec: {suspend: true, template: {spec: {restartPolicy: Never, @}}}}`
	pod     = `{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {@}}`
	service = `{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {selector: {app: a}, ports: [{port: 80}], @}}`
	claim   = `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a},
		spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, @}}`
	claimSize = `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a},
		spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: @}}}}`
	volume = `{apiVersion: v1, kind: PersistentVolume, metadata: {name: a},
		spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, @}}`
	secret    = `{apiVersion: v1, kind: Secret, metadata: {name: a}, @}`
	sealed    = `{apiVersion: v1, kind: Secret, metadata: {name: a}, immutable: true, @}`
	configMap = `{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, @}`
	binding   = `{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: a}, roleRef: {@}}`
	class     = `{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: a}, provisioner: a.io/b, @}`
	quota     = `{apiVersion: v1, kind: ResourceQuota, metadata: {name: a}, spec: {scopes: [@]}}`
	crd       = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: as.example.com},
		spec: {group: example.com, names: {kind: A, plural: as}, @}}`
	schema  = `served: true, schema: {openAPIV3Schema: {type: object}}`
	v1, v2  = `{name: v1, storage: true, ` + schema + `}`, `{name: v2, storage: true, ` + schema + `}`
	limited = `containers: [{name: a, image: "a:1", resources: {limits: {cpu: 1}}}]`
)

func refusals(t *testing.T, manifest, before, after string, minor int) []finding.Finding {
	t.Helper()
	return update.Refusals(
		parse(t, strings.ReplaceAll(manifest, "@", before)), parse(t, strings.ReplaceAll(manifest, "@", after)), minor)
}

func places(findings []finding.Finding) string {
	var list []string
	for _, found := range findings {
		list = append(list, strings.TrimSpace(string(found.Severity)+" "+found.Path.String()))
	}
	return strings.Join(list, ", ")
}

type change struct{ manifest, before, after, want string }

func check(t *testing.T, minor int, changes []change) {
	t.Helper()
	for _, c := range changes {
		assert.Equal(t, c.want, places(refusals(t, c.manifest, c.before, c.after, minor)), "%s to %s", c.before, c.after)
	}
}

func TestWorkloads(t *testing.T) {
	const team, container = "spec.selector.matchLabels.team", "spec.template.spec.containers[0]."
	check(t, 34, []change{
		{deployment, "app: a", "app: a, team: b", team},
		{deployment, "app: a, team: b", "app: a", team},
		{deployment, "app: a, team: b", "team: b, app: a", ""},
		{labelledSet, "app: a", "app: a, team: b", team},
		{rollout, "replicas: 1", "replicas: 2", ""},
		{rollout, "", "strategy: {type: Recreate}", "warning spec.strategy.type"},
		{rollout, "strategy: {type: Recreate}", "", ""},
		{set, "", "podManagementPolicy: OrderedReady", ""},
		{set, "", "serviceName: b, podManagementPolicy: Parallel", "spec.serviceName, spec.podManagementPolicy"},
		{set, "", "updateStrategy: {type: OnDelete}", "spec.updateStrategy.type"},
		{set, "", "updateStrategy: {type: OnDelete, rollingUpdate: null}", "warning spec.updateStrategy.type"},
		{set, "updateStrategy: {rollingUpdate: {partition: 0}}", "updateStrategy: {type: OnDelete}", ""},
		{set, "updateStrategy: {type: RollingUpdate}", "updateStrategy: {type: OnDelete}", ""},
		{setClaim, "storage: 10Gi", "storage: 20Gi", "spec.volumeClaimTemplates[0].spec.resources.requests.storage"},
		{setClaim, "storage: 10Gi", "storage: 10240Mi", ""},
		{setClaim, "storage: 1Gi", "storage: 1073741824", ""},
		{job, "", "parallelism: 3, backoffLimit: 1, completionMode: NonIndexed", ""},
		{job, "", "completions: 2", "spec.completions"},
		{job, "parallelism: 3", "", "spec.completions"},
		{job, "completionMode: Indexed, completions: 2", "completionMode: Indexed, completions: 3, parallelism: 3", ""},
		{job, "completionMode: Indexed, completions: 2", "completionMode: Indexed, completions: 3", "spec.completions"},
		{jobContainer, "image: 'a:1'", "image: 'a:latest'", container + "image"},
		{jobContainer, "image: 'a:1'", "image: 'a:1', imagePullPolicy: IfNotPresent, env: [], resources: {}", ""},
		{jobContainer, "image: a", "image: a, imagePullPolicy: IfNotPresent", container + "imagePullPolicy"},
		{jobContainer, "image: a, args: [a, c]", "image: a, args: [a, b, c]", container + "args[1]"},
		{jobPod, "", "nodeSelector: {a: b}", "spec.template.spec.nodeSelector.a"},
		{jobPod, "serviceAccount: a", "serviceAccountName: a", ""},
		{jobPod, "serviceAccountName: a", "", ""},
		{suspended, containers, containers + ", nodeSelector: {a: b}", ""},
		{pod, containers, `containers: [{name: a, image: "b:latest"}], serviceAccountName: default`, ""},
		{pod, containers, limited, "spec.containers[0].resources.limits.cpu"},
		{pod, containers, containers + ", tolerations: [{operator: Exists}], activeDeadlineSeconds: 5", ""},
		{pod, containers + ", tolerations: [{operator: Exists}]", containers, "spec.tolerations"},
		{pod, containers, containers + ", nodeName: a", "warning spec.nodeName"},
	})
}

func TestOtherKinds(t *testing.T) {
	const balancer = "type: LoadBalancer, "
	check(t, 34, []change{
		{service, "", "clusterIP: None", "spec.clusterIP"},
		{service, "clusterIP: None", "", ""},
		{service, "clusterIP: None", "type: NodePort", "spec.type"},
		{service, "clusterIP: 10.0.0.1", "clusterIP: 10.0.0.2", "spec.clusterIP"},
		{service, "clusterIP: 10.0.0.1", "clusterIP: 10.0.0.1, clusterIPs: [10.0.0.1]", ""},
		{service, "", "clusterIP: None, clusterIPs: [None]", "spec.clusterIP"},
		{service, "", "clusterIP: 10.0.0.1", "warning spec.clusterIP"},
		{service, "type: ExternalName, externalName: a.io", "clusterIP: None", ""},
		{service, "ipFamilies: [IPv4]", "ipFamilies: [IPv6]", "spec.ipFamilies[0]"},
		{service, "", balancer + "loadBalancerClass: a.io/b", ""},
		{service, balancer, balancer + "loadBalancerClass: a.io/b", "spec.loadBalancerClass"},
		{claimSize, "1Gi", "2Gi", ""},
		{claimSize, "1Gi", "1G", "spec.resources.requests.storage"},
		{claim, "", "volumeMode: Filesystem, volumeName: a", ""},
		{claim, "", "storageClassName: a", "warning spec.storageClassName"},
		{claim, "storageClassName: a", "storageClassName: b", "spec.storageClassName"},
		{claim, "storageClassName: a", "", "spec.storageClassName"},
		{claim, "", "dataSource: {kind: PersistentVolumeClaim, name: b}", "spec.dataSource.kind"},
		{
			claim, "dataSource: {kind: PersistentVolumeClaim, name: b}",
			"dataSourceRef: {kind: PersistentVolumeClaim, name: b}", "",
		},
		{volume, "hostPath: {path: /a}", "nfs: {server: a, path: /a}", "spec.nfs.server"},
		{volume, "hostPath: {path: /a}", "hostPath: {path: /a, type: ''}, storageClassName: b", ""},
		{secret, "", "type: Opaque, stringData: {a: b}", ""},
		{secret, "", "type: a.io/b", "type"},
		{sealed, "data: {a: Yg==}", "stringData: {a: b}", ""},
		{sealed, "data: {a: Yg==}", "stringData: {a: c}", "stringData.a"},
		{configMap, "data: {a: b}", "data: {a: c}, immutable: true", ""},
		{configMap, "data: {a: b}, immutable: true", "data: {a: c}", "data.a"},
		{configMap, "immutable: true", "", "immutable"},
		{binding, "kind: Role, name: a", "kind: Role, name: a, apiGroup: rbac.authorization.k8s.io", ""},
		{binding, "kind: Role, name: a", "kind: ClusterRole, name: b", "roleRef.kind"},
		{class, "", "reclaimPolicy: Delete, allowVolumeExpansion: true", ""},
		{class, "", "parameters: {a: b}", "parameters.a"},
		{quota, "BestEffort, Terminating", "Terminating, BestEffort", ""},
		{quota, "BestEffort", "Terminating", "spec.scopes[0]"},
		{crd, "scope: Cluster, versions: [" + v1 + "]", "scope: Namespaced, versions: [" + v1 + "]", "spec.scope"},
		{crd, "scope: Cluster, versions: [" + v1 + "]", "scope: Cluster, versions: [" + v2 + "]", "spec.versions"},
		{
			crd, "scope: Cluster, versions: [" + v2 + ", {name: v1, " + schema + "}]",
			"scope: Cluster, versions: [" + v2 + "]", "",
		},
		{`{apiVersion: a.io/v1, kind: Secret, type: @}`, "a", "b", ""},
	})
}

func TestRulesGoByTheRelease(t *testing.T) {
	const cpu = "spec.template.spec.containers[0].resources.limits.cpu"
	check(t, 32, []change{{set, "", "revisionHistoryLimit: 3", "spec.revisionHistoryLimit"}})
	check(t, 33, []change{{set, "", "revisionHistoryLimit: 3", ""}})
	check(t, 32, []change{{jobPod, "", "hostUsers: false", ""}})
	check(t, 33, []change{{jobPod, "", "hostUsers: false", "spec.template.spec.hostUsers"}})
	check(t, 35, []change{{suspended, containers, limited, cpu}})
	check(t, 36, []change{{suspended, containers, limited, ""}})
}

func TestUnknownAndInvalidValuesGiveNoError(t *testing.T) {
	const app = "spec.selector.matchLabels.app"
	check(t, 34, []change{
		{deployment, "app: a", "app: '${A}'", ""},
		{deployment, "app: '${A}'", "app: '${B}'", ""},
		{deployment, "app: web-a", "app: 'web-${A}'", ""},
		{deployment, "app: 'a${A}'", "app: 'a${A}${B}'", ""},
		{deployment, "app: api", "app: 'web-${A}'", app},
		{deployment, "app: '${A}'", "app: '${A}-web'", app},
		{deployment, "app: '${A}'", "app: '${A}', team: '${T}'", "spec.selector.matchLabels.team"},
		{deployment, "app: a", "'${KEY}': a", ""},
		{deployment, "app: 'a b'", "app: a", ""},
		{deployment, "app: 1", "app: '1'", ""},
		{setClaim, "storage: 10240Mi", "storage: '${N}Gi'", ""},
		{setClaim, "storage: 1GB", "storage: 1Gi", ""},
		{set, "servicename: a", "serviceName: a", ""},
		{set, "", "podManagementPolicy: '${POLICY}'", ""},
		{job, "completions: 2", "completions: '${N}'", ""},
		{jobContainer, "image: 'a:${TAG}'", "image: 'a:${TAG}', imagePullPolicy: Always", ""},
		{service, "clusterIP: None", "clusterIP: '${IP}'", ""},
		{sealed, "data: {a: 'ENC[one]'}", "data: {a: 'ENC[two]'}", ""},
		{sealed, "stringData: {a: b}", "stringData: {a: 'b${EMPTY}'}", ""},
		{sealed, "stringData: {a: 'ENC[one]'}", "stringData: {a: 'ENC[two]', b: 'ENC[three]'}", "stringData.b"},
	})
}

func TestMessagesGiveTheWayOutAndQuoteNoFreeText(t *testing.T) {
	for _, c := range []change{
		{
			deployment, "app: a", "app: b", `spec.selector cannot change once the Deployment exists (the label "app" was "a" ` +
				"and is now \"b\"); delete it with `kubectl delete --cascade=orphan` and apply again, or give it a new name",
		},
		{
			sealed, "stringData: {name: hunter1}", "stringData: {name: hunter2}", "stringData cannot change in a Secret with " +
				"`immutable: true` (name differs); give it a new name, or delete it and apply again",
		},
		{
			jobContainer, "image: a, env: [{name: A, value: hunter1}]", "image: a, env: [{name: A, value: hunter2}]",
			"spec.template cannot change once the Job exists (spec.containers[0].env[0].value differs); " +
				"give it a new name, or delete it and apply again",
		},
	} {
		findings := refusals(t, c.manifest, c.before, c.after, 34)
		require.Len(t, findings, 1)
		assert.Equal(t, finding.Immutable, findings[0].Rule)
		assert.Equal(t, c.want, findings[0].Message)
	}
}
