package relate

import (
	"cmp"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/relate/survive"
	"github.com/trellis/trellis/internal/validate/decode"
)

// mostReplicas bounds the pods that are placed one by one.
const mostReplicas = 5000

// IsScaled reports whether the object is a workload that the rules on availability are for.
func (s *Summary) IsScaled() bool {
	return s.scale != nil
}

// Exposure is what a graph knows of the chances of one workload.
type Exposure struct {
	survive.Workload
	Topology result.Topology
	// Unjudged, if set, says why there is nothing else, and IsAsleep that it is meant to run no pods.
	Unjudged string
	IsAsleep bool
}

// Exposure takes the same effective values as the facts do. The function finds the tree of an object of the graph, or
// nil for one that is only context.
func (g *Graph) Exposure(s *Summary, rootOf func(*Summary) *tree.Node, nodesPerZone int) Exposure {
	n := g.nodeOf(s)
	root := rootOf(s)
	replicas := int(n.replicaBounds().floor)
	// It has nothing to lose while it sleeps, so it is judged as it wakes.
	maySleep := replicas == 0 && n.replicaBounds().ceiling > 0
	if maySleep {
		replicas = 1
	}
	switch {
	case n.effective.denial != "":
		return Exposure{Unjudged: "Gardener's webhook denies it: " + n.effective.denial}
	case n.boundsAreUnknown():
		return Exposure{Unjudged: "its number of replicas cannot be known"}
	case replicas < 0:
		return Exposure{Unjudged: "its number of replicas is negative"}
	case replicas == 0:
		return Exposure{Unjudged: "it has no replicas", IsAsleep: true}
	case replicas > mostReplicas:
		return Exposure{Unjudged: fmt.Sprintf("it has over %d replicas, which is the limit", mostReplicas)}
	case n.unknown.scheduling || n.unknown.allLabels:
		return Exposure{Unjudged: "its constraints or its pods' labels cannot be known"}
	case n.unknown.strategy:
		return Exposure{Unjudged: "its strategy cannot be known"}
	}
	pod := n.admittedPod(root)
	if slices.ContainsFunc(zonesNamedIn(pod), unknown.IsPlaceholder) {
		return Exposure{Unjudged: "its node selector cannot be known"}
	}
	e := Exposure{Topology: n.topology(pod, nodesPerZone)}
	e.Workload = n.placed(pod, e.Topology, func(selector *metav1.LabelSelector) int {
		return n.otherPods(selector, e.Topology)
	})
	e.Replicas, e.MaySleep = replicas, maySleep
	e.Sticks = max(e.Sticks, tieOfOwnVolumes(root))
	var isKnown bool
	if e.Budget, isKnown = n.drainBudget(e.Topology); !isKnown {
		return Exposure{Unjudged: "what a budget allows it cannot be known"}
	}
	updater := n
	if n.lendsTemplate() && rootOf(n.scaledBy.Summary) != nil {
		updater = n.scaledBy
	}
	e.Update = updateOf(updater.Summary, rootOf(updater.Summary), replicas)
	return e
}

// Borrower returns the Rollout whose pods a workload's verdicts are for, or nil.
func (g *Graph) Borrower(s *Summary) *Summary {
	if n := g.nodeOf(s); n.lendsTemplate() {
		return n.scaledBy.Summary
	}
	return nil
}

// admittedPod returns the pod's spec after Gardener's webhook.
func (n *node) admittedPod(root *tree.Node) *corev1.PodSpec {
	var template corev1.PodTemplateSpec
	written := root.At(n.traits.Pods.Template)
	// The containers are most of a template, and the summary has what is needed of them.
	decode.Into(written.Get("spec").Without("containers", "initContainers", "volumes"), &template.Spec)
	webhook, runs := n.webhook()
	if !runs {
		return &template.Spec
	}
	template.Labels = n.pod.labels.toMap()
	deployment := &appsv1.Deployment{ObjectMeta: n.haObjectMeta()}
	deployment.Spec = appsv1.DeploymentSpec{Replicas: new(n.scale.replicas), Template: template}
	admitted, pod := runtime.Object(deployment), &deployment.Spec.Template.Spec
	if n.kind == "StatefulSet" {
		set := &appsv1.StatefulSet{ObjectMeta: deployment.ObjectMeta}
		set.Spec = appsv1.StatefulSetSpec{
			Replicas: deployment.Spec.Replicas, Template: template, Selector: n.scale.labelSelector(),
		}
		admitted, pod = set, &set.Spec.Template.Spec
	}
	_ = webhook.Admit(admitted, n.autoscalerForWebhook()) // Linking has noted a denial.
	return pod
}

