package relate

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/relate/quota"
)

// admission is how an object's pods and claims fare with the LimitRanges and the quotas of its namespace.
type admission struct {
	*node
	ranges, quotas []limiterLink
	// admitted is nil for a claim, and for a pod with unknown values.
	admitted *quota.Admitted
	// defaultsAreSettled says that no other LimitRange than the linked ones can fill in a value, and that those do.
	defaultsAreSettled bool

	breaches  []breachFacts
	omissions []omissionFacts
	// demands is empty if something is refused, since that is the one cause to mend.
	demands []demand
}

// demand is what an object takes of one quota.
type demand struct {
	link limiterLink
	// perPod is what each pod takes with its claims, and floor what the least number of them take.
	perPod, floor corev1.ResourceList
	pods          int32
	// isLasting says that the floor is taken for good, and so adds to what others take.
	isLasting, isCertain bool
}

func (d demand) excesses() []quota.Excess {
	return d.link.resources.quota.Excesses(d.floor)
}

func (n *node) admit() admission {
	a := admission{node: n}
	if len(n.graph.limits.limiters) == 0 || n.isScaledToZero() {
		return a
	}
	a.ranges = n.limiters(limitRangeKind)
	a.quotas = n.limiters(quotaKind)
	if len(a.ranges)+len(a.quotas) == 0 {
		return a
	}
	ranges := make([]*quota.Range, len(a.ranges))
	a.defaultsAreSettled = !n.graph.limits.isPartial && !n.graph.limits.unknownRanges.mayHold(n.Summary)
	for i, link := range a.ranges {
		ranges[i] = link.resources.limitRange
		isCopy := slices.ContainsFunc(a.ranges[:i], func(other limiterLink) bool { return other.name == link.name })
		a.defaultsAreSettled = a.defaultsAreSettled && link.isSure && !link.place.Unfinished && !isCopy
	}
	if pod := n.podResources(); pod != "" {
		a.admitted = pod.Admit(ranges, n.doubtfulResources())
		a.addPodBreaches(ranges)
	}
	for _, claim := range a.newClaims() {
		for _, breach := range claim.Breaches(ranges) {
			a.addBreach(breach, "claim", claim.path, true)
		}
	}
	for _, link := range a.quotas {
		a.addDemand(link)
	}
	if len(a.breaches)+len(a.omissions) > 0 {
		a.demands = nil
	}
	return a
}

// isScaledToZero reports whether the workload is switched off. One that an autoscaler wakes is not.
func (n *node) isScaledToZero() bool {
	if n.scale != nil {
		return !n.boundsAreUnknown() && n.replicaBounds().ceiling == 0
	}
	return n.traits.Count() == kinds.Replicated && n.pod.count == 0 && !n.unknown.count
}

// newClaims leaves out the templates whose claims are written out, since a StatefulSet takes those that it finds.
func (a *admission) newClaims() []claimSummary {
	return slices.DeleteFunc(slices.Clone(a.resources.claims), func(claim claimSummary) bool {
		// The nearest is always the one that the template stands for.
		isWritten := func(found *node) bool { return !found.isProduct() }
		return claim.first != "" && slices.ContainsFunc(a.visibleNamespaces(), func(namespace string) bool {
			return slices.ContainsFunc(a.graph.names.lookup(claimKind, namespace, claim.first), isWritten)
		})
	})
}

func (a *admission) podPath() tree.Path {
	return a.traits.Pods.Template.Child("spec")
}

func (a *admission) addPodBreaches(ranges []*quota.Range) {
	for _, breach := range a.admitted.Breaches(ranges) {
		isCertain := !a.isResized() && (breach.Written || a.defaultsAreSettled)
		if breach.Container != "" {
			a.addBreach(breach, "container", a.podPath(), isCertain)
			continue
		}
		// One more container can mend any sum but one that is too large.
		mayBeMended := breach.Reason != quota.Max && a.mayGetSidecar()
		a.addBreach(breach, "pod", a.podPath(), isCertain && !mayBeMended)
	}
}

func (a *admission) addBreach(breach quota.Breach, of string, spec tree.Path, isCertain bool) {
	breach.Path = slices.Concat(spec, breach.Path)
	for _, link := range a.ranges {
		isCertain = isCertain && (link.name != breach.Range || a.surelyHolds(link))
	}
	a.breaches = append(a.breaches, breachFacts{Breach: breach, Of: of, Certain: isCertain})
}

func (a *admission) surelyHolds(link limiterLink) bool {
	return link.isSure && !link.place.Unfinished && !a.place.Unfinished && !a.resources.isSuspended
}

func (a *admission) addDemand(link limiterLink) {
	d := demand{link: link, perPod: corev1.ResourceList{}, floor: corev1.ResourceList{}, isCertain: a.surelyHolds(link)}
	d.pods, d.isLasting = a.leastPods(link.node)
	limits := link.resources.quota
	if a.admitted != nil {
		if counts, isSure := limits.Counts(a.admitted, a.defaultsAreSettled); counts {
			d.isCertain = d.isCertain && isSure && !a.isResized()
			a.addOmissions(link, d.isCertain && a.defaultsAreSettled)
			d.isCertain = d.isCertain && (a.defaultsAreSettled || !a.admitted.TookDefaults())
			d.perPod = a.admitted.Usage()
		}
	}
	if limits.CountsClaims() {
		for _, claim := range a.newClaims() {
			quota.Add(d.perPod, claim.Usage(), 1)
		}
	}
	if len(d.perPod) > 0 {
		quota.Add(d.floor, d.perPod, d.pods)
		a.demands = append(a.demands, d)
	}
}

// addOmissions names a container for the first quota that finds fault with it, unless a later one is more certain.
func (a *admission) addOmissions(link limiterLink, isCertain bool) {
	omissions := link.resources.quota.Omissions(a.admitted)
	if len(omissions) == 0 || len(a.omissions) > 0 && (a.omissions[0].Certain || !isCertain) {
		return
	}
	a.omissions = nil
	for _, omission := range omissions {
		omission.Path = slices.Concat(a.podPath(), omission.Path)
		a.omissions = append(a.omissions, omissionFacts{Omission: omission, Quota: link.name, Certain: isCertain})
	}
}

// leastPods returns how many pods must fit into a quota at once, and whether they stay. It is 1 for a claim.
// Where the number is not known, as with a DaemonSet, or the pods come and go, one must fit when it is alone.
func (a *admission) leastPods(of *node) (pods int32, isLasting bool) {
	switch {
	case a.pod == nil:
		return 1, a.hook == ""
	case a.scale == nil:
		pods = a.pod.count
		isLasting = a.pod.hasCount && !a.unknown.count
	case !a.boundsAreUnknown() && a.hasSureFloor(of):
		pods = a.replicaBounds().floor
		isLasting = true
	}
	if !isLasting || pods < 1 {
		return 1, false
	}
	return pods, a.hook == "" && !a.resources.isOwned
}

// hasSureFloor reports whether the workload's autoscaler, if it has one, is deployed with the quota.
func (a *admission) hasSureFloor(of *node) bool {
	by := a.scaledBy
	if by == nil {
		return true
	}
	environments := a.graph.limits.environments
	return by.surelyScales(a.node) && environments.together(by, of) && environments.together(by, a.node)
}
