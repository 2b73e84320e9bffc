// Package ha holds Gardener's high-availability rules as pure functions, and a
// model of the admission webhook that applies them to Deployments, StatefulSets
// and HorizontalPodAutoscalers.
//
// A Gardener release is given as its minor version: 149 stands for v1.149, and 0 for the newest.
package ha

// KeyPrefix starts every label and annotation that the webhook reads.
const KeyPrefix = "high-availability-config.resources.gardener.cloud/"

// Keys on a Namespace.
const (
	// LabelConsider enables the webhook when it is exactly "true".
	LabelConsider = KeyPrefix + "consider"
	// AnnotationFailureTolerance holds a [FailureTolerance].
	AnnotationFailureTolerance = KeyPrefix + "failure-tolerance-type"
	// AnnotationZones lists the zones, separated by commas without spaces.
	AnnotationZones = KeyPrefix + "zones"
	// AnnotationZonePinning is a boolean that confines pods to the zones.
	AnnotationZonePinning = KeyPrefix + "zone-pinning"
)

// Keys on the metadata of a workload or an autoscaler, not of the pod template.
const (
	// LabelType holds a [ComponentType]. It governs only the replica count.
	LabelType = KeyPrefix + "type"
	// LabelSkip disables the webhook for the object, whatever its value.
	LabelSkip = KeyPrefix + "skip"
	// AnnotationReplicas is a decimal integer that replaces the computed count.
	AnnotationReplicas = KeyPrefix + "replicas"
	// AnnotationHostSpread is a boolean that makes the host spread mandatory.
	AnnotationHostSpread = KeyPrefix + "host-spread"
)

// ComponentType is the value of [LabelType]. Any other non-empty text acts as [Server].
type ComponentType string

// The component types.
const (
	// Controller is a component in which one elected leader does the work.
	Controller ComponentType = "controller"
	// Server is a component in which every replica answers requests.
	Server ComponentType = "server"
)

// FailureTolerance is the value of [AnnotationFailureTolerance]. Any other
// non-empty text acts as [ToleranceNode].
type FailureTolerance string

// The failure tolerances.
const (
	// ToleranceNone marks a control plane without high availability.
	ToleranceNone FailureTolerance = ""
	// ToleranceNode marks a control plane that outlives a node.
	ToleranceNode FailureTolerance = "node"
	// ToleranceZone marks a control plane that outlives a zone.
	ToleranceZone FailureTolerance = "zone"
)

// The first release with each behaviour.
const (
	// FirstRelease introduced the webhook. Before it, no rule has an opinion.
	FirstRelease = 60

	sinceZoneSpreadByTolerance = 61
	sinceZonePinning           = 63
	sinceAutoscalers           = 63
	sinceZoneMinDomains        = 70
	sinceDefaultTolerations    = 71
	sinceZonesReplacedInTerms  = 73
	sinceHostSpread            = 87
	sinceHostMinDomains        = 103
	sinceZoneSkewOfOne         = 105
	sinceStatefulSetSelector   = 107
	sinceMatchLabelKeys        = 115
	sinceSingleNodeIsSoft      = 141
)
