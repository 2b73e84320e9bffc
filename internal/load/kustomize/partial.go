package kustomize

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
)

const (
	causeMissingObject = "the object that it patches was left out"
	causeMissingPart   = "it cannot be applied without what was left out"
)

// gap is something that was left out.
type gap struct {
	// changes says that it may have changed the objects that the writes from start to end create.
	changes    bool
	start, end int
	// onlyData narrows those to ConfigMaps and Secrets.
	onlyData bool
}

// isUnfinished reports whether a change to the object with this history was left out.
func (p *plan) isUnfinished(history []*write) bool {
	if len(history) == 0 {
		return false
	}
	first := history[0]
	isData := first.action == kustomization.Generator || holdsData(first.node.Get("kind").Str())
	return slices.ContainsFunc(p.gaps, func(g gap) bool {
		return g.changes && g.start <= first.index && first.index < g.end && (isData || !g.onlyData)
	})
}

func holdsData(kind string) bool {
	return kind == "ConfigMap" || kind == "Secret"
}

// changeGap stands for a change to the objects that the folder has so far.
func (p *plan) changeGap(f *folder) gap {
	return gap{changes: true, start: f.firstWrite, end: len(p.writes)}
}

// hasObjectFor reports whether the folder has an object that a patch may mean, with a prefix or a suffix too.
func (p *plan) hasObjectFor(f *folder, patch *tree.Node) bool {
	kind, name := patch.Get("kind").Str(), patch.Get("metadata", "name").Str()
	return slices.ContainsFunc(p.writes[f.firstWrite:], func(w *write) bool {
		if w.action == kustomization.Generator {
			return holdsData(kind) && strings.Contains(name, w.node.Get("name").Str())
		}
		return w.creates() && w.node.Get("kind").Str() == kind && strings.Contains(name, w.node.Get("metadata", "name").Str())
	})
}

// recover omits what Kustomize has failed on, and reports whether another attempt can get further. The failure is
// a problem of its own only if nothing that the folder needs had been left out.
func (p *plan) recover(err error) bool {
	failure := p.explain(err)
	f := failure.folder
	culprits := []*tree.Node{failure.culprit}
	if failure.culprit == nil || p.omitted[failure.culprit] {
		culprits = p.suspects(f)
	}
	for _, culprit := range culprits {
		p.omitted[culprit] = true
	}
	switch {
	case failure.isMalformed || f.gapsEnd == f.firstGap:
		p.report(failure.problem)
	case failure.culprit != nil || len(culprits) == 0:
		p.passOver(failure.at, causeMissingPart)
	default:
		p.passOver(f.start, causeMissingPart)
	}
	for _, inner := range p.visited {
		isLost := p.omitted[inner.entry] || len(culprits) == 0 && inner.parent == p.visited[0]
		if isLost && inner != f && inner.fetched == nil && inner.pluginsOf == nil && !inner.isComponent() {
			p.more = append(p.more, Overlay(inner.name))
		}
	}
	return len(culprits) > 0
}

// suspects returns what to omit for a failure that names no entry: first what depends most on other objects.
func (p *plan) suspects(f *folder) []*tree.Node {
	left := func(in *folder, keep func(kustomization.Entry) bool) (nodes []*tree.Node) {
		for _, entry := range kustomization.EntriesOf(in.source.doc.Root).All {
			if !p.omitted[entry.Node] && keep(entry) {
				nodes = append(nodes, entry.Node)
			}
		}
		return nodes
	}
	under := func(keys ...string) func(kustomization.Entry) bool {
		return func(entry kustomization.Entry) bool { return slices.Contains(keys, entry.Field) }
	}
	// Variables are resolved at the very end, wherever they are declared.
	var variables []*tree.Node
	if f.parent == nil {
		for _, inner := range p.visited {
			variables = append(variables, left(inner, under("vars"))...)
		}
	}
	merges := func(entry kustomization.Entry) bool { return entry.Node.Get("behavior").IsSet() }
	isBasic := under("apiversion", "kind", "resources", "bases")
	notResources := func(entry kustomization.Entry) bool { return !isBasic(entry) }
	for _, nodes := range [][]*tree.Node{
		variables, left(f, under("replacements", "replicas")), left(f, merges),
		left(f, under("patches", "patchesstrategicmerge", "patchesjson6902")), left(f, notResources),
	} {
		if len(nodes) > 0 {
			return nodes
		}
	}
	if f.entry != nil {
		return []*tree.Node{f.entry}
	}
	return nil
}
