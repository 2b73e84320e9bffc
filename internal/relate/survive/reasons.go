package survive

import (
	"fmt"
	"slices"
)

const (
	keptApart = "its partition keeps two revisions running, which its constraints count apart"
	jammed    = "the one over nodes can send it to a zone that the one over zones finds too full"
)

func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}

func allOf(pods int) string {
	switch pods {
	case 1:
		return "its only pod"
	case 2:
		return "both pods"
	default:
		return fmt.Sprintf("all %d pods", pods)
	}
}

// spreadOver returns the constraint with the least skew, or nil.
func (w Workload) spreadOver(domain Domain) (tightest *Spread) {
	for i, spread := range w.Spreads {
		if spread.Domain == domain && (tightest == nil || spread.MaxSkew < tightest.MaxSkew) {
			tightest = &w.Spreads[i]
		}
	}
	return tightest
}

// whyPending names what sets a limit to the number of pods.
func (w Workload) whyPending() string {
	c := newCluster(w)
	if len(c.onNode) == 0 {
		return "its node selector or affinity allows none of the zones"
	}
	together := narrowest(w.Together)
	if apart := widest(w.Apart); apart != nil {
		switch {
		case apart.Domain == Anywhere:
			return apart.Cause + " allows one pod in all"
		case together != nil && together.Domain >= apart.Domain:
			return fmt.Sprintf("%s keeps one pod to a %s, and %s keeps all together",
				apart.Cause, apart.Domain, together.Cause)
		case w.evenly(w.Replicas+1).total == len(c.countsOf(apart.Domain)) || len(w.Spreads) == 0:
			return fmt.Sprintf("%s keeps one pod to a %s, and it may use %s",
				apart.Cause, apart.Domain, counted(w.evenly(w.Replicas+1).total, apart.Domain.String()))
		}
	}
	for _, spread := range w.Spreads {
		switch domains := len(c.countsOf(spread.Domain)); {
		case domains < spread.MinDomains:
			return fmt.Sprintf("its spread wants %s and finds %d, so each may have only %s",
				counted(spread.MinDomains, spread.Domain.String()), domains, counted(spread.MaxSkew, "pod"))
		case c.hasEmptyDomain(spread):
			return fmt.Sprintf("its spread also counts the %ss that it may not use, so each may have only %s",
				spread.Domain, counted(spread.MaxSkew, "pod"))
		}
	}
	if together != nil {
		return fmt.Sprintf("%s keeps all pods in one %s, and its spread does not allow that",
			together.Cause, together.Domain)
	}
	return "its constraints leave no node"
}

// whyApart names what keeps some pod out of the worst domain.
func (w Workload) whyApart(domain Domain, worst *cluster) string {
	most := worst.countsOf(domain)[0]
	apart := widest(w.Apart)
	switch {
	case w.keepsRevisionsApart() && w.crowded(domain, worst.total).countsOf(domain)[0] < most:
		return fmt.Sprintf("%s, so at most %d of %d pods can share a %s", keptApart, most, worst.total, domain)
	case apart != nil && apart.Domain <= domain:
		return fmt.Sprintf("%s keeps one pod to a %s", apart.Cause, apart.Domain)
	case apart != nil && most == worst.perZone:
		return fmt.Sprintf("%s keeps one pod to a node, and a zone has %s", apart.Cause, counted(most, "node"))
	}
	share := fmt.Sprintf("allows at most %d of %d pods in one", most, worst.total)
	why := fmt.Sprintf("its spread over %ss %s", domain, share)
	if w.spreadOver(domain) == nil {
		why = fmt.Sprintf("its spread over %ss %s %s", Zone+Node-domain, share, domain)
	}
	if w.Update = (Update{}); w.crowded(domain, worst.total).countsOf(domain)[0] < most {
		why += ", after a rollout"
	}
	return why
}

// whyTogether names what keeps all pods in one domain.
func (w Workload) whyTogether(domain Domain, running int) string {
	together := narrowest(w.Together)
	switch {
	case w.Replicas == 1 && w.MaySleep:
		return "its autoscaler wakes it with one replica"
	case w.Replicas == 1:
		return "it runs one replica"
	case together != nil && together.Domain >= domain:
		return fmt.Sprintf("%s keeps all pods in one %s", together.Cause, together.Domain)
	case running == 1:
		return "only one of its pods can run: " + w.whyPending()
	case w.NamedNodes == 1:
		return "it is kept to one node by name"
	case len(w.Zones) > 1:
		return "its node selector or affinity allows one zone"
	default:
		return "the cluster has one " + domain.String()
	}
}

// whyMayShare says what fails to keep the pods apart.
func (w Workload) whyMayShare(domain Domain, running int) string {
	switch spread := w.spreadOver(domain); {
	case w.keepsRevisionsApart() && w.crowded(domain, running).countsOf(domain)[0] < running:
		return fmt.Sprintf("%s, so %s may share a %s", keptApart, allOf(running), domain)
	case spread == nil:
		return fmt.Sprintf("nothing keeps %s out of one %s", allOf(running), domain)
	case domain == Zone && w.NamedNodes > 0:
		return "it is kept to nodes by name, which may all be in one zone"
	case spread.Others > 0:
		return fmt.Sprintf("its spread over %ss also counts other pods, so %s may share one", domain, allOf(running))
	case spread.MaxSkew < running:
		return fmt.Sprintf("its spread over %ss also counts the old pods in a rollout, which can leave %s in one",
			domain, allOf(running))
	default:
		return fmt.Sprintf("its spread over %ss has maxSkew %d, so %s may share one", domain, spread.MaxSkew, allOf(running))
	}
}

// whyNotReplaced completes "a pod that".
func (w Workload) whyNotReplaced() string {
	together := narrowest(w.Together)
	countsCordoned := func(s Spread) bool { return !s.HonoursTaints && (s.Domain == Node || w.NodesPerZone == 1) }
	switch {
	case w.Sticks == Node:
		return "its volume ties to the drained node"
	case together != nil && together.Domain == Node:
		return together.Cause + " ties to the drained node"
	case len(newCluster(w).onNode) == 1:
		return "has no other node"
	case w.Sticks == Zone && !slices.ContainsFunc(w.Spreads, countsCordoned):
		return "its volume ties to a zone where no other node can take it"
	case slices.ContainsFunc(w.Spreads, countsCordoned):
		return "its spread lets run nowhere while the drained node counts as emptier"
	default:
		return "its constraints let run on no other node"
	}
}

func (w Workload) whyAllStop() string {
	switch {
	case w.Update.IsRecreate:
		return "its strategy is Recreate, which stops " + allOf(w.Replicas) + " first"
	case w.Replicas == 1:
		return "its only pod stops before its successor starts"
	default:
		return "its maxUnavailable lets " + allOf(w.Replicas) + " stop at once"
	}
}

// whyStalls is for a rollout that starts, with pods that can all run.
func (w Workload) whyStalls() string {
	const start = "its spread can send a new pod only where "
	switch {
	case w.Sticks != Anywhere:
		return start + "its volume is not, if the pods are replaced in an unlucky order"
	case len(w.Apart) > 0:
		return start + widest(w.Apart).Cause + " keeps it out, if the old pods stop in an unlucky order"
	default:
		return start + "another constraint keeps it out, if the old pods stop in an unlucky order"
	}
}
