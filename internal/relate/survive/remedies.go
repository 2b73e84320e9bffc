package survive

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/trellis/trellis/check/result"
)

// scenario is one thing that can happen, and the changes that may help against it. Those that come first are preferred.
type scenario struct {
	outcome  func(Workload) result.Outcome
	remedies []remedy
}

// remedy returns the changed workload and how to say that, or no text if it does not apply.
type remedy func(Workload) (Workload, string)

var (
	nodeLoss = scenario{
		func(w Workload) result.Outcome { return w.loss(Node) },
		[]remedy{spreading(Node), tellingRevisions, mixingRevisions, untying, unpinning, loosening, addingZone},
	}
	zoneLoss = scenario{
		func(w Workload) result.Outcome { return w.loss(Zone) },
		[]remedy{spreading(Zone), tellingRevisions, mixingRevisions, untying, unpinning, loosening, addingZone},
	}
	drain = scenario{
		Workload.drain,
		[]remedy{budgeting, honouringTaints, spreading(Node), tellingRevisions, untying, unpinning, loosening, softening},
	}
	rollout = scenario{
		Workload.rollout,
		[]remedy{stoppingOne, surging, untying, tellingRevisions, mixingRevisions, loosening, unpinning, softening},
	}
)

// mostAdded is how many more replicas are tried.
const mostAdded = 6

// advised tries the sets of remedies from the smallest up, and takes the first with which all replicas run and survive.
// More replicas count as one remedy.
func (w Workload) advised(s scenario) result.Outcome {
	outcome := s.outcome(w)
	if outcome.Verdict == result.Survives {
		return outcome
	}
	remedies := slices.DeleteFunc(slices.Clone(s.remedies), func(r remedy) bool {
		_, text := r(w)
		return text == ""
	})
	withReplicas := uint(1) << len(remedies)
	for size := 1; size <= len(remedies)+1 && outcome.Help == ""; size++ {
		for set := uint(1); set < 2*withReplicas && outcome.Help == ""; set++ {
			if bits.OnesCount(set) == size {
				outcome.Help = w.trying(s, remedies, set)
			}
		}
	}
	if outcome.Help == "" {
		outcome.Help = "give the cluster more nodes or zones"
	}
	return outcome
}

// trying returns the text of a set of remedies if they are enough.
func (w Workload) trying(s scenario, remedies []remedy, set uint) string {
	var texts []string
	for i, apply := range remedies {
		if set&(1<<i) != 0 {
			var text string
			w, text = apply(w)
			texts = append(texts, text)
		}
	}
	isEnough := func() bool { return w.Running() == w.Replicas && s.outcome(w).Verdict == result.Survives }
	if set&(1<<len(remedies)) == 0 {
		if !isEnough() {
			return ""
		}
		return strings.Join(texts, ", and ")
	}
	for range mostAdded {
		if w.Replicas++; isEnough() {
			more := fmt.Sprintf("run %d replicas", w.Replicas)
			if len(texts) == 0 && w.Replicas > w.NodesPerZone && w.spreadOver(Zone) == nil && len(w.Apart) > 0 &&
				widest(w.Apart).Domain == Node {
				more += ", more than the " + counted(w.NodesPerZone, "node") + " that a zone is taken to have"
			}
			return strings.Join(slices.Insert(texts, 0, more), ", and ")
		}
	}
	return ""
}

func spreading(domain Domain) remedy {
	key := map[Domain]string{Node: "kubernetes.io/hostname", Zone: "topology.kubernetes.io/zone"}[domain]
	return func(w Workload) (Workload, string) {
		text := "add a topologySpreadConstraint on " + key + " with maxSkew 1 and DoNotSchedule"
		switch present := w.spreadOver(domain); {
		case present == nil:
		case present.Others > 0:
			text = "have the spread on " + key + " select only its own pods, with maxSkew 1"
		case present.MaxSkew > 1:
			text = "set maxSkew 1 in the spread on " + key
		default:
			return w, ""
		}
		w.Spreads = slices.DeleteFunc(slices.Clone(w.Spreads), func(s Spread) bool { return s.Domain == domain })
		w.Spreads = append(w.Spreads, Spread{Domain: domain, MaxSkew: 1})
		return w, text
	}
}

// tellingRevisions also goes for a spread that an earlier remedy has added.
func tellingRevisions(w Workload) (Workload, string) {
	if !w.overlapsRevisions(w.Replicas) {
		return w, ""
	}
	w.Spreads = changed(w.Spreads, func(s *Spread) { s.PerRevision = true })
	return w, fmt.Sprintf("set matchLabelKeys: [%s] in each spread", w.Update.RevisionLabel)
}

