package relate

import (
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/trellis/trellis/defaulting/workload"
	"github.com/trellis/trellis/internal/core/tree"
)

const enforceLabel = "pod-security.kubernetes.io/enforce"

// Repeats reports whether an earlier object in the same unit has this one's identity.
func (o *Object) Repeats() bool {
	return o.repeated
}

// Facts returns the input of the rules for the object whose tree is given. Unless the object stands alone,
// its scope must have been linked.
func (o *Object) Facts(root *tree.Node) (*tree.Node, error) {
	in := input{Repeated: o.repeated, Denial: o.denial}
	if o.HasPod() {
		in.Pod = o.podFacts()
	}
	if o.scale != nil {
		in.Scale = o.scaleFacts(root)
	}
	if o.budget != nil {
		in.Budget = o.budgetFacts()
	}
	if o.service != nil {
		in.Service = o.serviceFacts()
	}
	if o.autoscaler != nil {
		in.Autoscaler = o.autoscalerFacts()
	}
	for _, name := range o.secretRefs {
		if len(o.find("Secret", name)) == 0 {
			in.MissingSecrets = append(in.MissingSecrets, name)
		}
	}
	facts := &tree.Node{Kind: tree.Map}
	if !o.StandsAlone() || o.repeated {
		var err error
		if facts, err = tree.From(&in); err != nil {
			return nil, err
		}
	}
	object, _ := withoutNulls(*root)
	object.Key = "object"
	facts.Children = append(facts.Children, object, o.settings.facts())
	return facts, nil
}

func (s *Settings) facts() tree.Node {
	return tree.Node{Key: "settings", Kind: tree.Map, Children: []tree.Node{
		{Key: "gardener_minor", Kind: tree.Int, Text: strconv.Itoa(s.GardenerMinor)},
		{Key: "kubernetes_minor", Kind: tree.Int, Text: strconv.Itoa(s.KubernetesMinor)},
		{Key: "profile", Kind: tree.String, Text: s.Profile},
	}}
}

// withoutNulls drops null entries, which to the API server are missing ones. It copies only what it changes.
func withoutNulls(node tree.Node) (_ tree.Node, changed bool) {
	children := node.Children
	for i := range children {
		dropped := node.Kind == tree.Map && children[i].Kind == tree.Null
		if !changed && !dropped && len(children[i].Children) == 0 {
			continue
		}
		child, childChanged := children[i], false
		if len(child.Children) > 0 {
			child, childChanged = withoutNulls(child)
		}
		if !changed && (dropped || childChanged) {
			node.Children, changed = slices.Clone(children[:i]), true
		}
		if changed && !dropped {
			node.Children = append(node.Children, child)
		}
	}
	return node, changed
}

func (o *Object) podFacts() *podFacts {
	p := o.pod
	namespace := o.namespaceObject()
	facts := &podFacts{
		Path: steps(p.path), Partial: p.partial, LongRunning: p.longRunning, Account: p.account,
		Enforce: namespace.labels[enforceLabel],
	}
	if p.partial {
		return facts
	}
	if accounts := o.find("ServiceAccount", p.account); len(accounts) > 0 {
		facts.AccountAutomount = accounts[0].automount
	}
	for _, l := range o.distinct(p.networkPolicies) {
		policy := policyFacts{Name: l.id.Name, OpenEgress: l.openEgress}
		requirements, _ := l.selection.selector.Requirements()
		for i := range requirements {
			policy.Labels = append(policy.Labels, requirements[i].Key())
		}
		facts.NetworkPolicies = append(facts.NetworkPolicies, policy)
	}
	for _, l := range o.distinct(p.services) {
		if !l.near || l.service.ignoresReadiness {
			continue
		}
		for _, port := range l.service.ports {
			target := port.TargetPort
			if target.StrVal == "" && target.IntVal == 0 {
				target = intstr.FromInt32(port.Port)
			}
			facts.Traffic = append(facts.Traffic, trafficFacts{Service: l.id.Name, Port: target})
		}
	}
	for _, visible := range o.visibleNamespaces() {
		for _, limitRange := range o.scope.limitRanges[visible] {
			for _, name := range limitRange.nearest(o)[0].defaultRequests {
				if !slices.Contains(facts.DefaultRequests, name) {
					facts.DefaultRequests = append(facts.DefaultRequests, name)
				}
			}
		}
	}
	facts.SingleWriterClaims = o.singleWriterClaims()
	seen := map[string]bool{}
	for _, used := range p.references {
		if !o.all(used.Kind, used.Name, func(other *Object) bool { return other.collectable && other.namespace == o.namespace }) {
			continue
		}
		if key := workload.ReferenceKey(used.Kind, used.Name); !seen[key] {
			seen[key] = true
			path := append(p.path.Child("spec"), tree.ParsePath(used.Path.String())...)
			facts.Collectable = append(facts.Collectable, referenceFacts{used.Kind, used.Name, key, steps(path)})
		}
	}
	return facts
}

func (o *Object) singleWriterClaims() []string {
	return slices.DeleteFunc(slices.Clone(o.pod.claims), func(claim string) bool {
		return !o.all("PersistentVolumeClaim", claim, func(other *Object) bool { return other.singleWriter })
	})
}

// selectionFacts calls a selector dangling only in a scope with workloads, since they may be checked apart.
func (o *Object) selectionFacts() selectionFacts {
	s := o.selection
	isDangling := len(s.links) == 0 && !s.unknown && !s.open && o.scope.hasWorkloads
	return selectionFacts{Dangling: isDangling, NearMiss: s.nearMiss}
}

// serviceFacts lists the port names only when all the containers behind the Service are known.
func (o *Object) serviceFacts() *serviceFacts {
	facts := &serviceFacts{selectionFacts: o.selectionFacts()}
	names, certain := map[corev1.Protocol][]string{}, false
	for _, l := range o.selection.links {
		if !l.near {
			continue
		}
		namespace := l.namespaceObject()
		if l.pod.operated || l.pod.injected || asksForSidecar(namespace.labels) || asksForSidecar(namespace.annotations) {
			return facts
		}
		certain = certain || l.certain
		for _, port := range l.pod.namedPorts {
			names[port.protocol] = append(names[port.protocol], port.name)
		}
	}
	if certain && !o.selection.open {
		facts.PortNames = &names
	}
	return facts
}

func (o *Object) autoscalerFacts() *autoscalerFacts {
	a := o.autoscaler
	facts := &autoscalerFacts{}
	if !o.doubts.count {
		facts.Floor, facts.Ceiling = &a.floor, &a.ceiling
	}
	if len(a.targets) == 0 && a.name != "" && !o.doubts.selector && o.scope.hasWorkloads {
		facts.Dangling, facts.NearMiss = true, o.missedTarget()
	}
	for _, target := range a.targets {
		if target.scale != nil && target.scale.owner == o {
			webhook, runs := target.Webhook()
			facts.Target = &targetFacts{Name: target.String(), Webhook: runs, GardenerReplicas: target.gardenerReplicas(webhook)}
			if floor, _ := target.scale.bounds(); !o.doubts.count {
				facts.Target.Floor = &floor
			}
			facts.Target.SingleWriter = len(target.singleWriterClaims()) > 0
			break
		}
	}
	return facts
}
