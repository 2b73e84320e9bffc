package pipeline

import (
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/relate/definitions"
	"github.com/trellis/trellis/internal/validate"
)

// wishOf returns the CRDs that the checked objects and charts can use. With elsewhere, it leaves out the kinds that
// the object's own scope defines, since no other copy would count.
func wishOf(scopes []*scope, elsewhere bool) (wish definitions.Wish) {
	wanted := map[validate.GroupKind]bool{}
	for _, s := range scopes {
		own := map[validate.GroupKind]bool{}
		for _, o := range s.objects() {
			if crd := o.verdict().Definition; crd != nil && elsewhere {
				own[crd.GroupKind] = true
			}
		}
		for doc, o := range s.objects() {
			if o.verdict().Custom && !doc.unit.Context && !own[o.details.kind] {
				wanted[o.details.kind] = true
			}
		}
		for _, u := range s.rendered() {
			wish.Groups = append(wish.Groups, u.Rendering.AsksFor...)
		}
	}
	slices.Sort(wish.Groups)
	return definitions.Wish{Kinds: slices.Collect(maps.Keys(wanted)), Groups: slices.Compact(wish.Groups)}
}

// definersAround renders those overlays and charts of the context whose files may hold a CRD that the run can use.
func (r *run) definersAround(scopes []*scope, around []load.Around) []*scope {
	if len(around) == 0 {
		return nil
	}
	return r.definersOf(wishOf(scopes, true), around)
}

func (r *run) definersOf(wish definitions.Wish, around []load.Around) []*scope {
	if wish.IsEmpty() {
		return nil
	}
	answers := map[string]bool{}
	mayDefine := func(path string) bool {
		if _, known := answers[path]; !known {
			answers[path] = r.holdsText(path, wish.Wants)
		}
		return answers[path]
	}
	var sources []load.Source
	for _, other := range around {
		// Only rendering tells what a fetched source holds.
		if r.Remote != nil && other.MayFetch() || slices.ContainsFunc(other.Origins(), mayDefine) {
			sources = append(sources, other.Renderings()...)
		}
	}
	for i := range sources {
		sources[i].Context = true
	}
	return r.loadScopes(sources, nil, func(int, int) {})[1:]
}

// holdsText reports whether a file, or one in a chart's folder, is wanted. A packed chart may be.
func (r *run) holdsText(path string, wanted func(text []byte) bool) bool {
	if r.Files.IsFile(path) {
		text, _ := r.Files.ReadFile(path) // What cannot be read defines nothing.
		return strings.HasSuffix(path, ".tgz") || wanted(text)
	}
	entries, _ := r.Files.ReadDir(path)
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		inner := filepath.Join(path, entry.Name())
		return entry.Name() != ".git" && (entry.IsDir() || r.Files.IsFile(inner)) && r.holdsText(inner, wanted)
	})
}

// showDefinitionsToCharts renders again the charts that ask the cluster for an API whose CRD has turned up.
func (r *run) showDefinitionsToCharts(scopes []*scope) {
	served := sync.OnceValue(func() map[string][]string { return servedAPIs(scopes) })
	type position struct{ scope, unit int }
	var stale []position
	var sources []load.Source
	for number, s := range scopes {
		for i, u := range s.units {
			if u.Rendering == nil {
				continue
			}
			source := u.source
			for _, group := range u.Rendering.AsksFor {
				source.APIs = append(source.APIs, served()[group]...)
			}
			if len(source.APIs) > 0 {
				slices.Sort(source.APIs)
				source.APIs = slices.Compact(source.APIs)
				stale = append(stale, position{number, i})
				sources = append(sources, source)
			}
		}
	}
	for i, u := range r.loadAll(sources, func(int, int) {}) {
		s := scopes[stale[i].scope]
		s.units[stale[i].unit] = u
		s.bundles = r.withBundles(s.units).bundles
	}
}

// servedAPIs lists, by group, what the CRDs add to a cluster's APIs.
func servedAPIs(scopes []*scope) map[string][]string {
	served := map[string][]string{}
	for _, s := range scopes {
		for _, o := range s.objects() {
			crd := o.verdict().Definition
			if crd == nil {
				continue
			}
			for _, version := range crd.Versions() {
				api := crd.Group + "/" + version
				served[crd.Group] = append(served[crd.Group], api, api+"/"+crd.Kind)
			}
		}
	}
	return served
}
