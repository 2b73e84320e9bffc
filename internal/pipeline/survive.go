package pipeline

import (
	"cmp"
	"context"
	"slices"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/account"
	"github.com/trellis/trellis/internal/relate"
)

// Survive works out what each workload survives. The report has no findings of policies or of CRDs.
func (c *Checker) Survive(
	ctx context.Context, request Request, nodesPerZone int,
) (*account.Report, *result.Survival, error) {
	r := c.start(ctx, request)
	defer r.fail(nil)
	r.onlyValidates = true
	inputs, err := r.load()
	if err != nil {
		return nil, nil, err
	}
	links := r.link(inputs)
	judged := parallel.Map(r.ctx, workloadsOf(inputs, links), func(w workload, _ parallel.Share) verdicts {
		return w.judge(nodesPerZone)
	})
	ledger := r.finish(inputs, links, make([]joint, len(inputs.scopes)))
	ledger.Partial = true
	assumed := result.Topology{Zones: relate.DefaultZones(), NodesPerZone: nodesPerZone, ZonesFrom: "default"}
	if zones := c.Settings.Options(c.Catalogue).HA.Zones; len(zones) > 0 {
		assumed.Zones, assumed.ZonesFrom = zones, "settings"
	}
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
}

func workloadsOf(inputs *loaded, links linked) (all []workload) {
	for number, s := range inputs.scopes {
		scaled := map[*relate.Summary]workload{}
		for doc := range s.documents() {
			for i, o := range doc.objects {
				if o.summary == nil || o.summary.StandsAlone() || !doc.shelf.canOpen() {
					continue
				}
				w := workload{doc, i, s.cluster, links.graphs[number], scaled}
				if o.verdict().Custom {
					scaled[o.summary] = w
				}
				isComponent := doc.unit.Rendering != nil && doc.unit.Rendering.IsComponent
				if o.summary.IsScaled() && !doc.unit.Context && !doc.unit.source.Standing.Unused && !isComponent {
					all = append(all, w)
				}
			}
		}
	}
	return all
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
	placer := w.doc.unit.placer
	located := placer.Where(opened, w.index)
	located.Cluster = w.cluster
	if exposure.Unjudged != "" {
		return verdicts{unjudged: &result.Unjudged{Located: located, Why: exposure.Unjudged, IsAsleep: exposure.IsAsleep}}
	}
	judged := exposure.Judge()
	judged.Located, judged.Topology = located, &exposure.Topology
	judged.Topology.Zones = slices.Clone(judged.Topology.Zones)
	for i := range judged.Topology.Zones {
		placer.Hide(&judged.Topology.Zones[i])
	}
	s := &judged.Scenarios
	for _, outcome := range [...]*result.Outcome{&s.Node, &s.Zone, &s.Drain, &s.Rollout} {
		placer.Hide(&outcome.Why, &outcome.Help)
	}
	placer.Hide(&judged.PendingWhy)
	return verdicts{Workload: judged}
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
