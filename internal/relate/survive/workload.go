// Package survive works out the worst placement of a workload's pods, and from that what the workload survives.
// It knows numbers and constraints, and nothing of manifests.
package survive

import "slices"

// Domain is what pods can share.
type Domain uint8

// The domains.
const (
	Anywhere Domain = iota
	Zone
	Node
)

// String names it for a message.
func (d Domain) String() string {
	return [...]string{"cluster", "zone", "node"}[d]
}

// Workload is all that decides the verdicts.
type Workload struct {
	Replicas int
	// MaySleep says that its autoscaler can also stop all pods. Replicas is then the least while it is awake.
	MaySleep bool
	// Zones has an entry for each of the cluster's, which says whether the pods may run there.
	Zones        []bool
	NodesPerZone int
	// NamedNodes, if not zero, is the number of nodes to which the pods are kept by their names.
	NamedNodes int
	Spreads    []Spread
	// Apart are the constraints that allow one pod to a domain, and Together those that keep all in one.
	Apart, Together []Constraint
	// Sticks is the domain to which its own volume ties each pod once that has started.
	Sticks Domain
	// Budget is nil without one.
	Budget *Budget
	Update Update
}

// Spread is a hard topology spread constraint that counts the workload's own pods.
type Spread struct {
	Domain              Domain
	MaxSkew, MinDomains int
	// IgnoresAffinity says that it also counts the domains where the pods may not run, and HonoursTaints that it does not
	// count a cordoned node.
	IgnoresAffinity, HonoursTaints bool
	// PerRevision says that it counts only the pods of one revision.
	PerRevision bool
	// Others is the number of other workloads' pods that it counts too.
	Others int
}

// Constraint is a hard one that is no spread.
type Constraint struct {
	Domain Domain
	// Cause names it for a message, and Remedy says how to lift it.
	Cause, Remedy string
	PerRevision   bool
	// FollowsOther says that it ties the pods to one of another workload, which a drain moves too.
	FollowsOther bool
	// IsVolume says that the scheduler does not know of it: a pod is placed, and then cannot start.
	IsVolume bool
}

// Budget is what stands between a drain and the pods.
type Budget struct {
	// Name is for a message.
	Name string
	// Evictions returns how many are allowed while all pods are healthy, at a number of the workload's replicas.
	Evictions func(replicas int) int
	// Blocked, if set, says why it allows none at any number.
	Blocked string
	// IsShared says that it selects other pods too, and OthersPending counts those of them that cannot run.
	IsShared      bool
	OthersPending int
}

// Update is how the pods are replaced.
type Update struct {
	// Bounds returns how many pods may stop, and how many may be added, at a number of replicas. It is nil if an update
	// replaces none by itself.
	Bounds func(replicas int) (unavailable, surge int)
	// CanSurge is false for a kind that stops a pod before it starts its successor, whatever its strategy.
	CanSurge bool
	// IsRecreate says that all pods stop first, and IsBlueGreen that all new ones start first.
	IsRecreate, IsBlueGreen bool
	// Kept is the number of pods below a partition, which are not replaced.
	Kept int
	// IsParallel is for a kind that cannot surge. It says that it stops a pod even while another cannot run.
	IsParallel bool
	// RevisionLabel is the one that tells the pods of one revision from those of another.
	RevisionLabel string
}

// overlap returns how many old pods the scheduler may still count when it places the last new one: the surge, and those
// that are late to go. A Deployment asks for new pods as soon as it has asked for fewer old ones, and does not wait for
// those to be deleted. It waits before it asks again, so only the pods of one such step can be late.
func (w Workload) overlap() (surge, late int) {
	if w.Update.Bounds == nil || !w.Update.CanSurge {
		return 0, 0
	}
	unavailable, surge := w.Update.Bounds(w.Replicas)
	surge = min(surge, w.Replicas)
	return surge, min(surge+unavailable, w.Replicas-surge)
}

func (w Workload) allowedZones() (count int) {
	for _, isAllowed := range w.Zones {
		if isAllowed {
			count++
		}
	}
	return count
}

// narrowest returns the constraint on the smallest domain, or nil.
func narrowest(constraints []Constraint) *Constraint {
	for _, domain := range []Domain{Node, Zone} {
		if at := slices.IndexFunc(constraints, func(c Constraint) bool { return c.Domain == domain }); at >= 0 {
			return &constraints[at]
		}
	}
	return nil
}

// widest returns the constraint on the largest domain, or nil.
func widest(constraints []Constraint) *Constraint {
	if len(constraints) == 0 {
		return nil
	}
	return new(slices.MinFunc(constraints, func(a, b Constraint) int { return int(a.Domain) - int(b.Domain) }))
}