func mixingRevisions(w Workload) (Workload, string) {
	if !slices.ContainsFunc(w.Spreads, func(s Spread) bool { return s.PerRevision }) {
		return w, ""
	}
	w.Spreads = changed(w.Spreads, func(s *Spread) { s.PerRevision = false })
	return w, fmt.Sprintf("drop %s from the matchLabelKeys of its spread", w.Update.RevisionLabel)
}

func changed(spreads []Spread, change func(*Spread)) []Spread {
	spreads = slices.Clone(spreads)
	for i := range spreads {
		change(&spreads[i])
	}
	return spreads
}

func untying(w Workload) (Workload, string) {
	var texts []string
	isVolume := func(c Constraint) bool { return c.IsVolume }
	for _, tie := range w.Together {
		texts = append(texts, tie.Remedy)
	}
	for _, apart := range w.Apart {
		if apart.IsVolume {
			texts = append(texts, apart.Remedy)
		}
	}
	w.Together, w.Apart = nil, slices.DeleteFunc(slices.Clone(w.Apart), isVolume)
	return w, strings.Join(slices.Compact(texts), ", and ")
}

func unpinning(w Workload) (Workload, string) {
	if w.NamedNodes == 0 && w.allowedZones() == len(w.Zones) {
		return w, ""
	}
	text := "let its node selector and affinity allow every zone"
	if w.NamedNodes > 0 {
		text = "do not keep it to nodes by name"
	}
	w.NamedNodes, w.Zones = 0, slices.Repeat([]bool{true}, len(w.Zones))
	return w, text
}

func addingZone(w Workload) (Workload, string) {
	if len(w.Zones) > 1 {
		return w, ""
	}
	w.Zones = append(slices.Clip(w.Zones), true)
	return w, "give the cluster a second zone"
}

// loosening lifts what sets a limit to the number of pods, and keeps them as far apart as it can.
func loosening(w Workload) (Workload, string) {
	var texts []string
	c := newCluster(w)
	w.Spreads = slices.Clone(w.Spreads)
	for i, spread := range w.Spreads {
		if len(c.countsOf(spread.Domain)) < spread.MinDomains {
			w.Spreads[i].MinDomains = 0
			texts = append(texts, "drop minDomains from its spread")
		}
		if c.hasEmptyDomain(spread) {
			w.Spreads[i].IgnoresAffinity = false
			texts = append(texts, "set nodeAffinityPolicy: Honor in its spread")
		}
	}
	for _, apart := range w.Apart {
		if !apart.IsVolume {
			w.Spreads = append(w.Spreads, Spread{Domain: apart.Domain, MaxSkew: 1})
			texts = append(texts, apart.Remedy)
		}
	}
	w.Apart = slices.DeleteFunc(slices.Clone(w.Apart), func(c Constraint) bool { return !c.IsVolume })
	return w, strings.Join(slices.Compact(texts), ", and ")
}

// softening leaves one of two spreads that can clash.
func softening(w Workload) (Workload, string) {
	if !w.MayJam() {
		return w, ""
	}
	w.Spreads = slices.DeleteFunc(slices.Clone(w.Spreads), isOverNodes)
	return w, "set whenUnsatisfiable: ScheduleAnyway in the spread on kubernetes.io/hostname"
}

func honouringTaints(w Workload) (Workload, string) {
	if !slices.ContainsFunc(w.Spreads, func(s Spread) bool { return !s.HonoursTaints }) {
		return w, ""
	}
	w.Spreads = changed(w.Spreads, func(s *Spread) { s.HonoursTaints = true })
	return w, "set nodeTaintsPolicy: Honor in its spread"
}

func budgeting(w Workload) (Workload, string) {
	text := "add a PodDisruptionBudget with maxUnavailable: 1"
	switch {
	case w.Budget == nil:
	case w.Budget.Blocked != "" || w.Budget.IsShared:
		text = "have one budget with maxUnavailable: 1 select its pods, and no others"
	default:
		text = "use maxUnavailable: 1 in " + w.Budget.Name
	}
	w.Budget = &Budget{Evictions: func(int) int { return 1 }}
	return w, text
}

func stoppingOne(w Workload) (Workload, string) {
	w.Update = w.Update.within(1, 0)
	return w, "use a rolling update with maxUnavailable: 1"
}

func surging(w Workload) (Workload, string) {
	if !w.Update.CanSurge {
		return w, ""
	}
	w.Update = w.Update.within(0, 1)
	return w, "use a rolling update with maxUnavailable: 0 and maxSurge: 1"
}

// within returns a rolling update with these bounds.
func (u Update) within(unavailable, surge int) Update {
	u.Bounds, u.IsRecreate, u.IsBlueGreen = func(int) (int, int) { return unavailable, surge }, false, false
	return u
}
