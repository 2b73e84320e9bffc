package update

import (
	"math"
	"path"
	"reflect"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

const rbacGroup = "rbac.authorization.k8s.io"

// fillDefaults fills in those of one struct. Its fields' own come later, so an empty map here stands for all of them.
func (f fields) fillDefaults(typ reflect.Type, minor int) {
	switch name := typ.Name(); path.Base(path.Dir(typ.PkgPath())) {
	case "core":
		f.podDefaults(name)
		f.volumeDefaults(name)
		f.coreDefaults(name)
	case "apps":
		f.workloadDefaults(name, minor)
	case "batch":
		f.jobDefaults(name)
	case "autoscaling":
		f.autoscalerDefaults(name, path.Base(typ.PkgPath()))
	case "admissionregistration", "apiextensions", "apiregistration":
		f.extensionDefaults(name)
	case "storage":
		f.storageDefaults(name, minor)
	default:
		f.otherDefaults(name)
	}
}

func (f fields) workloadDefaults(typeName string, minor int) {
	switch typeName {
	case "DeploymentSpec":
		f.fill("replicas", number(1))
		f.fill("revisionHistoryLimit", number(10))
		f.fill("progressDeadlineSeconds", number(600))
		f.fill("strategy", emptyMap())
	case "DeploymentStrategy":
		f.rollsBy(text("25%"), text("25%"))
	case "DaemonSetSpec":
		f.fill("revisionHistoryLimit", number(10))
		f.fill("updateStrategy", emptyMap())
	case "DaemonSetUpdateStrategy":
		f.rollsBy(number(1), number(0))
	case "ReplicaSetSpec":
		f.fill("replicas", number(1))
	case "StatefulSetSpec":
		f.fill("replicas", number(1))
		f.fill("revisionHistoryLimit", number(10))
		f.fill("podManagementPolicy", text("OrderedReady"))
		f.fill("updateStrategy", emptyMap())
		f.fill("persistentVolumeClaimRetentionPolicy", emptyMap())
		for _, claim := range f.items("volumeClaimTemplates") {
			claim.remove("apiVersion", "kind")
			if status := claim.open("status"); status.has("phase", "Pending") {
				status.remove("phase")
			}
		}
	case "StatefulSetPersistentVolumeClaimRetentionPolicy":
		f.fill("whenDeleted", text("Retain"))
		f.fill("whenScaled", text("Retain"))
	case "StatefulSetUpdateStrategy":
		// A type that is written out gets no parameters.
		if f.Get("type") == nil {
			f.set("type", text("RollingUpdate"))
			f.fill("rollingUpdate", emptyMap())
		}
	case "RollingUpdateStatefulSetStrategy":
		f.fill("partition", number(0))
		if minor >= 37 {
			f.fill("maxUnavailable", number(1))
		}
	}
}

func (f fields) rollsBy(unavailable, surge *tree.Node) {
	f.fill("type", text("RollingUpdate"))
	if f.has("type", "RollingUpdate") {
		rolling := f.open("rollingUpdate")
		rolling.fill("maxUnavailable", unavailable)
		rolling.fill("maxSurge", surge)
	}
}

// jobDefaults gives none to the template in a CronJob, as the server does.
func (f fields) jobDefaults(typeName string) {
	switch typeName {
	case "Job":
		f.inheritLabels()
		spec := f.open("spec")
		if !spec.Get("parallelism").IsSet() {
			spec.fill("completions", number(1))
		}
		if spec.Get("backoffLimitPerIndex").IsSet() {
			spec.fill("backoffLimit", number(math.MaxInt32))
		}
		if spec.Get("podFailurePolicy").IsSet() {
			spec.fill("podReplacementPolicy", text("Failed"))
		}
		spec.fill("parallelism", number(1))
		spec.fill("backoffLimit", number(6))
		spec.fill("podReplacementPolicy", text("TerminatingOrFailed"))
		spec.fill("completionMode", text("NonIndexed"))
		spec.fill("suspend", boolean(false))
		spec.fill("manualSelector", boolean(false))
	case "PodFailurePolicyOnPodConditionsPattern":
		f.fill("status", text("True"))
	case "CronJobSpec":
		f.fill("concurrencyPolicy", text("Allow"))
		f.fill("suspend", boolean(false))
		f.fill("successfulJobsHistoryLimit", number(3))
		f.fill("failedJobsHistoryLimit", number(1))
	}
}

// inheritLabels gives an object without labels those of its pods.
func (f fields) inheritLabels() {
	if len(f.Get("metadata", "labels").Entries()) == 0 {
		f.open("metadata").set("labels", f.Get("spec", "template", "metadata", "labels"))
	}
}

func (f fields) autoscalerDefaults(typeName, version string) {
	switch typeName {
	case "HorizontalPodAutoscalerSpec":
		f.fill("minReplicas", number(1))
		if version == "v1" {
			f.fill("targetCPUUtilizationPercentage", number(80))
		} else if f.Get("metrics") == nil {
			metric := fields{emptyMap()}
			metric.set("type", text("Resource"))
			metric.open("resource").set("name", text("cpu"))
			metric.open("resource", "target").set("type", text("Utilization"))
			metric.open("resource", "target").set("averageUtilization", number(80))
			f.set("metrics", list(metric.Node))
		}
	case "HorizontalPodAutoscalerBehavior":
		up := f.open("scaleUp")
		up.fill("stabilizationWindowSeconds", number(0))
		up.fill("selectPolicy", text("Max"))
		up.fill("policies", list(scalingPolicy("Pods", 4), scalingPolicy("Percent", 100)))
		down := f.open("scaleDown")
		down.fill("selectPolicy", text("Max"))
		down.fill("policies", list(scalingPolicy("Percent", 100)))
	}
}

func scalingPolicy(unit string, value int) *tree.Node {
	policy := fields{emptyMap()}
	policy.set("type", text(unit))
	policy.set("value", number(value))
	policy.set("periodSeconds", number(15))
	return policy.Node
}

func (f fields) extensionDefaults(typeName string) {
	switch typeName {
	case "MutatingWebhook":
		f.fill("reinvocationPolicy", text("Never"))
		fallthrough
	case "ValidatingWebhook":
		f.fill("failurePolicy", text("Fail"))
		f.fill("timeoutSeconds", number(10))
		fallthrough
	case "MatchResources":
		f.fill("matchPolicy", text("Equivalent"))
		f.fill("namespaceSelector", emptyMap())
		f.fill("objectSelector", emptyMap())
	case "RuleWithOperations", "NamedRuleWithOperations":
		f.fill("scope", text("*"))
	case "ServiceReference":
		f.fill("port", number(443))
	case "ValidatingAdmissionPolicySpec", "MutatingAdmissionPolicySpec":
		f.fill("failurePolicy", text("Fail"))
	case "CustomResourceDefinitionSpec":
		f.open("conversion").fill("strategy", text("None"))
	case "CustomResourceDefinitionNames":
		if kind := f.Get("kind"); kind.Str() != "" && !isUnknown(kind) {
			f.fill("singular", text(strings.ToLower(kind.Text)))
			f.fill("listKind", text(kind.Text+"List"))
		}
	}
}

func (f fields) storageDefaults(typeName string, minor int) {
	switch typeName {
	case "StorageClass":
		f.fill("reclaimPolicy", text("Delete"))
		f.fill("volumeBindingMode", text("Immediate"))
	case "CSIDriver":
		f.fill("spec", emptyMap())
	case "CSIDriverSpec":
		f.fill("attachRequired", boolean(true))
		f.fill("fsGroupPolicy", text("ReadWriteOnceWithFSType"))
		f.fill("volumeLifecycleModes", list(text("Persistent")))
		for _, key := range []string{"podInfoOnMount", "storageCapacity", "requiresRepublish", "seLinuxMount"} {
			f.fill(key, boolean(false))
		}
		if minor >= 37 {
			f.fill("preventPodSchedulingIfMissing", boolean(false))
		}
	}
}

func (f fields) otherDefaults(typeName string) {
	switch typeName {
	case "RoleRef":
		f.fill("apiGroup", text(rbacGroup))
	case "Subject":
		// A FlowSchema's subject has the same kinds, and no name of its own.
		if f.Get("name") != nil && (f.has("kind", "User") || f.has("kind", "Group")) {
			f.fill("apiGroup", text(rbacGroup))
		}
	case "NetworkPolicy":
		f.fill("spec", emptyMap())
	case "NetworkPolicySpec":
		if f.Get("egress") != nil {
			f.fill("policyTypes", list(text("Ingress"), text("Egress")))
		}
		f.fill("policyTypes", list(text("Ingress")))
	case "EndpointPort":
		f.fill("name", text(""))
		fallthrough
	case "NetworkPolicyPort":
		f.fill("protocol", text("TCP"))
	case "IngressClassParametersReference":
		f.fill("scope", text("Cluster"))
	case "PriorityClass":
		f.fill("preemptionPolicy", text("PreemptLowerPriority"))
	case "DeviceRequest":
		// Only v1beta1 has the count here.
		if f.Get("deviceClassName") != nil {
			f.otherDefaults("ExactDeviceRequest")
		}
	case "ExactDeviceRequest", "DeviceSubRequest":
		f.fill("allocationMode", text("ExactCount"))
		if f.has("allocationMode", "ExactCount") {
			f.fill("count", number(1))
		}
	case "DeviceToleration":
		f.fill("operator", text("Equal"))
	case "FlowSchemaSpec":
		f.fill("matchingPrecedence", number(1000))
	case "LimitedPriorityLevelConfiguration":
		f.fill("nominalConcurrencyShares", number(30))
		f.fill("lendablePercent", number(0))
	case "ExemptPriorityLevelConfiguration":
		f.fill("nominalConcurrencyShares", number(0))
		f.fill("lendablePercent", number(0))
	case "QueuingConfiguration":
		f.fill("handSize", number(8))
		f.fill("queues", number(64))
		f.fill("queueLengthLimit", number(50))
	}
}