// DefaultZones are assumed where nothing names any.
func DefaultZones() []string {
	return []string{"a", "b", "c"}
}

// topology takes the zones that the pod names to be among the assumed ones.
func (n *node) topology(pod *corev1.PodSpec, nodesPerZone int) result.Topology {
	if zones := n.settings.HA.Zones; len(zones) > 0 {
		return result.Topology{Zones: zones, NodesPerZone: nodesPerZone, ZonesFrom: "settings"}
	}
	if zones := n.namespaceEnvironment().ha.Zones; len(zones) > 0 {
		return result.Topology{Zones: zones, NodesPerZone: nodesPerZone, ZonesFrom: "namespace"}
	}
	assumed := DefaultZones()
	named := slices.DeleteFunc(zonesNamedIn(pod), unknown.IsPlaceholder)
	others := slices.DeleteFunc(DefaultZones(), func(zone string) bool { return slices.Contains(named, zone) })
	zones := slices.Concat(named, others)[:max(len(named), len(assumed))]
	return result.Topology{Zones: slices.Sorted(slices.Values(zones)), NodesPerZone: nodesPerZone, ZonesFrom: "default"}
}

func (n *node) placeSharedVolumes(w *survive.Workload) {
	const remedy = "give each pod a volume of its own, or share one that is ReadWriteMany"
	if claims := n.claimsThat(func(claim *node) bool { return claim.singlePod }); len(claims) > 0 {
		cause := fmt.Sprintf("the ReadWriteOncePod claim %q", claims[0])
		w.Apart = append(w.Apart, survive.Constraint{Domain: survive.Anywhere, Cause: cause, Remedy: remedy, IsVolume: true})
	} else if claims := n.claimsThat(func(claim *node) bool { return claim.local }); len(claims) > 0 {
		cause := fmt.Sprintf("the local volume of claim %q", claims[0])
		w.Together = append(w.Together, survive.Constraint{Domain: survive.Node, Cause: cause, Remedy: remedy})
		w.Sticks = survive.Node
	} else if claims := n.singleWriterClaims(); len(claims) > 0 {
		cause := fmt.Sprintf("the ReadWriteOnce claim %q", claims[0])
		w.Together = append(w.Together, survive.Constraint{
			Domain: survive.Node, Cause: cause, Remedy: remedy, IsVolume: true,
		})
	}
}

func tieOfOwnVolumes(root *tree.Node) (tie survive.Domain) {
	for _, template := range root.Get("spec", "volumeClaimTemplates").Items() {
		tie = max(tie, survive.Zone)
		if isLocalClass(template.Get("spec", "storageClassName").Str()) {
			tie = survive.Node
		}
	}
	return tie
}

func updateOf(s *Summary, root *tree.Node, floor int) survive.Update {
	kind := s.traits.Pods.Update
	strategy := root.Get("spec", kind.Strategy)
	update := survive.Update{
		CanSurge:      kind.Surge.String() != "0",
		IsRecreate:    strategy.Get("type").Str() == string(appsv1.RecreateDeploymentStrategyType),
		IsBlueGreen:   strategy.Get("blueGreen").IsSet(),
		IsParallel:    root.Get("spec", "podManagementPolicy").Str() == string(appsv1.ParallelPodManagement),
		Kept:          max(int(orZero(int32At(strategy.Get(kind.Rolling, "partition")))), 0),
		RevisionLabel: kind.RevisionLabel,
	}
	switch {
	case update.IsBlueGreen:
		update.Bounds = func(replicas int) (int, int) { return 0, replicas }
	case rolloutFactsOf(s, root, floor) != nil:
		update.Bounds = func(replicas int) (int, int) {
			rollout := cmp.Or(rolloutFactsOf(s, root, replicas), &rolloutFacts{})
			return rollout.Unavailable, rollout.Surge
		}
	}
	return update
}
