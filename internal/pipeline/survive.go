package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/account"
	"github.com/trellis/trellis/internal/output/redact"
	"github.com/trellis/trellis/internal/relate"
)

const (
	mostZones = 32
	// mostChoices bounds a workload's replicas times the nodes, since each pod is tried on each node.
	mostChoices = 1_500_000
	// mostChoicesWithTwoSpreads is lower, since many placements are then tried.
	mostChoicesWithTwoSpreads = 100_000
)

// Survive works out what each workload survives. The report has no findings of policies or of CRDs, and lists as
// unchecked only what may hide a workload or bear on one.
func (c *Checker) Survive(
	ctx context.Context, request Request, nodesPerZone int,
) (*account.Report, *result.Survival, error) {
	assumed := result.Topology{Zones: relate.DefaultZones(), NodesPerZone: nodesPerZone, ZonesFrom: "default"}
	if zones := c.Settings.Options(c.Catalogue).HA.Zones; len(zones) > 0 {
		assumed.Zones, assumed.ZonesFrom = zones, "settings"
	}
	if len(assumed.Zones) > mostZones {
		return nil, nil, fmt.Errorf("there are %d zones, and the limit is %d", len(assumed.Zones), mostZones)
	}
	r := c.start(ctx, request)
	defer r.fail(nil)
	r.onlyValidates = true
	inputs, err := r.load()
	if err != nil {
		return nil, nil, err
	}
	links := r.link(inputs)
	// Finishing empties the shelves.
	workloads := workloadsOf(inputs, links)
	passedOver := passedOverIn(inputs.scopes, workloads)
	judged := parallel.Map(r.ctx, workloads, func(w workload, _ parallel.Share) verdicts {
		return w.judge(nodesPerZone)
	})
	ledger := r.finish(inputs, links, make([]joint, len(inputs.scopes)))
	ledger.Partial = true
	ledger.Unchecked = append(hidingWorkloads(ledger.Unchecked, inputs.scopes), passedOver...)
	return account.Settle(ledger), survivalOf(judged, assumed), context.Cause(r.ctx)
}

// workload is an object that is scaled, in its scope.
type workload struct {
	doc     *document
	index   int
	cluster string
	graph   *relate.Graph
	// scaled has the custom resources of the scope that may run its template.
	scaled map[*relate.Summary]workload
	// secrets are those of the whole scope, since a verdict names budgets, claims and zones from other units.
	secrets []string
}

func workloadsOf(inputs *loaded, links linked) (all []workload) {
	for number, s := range inputs.scopes {
		scaled := map[*relate.Summary]workload{}
		secrets := s.givenSecrets()
		for doc := range s.documents() {
			for i, o := range doc.objects {
				if o.summary == nil || o.summary.StandsAlone() || !doc.shelf.canOpen() {
					continue
				}
				w := workload{doc, i, s.cluster, links.graphs[number], scaled, secrets}
				if o.verdict().Custom {
					scaled[o.summary] = w
				}
				if o.summary.IsScaled() && doc.unit.mayRun() {
					all = append(all, w)
				}
			}
		}
	}
	return all
}

// mayRun reports whether the unit's workloads are to be judged. Those of a bundle are.
func (u *unit) mayRun() bool {
	return !u.Context && (u.deploys() || u.Host != nil && !u.source.Standing.Unused)
}

func (s *scope) givenSecrets() (secrets []string) {
	for _, u := range renderedIn([]*scope{s}) {
		secrets = append(secrets, u.Rendering.Secrets...)
	}
	slices.Sort(secrets)
	return slices.Compact(secrets)
}

// verdicts are those of a workload, unless it is unjudged.
type verdicts struct {
	result.Workload
	unjudged *result.Unjudged
}

func (w workload) judge(nodesPerZone int) verdicts {
	opened := w.doc.shelf.open()
	own := w.doc.objects[w.index].summary
	exposure := w.graph.Exposure(own, func(s *relate.Summary) *tree.Node {
		if s == own {
			return opened.Objects[w.index].Root
		}
		if other, isThere := w.scaled[s]; isThere {
			return other.doc.shelf.open().Objects[other.index].Root
		}
		return nil
	}, nodesPerZone)
	located := w.doc.unit.placer.Where(opened, w.index)
	located.Cluster = w.cluster
	if why := cmp.Or(exposure.Unjudged, beyondLimits(exposure)); why != "" {
		redact.GivenInTexts(w.secrets, &why)
		return verdicts{unjudged: &result.Unjudged{Located: located, Why: why, IsAsleep: exposure.IsAsleep}}
	}
	judged := exposure.Judge()
	judged.Located, judged.Topology = located, new(exposure.Topology)
	judged.Topology.Zones = redact.GivenInNames(w.secrets, judged.Topology.Zones)
	s := &judged.Scenarios
	for _, outcome := range [...]*result.Outcome{&s.Node, &s.Zone, &s.Drain, &s.Rollout} {
		redact.GivenInTexts(w.secrets, &outcome.Why, &outcome.Help)
	}
	redact.GivenInTexts(w.secrets, &judged.PendingWhy)
	return verdicts{Workload: judged}
}

// beyondLimits says why placing a workload's pods would take too long, if it would.
func beyondLimits(e relate.Exposure) string {
	most := mostChoices
	if e.MayJam() {
		most = mostChoicesWithTwoSpreads
	}
	switch zones, nodes := len(e.Topology.Zones), len(e.Topology.Zones)*e.Topology.NodesPerZone; {
	case zones > mostZones:
		return fmt.Sprintf("it has %d zones, and the limit is %d", zones, mostZones)
	case e.Replicas*nodes > most:
		return fmt.Sprintf("its %d replicas times %d nodes are over the limit of %d; assume fewer nodes",
			e.Replicas, nodes, most)
	default:
		return ""
	}
}

// survivalOf takes the zones of the Namespaces for those of the run if all workloads have the same.
func survivalOf(judged []verdicts, assumed result.Topology) *result.Survival {
	survival := &result.Survival{Topology: assumed, Workloads: []result.Workload{}}
	for _, one := range judged {
		if one.unjudged != nil {
			survival.Unjudged = append(survival.Unjudged, *one.unjudged)
		} else if one.Topology != nil {
			survival.Workloads = append(survival.Workloads, one.Workload)
		}
	}
	all := survival.Workloads
	differsFrom := func(t result.Topology) func(result.Workload) bool {
		return func(w result.Workload) bool {
			return w.Topology.ZonesFrom != t.ZonesFrom || !slices.Equal(w.Topology.Zones, t.Zones)
		}
	}
	if len(all) > 0 && !slices.ContainsFunc(all, differsFrom(*all[0].Topology)) {
		survival.Topology = *all[0].Topology
	}
	for i := range all {
		if !differsFrom(survival.Topology)(all[i]) {
			all[i].Topology = nil
		}
	}
	slices.SortStableFunc(all, func(a, b result.Workload) int {
		return cmp.Or(harmOf(b)-harmOf(a), cmp.Compare(a.File, b.File), a.Line-b.Line)
	})
	return survival
}

// harmOf lets one worse verdict outweigh any number of lesser ones.
func harmOf(w result.Workload) (harm int) {
	for _, outcome := range w.Scenarios.All() {
		harm += 1 << (3 * outcome.Verdict.Rank())
	}
	return harm
}
