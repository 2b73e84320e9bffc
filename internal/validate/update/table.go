package update

import "slices"

// rules are what the server demands of an update to one kind, beyond what it demands of a new object.
type rules struct {
	kind string
	// fixed lists the fields that never change, and more judges those that may under some conditions.
	fixed []string
	more  func(*update)
	// wayOut ends the message, in place of recreate.
	wayOut, help string
}

const (
	recreate = "delete it and apply again, or give it a new name"
	orphan   = "delete it with `kubectl delete --cascade=orphan` and apply again, or give it a new name"
	rename   = "give it a new name, or delete it and apply again"

	bindingHelp = "`kubectl auth reconcile` recreates a binding by itself"
	orphanHelp  = "orphaned pods keep running, and those that the new selector misses must be deleted by hand; " +
		"if Kustomize adds the label, use `labels` without `includeSelectors` instead of `commonLabels`"
)

func rulesOf(kind string) rules {
	if at := slices.IndexFunc(table, func(row rules) bool { return row.kind == kind }); at >= 0 {
		return table[at]
	}
	return rules{kind: kind}
}

// table has no row for a kind whose fields may all change.
var table = []rules{
	{kind: "Deployment", fixed: []string{"spec.selector"}, more: deployment, wayOut: orphan, help: orphanHelp},
	{kind: "DaemonSet", fixed: []string{"spec.selector"}, wayOut: orphan, help: orphanHelp},
	{kind: "ReplicaSet", fixed: []string{"spec.selector"}, wayOut: orphan, help: orphanHelp},
	{
		kind: "StatefulSet", more: statefulSet, wayOut: orphan,
		fixed: []string{"spec.selector", "spec.serviceName", "spec.podManagementPolicy", "spec.volumeClaimTemplates"},
		help: "orphaned pods and claims stay as they are, so resize each claim itself and delete the pods that a new " +
			"selector misses; under a new name it starts with new, empty claims",
	},
	{kind: "ReplicationController", more: replicationController},
	{kind: "ControllerRevision", fixed: []string{"data"}},
	{
		kind: "Job", more: job, wayOut: rename,
		help: "a Job runs once; to run it at each change, have it replaced, as a Helm or Argo CD hook or by Flux's force",
	},
	{kind: "Pod", more: pod, help: "a Deployment or a StatefulSet replaces its pods by itself"},
	{kind: "Service", more: service, help: "a new Service may get new addresses, in the cluster and outside it"},
	{kind: "ConfigMap", more: sealedData, wayOut: rename, help: "Kustomize's generators give each content its own name"},
	{kind: "Secret", fixed: []string{"type"}, more: sealedData, wayOut: rename},
	{
		kind: "PersistentVolumeClaim", more: claim,
		wayOut: "keep the old value, or make a claim with a new name and copy the data",
		help:   "deleting a claim deletes its data, unless the volume's reclaim policy is Retain",
	},
	{
		kind: "PersistentVolume", more: volume, wayOut: rename,
		help: "set persistentVolumeReclaimPolicy to Retain before you delete a volume or its claim",
	},
	{kind: "ResourceQuota", more: quota},
	{kind: "Node", more: node, fixed: []string{"spec.externalID"}},
	{kind: "Event", more: event},
	{kind: "RoleBinding", fixed: []string{"roleRef"}, help: bindingHelp},
	{kind: "ClusterRoleBinding", fixed: []string{"roleRef"}, help: bindingHelp},
	{
		kind: "StorageClass", fixed: []string{"provisioner", "parameters", "reclaimPolicy", "volumeBindingMode"},
		help: "deleting a class leaves its volumes as they are",
	},
	{kind: "VolumeAttributesClass", fixed: []string{"driverName", "parameters"}, wayOut: rename},
	{kind: "VolumeAttachment", fixed: []string{"spec"}},
	{
		kind: "CSIDriver", fixed: []string{"spec.attachRequired", "spec.volumeLifecycleModes"},
		wayOut: "delete it and apply again",
	},
	{kind: "CSINode", more: csiNode, wayOut: "delete it and apply again"},
	{kind: "CSIStorageCapacity", fixed: []string{"nodeTopology", "storageClassName"}},
	{kind: "PriorityClass", fixed: []string{"value", "preemptionPolicy"}, help: "running pods keep their priority"},
	{kind: "RuntimeClass", fixed: []string{"handler"}},
	{kind: "IngressClass", fixed: []string{"spec.controller"}},
	{kind: "EndpointSlice", fixed: []string{"addressType"}},
	{kind: "IPAddress", fixed: []string{"spec.parentRef"}, wayOut: "delete it and apply again"},
	{kind: "ServiceCIDR", more: serviceCIDR, wayOut: rename},
	{kind: "ResourceClaim", fixed: []string{"spec"}, wayOut: rename},
	{kind: "ResourceClaimTemplate", fixed: []string{"spec"}, wayOut: rename},
	{kind: "ResourceSlice", fixed: []string{"spec.driver", "spec.nodeName", "spec.pool.name"}},
	{kind: "ClusterTrustBundle", fixed: []string{"spec.signerName"}},
	{kind: "PodCertificateRequest", fixed: []string{"spec"}},
	{kind: "StorageVersionMigration", fixed: []string{"spec"}},
	{
		kind: "CustomResourceDefinition", more: definition,
		fixed:  []string{"spec.group", "spec.names.plural", "spec.names.kind", "spec.scope"},
		wayOut: "keep the old value, or define a new kind and move the resources to it",
		help:   "deleting a definition deletes all of its resources",
	},
}
