package load

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"sync"

	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/gitops/argo"
	"github.com/trellis/trellis/internal/load/gitops/flux"
	"github.com/trellis/trellis/internal/load/gitops/flux/release"
	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
)

// Cluster is the sources whose objects one cluster gets.
type Cluster struct {
	// Name starts with that of its Landscape.
	Name, Landscape string
	// IsLeftOut is that of its Landscape.
	IsLeftOut bool
	Sources   []Source
}

// Replaced are the sources that would be checked if nothing deployed them.
type Replaced struct {
	// Plain has all plain files if any is replaced, since they bear on each other.
	Apart, Plain []Source
}

// Following says how the objects of Flux and Argo CD are followed.
type Following struct {
	Files    *workspace.Workspace
	TargetOf func(render.Description) render.Target
	// Own and Foreign are those of a [gitops.Repository].
	Own, Foreign []string
	Reuse        render.Reuse
	Memo         *gitops.Memo
	Parsed       *render.Parsed
	Pause        func(inputBytes, outputBytes int)
	// Foresee, if set, is shown the documents of the checked overlays as they are written, while those are built.
	Foresee func(context.Context, []*tree.Node)
}

// Follow gives the inputs their clusters, and takes out what those deploy.
func (f Following) Follow(ctx context.Context, selection Selection, inputs Inputs) Inputs {
	candidates, signs := f.candidatesIn(ctx, inputs)
	sight := inputs.found
	// What deploys a file mostly lies elsewhere in its repository.
	if root := f.unseenRoot(selection, inputs, signs); root != "" {
		wider := selection
		wider.Context = append(slices.Clip(wider.Context), root)
		if all, err := Find(f.Files, wider); err == nil {
			candidates, signs = f.candidatesIn(ctx, all)
			sight = all.found
		}
	}
	if len(signs.Mentions) == 0 {
		return inputs
	}
	var ahead sync.WaitGroup
	defer ahead.Wait()
	untilFollowed, stop := context.WithCancel(ctx)
	defer stop()
	ahead.Go(func() { f.workAhead(untilFollowed, candidates) })
	survey := gitops.Survey{
		Tools: []gitops.Tool{flux.Tool{}, release.Tool{}, argo.Tool{}},
		Files: f.Files, TargetOf: f.TargetOf, Own: f.Own, Foreign: f.Foreign, Sees: sight.Sees, IsChecked: sight.Covers,
		Reuse: f.Reuse, Memo: f.Memo, Parsed: f.Parsed, Pause: f.Pause,
	}
	var all []*gitops.Input
	sources := map[*gitops.Input]Source{}
	for _, c := range candidates {
		all = append(all, c.Input)
		sources[c.Input] = c.source
	}
	landscapes, used := survey.Landscapes(ctx, all)
	reporter := reporter{
		files: f.Files, found: sight, sources: sources,
		isNarrow: len(selection.Context) > 0, hasSeveral: shareNames(landscapes),
	}
	moved := map[string]bool{}
	for _, landscape := range landscapes {
		inputs.Clusters = append(inputs.Clusters, reporter.clustersOf(landscape)...)
		for _, member := range landscape.Members {
			moved[member.Key] = true
		}
	}
	inputs = f.without(inputs, used, moved)
	if slices.ContainsFunc(landscapes, func(l *gitops.Landscape) bool { return l.Substitutes }) {
		for _, sources := range [][]Source{inputs.Apart, inputs.Plain} {
			for i := range sources {
				sources[i].AmongVariables = sources[i].Stream == nil
			}
		}
	}
	return inputs
}

// unseenRoot returns the name of the repository's root, unless the run has walked that or has no need to.
func (f Following) unseenRoot(selection Selection, inputs Inputs, signs gitops.Signs) string {
	at := slices.IndexFunc(selection.Paths, func(path string) bool { return path != Stdin })
	if at < 0 || len(signs.Mentions) == 0 && !signs.HasVariables {
		return ""
	}
	root := f.Files.GitRoot(f.Files.RealPath(selection.Paths[at]))
	if root == "" || inputs.found.Sees(root) {
		return ""
	}
	if name, err := filepath.Rel(f.Files.RealPath("."), root); err == nil && !filepath.IsAbs(selection.Paths[at]) {
		return name
	}
	return root
}

// candidate is an input that may be where a cluster starts.
type candidate struct {
	*gitops.Input
	source Source
	// origins are the real paths of its files, or of its chart's folder.
	origins []string
}

// candidatesIn sorts them by path, so that it does not matter which are checked. The signs are those of them all.
func (f Following) candidatesIn(ctx context.Context, inputs Inputs) (all []candidate, signs gitops.Signs) {
	add := func(source Source, origins func() []string) {
		if source.Stream == nil && isReplaceable(source) {
			input := &gitops.Input{Name: source.Name, Source: source.Renderer}
			c := candidate{Input: input, source: source}
			if origins != nil {
				c.origins = origins()
			}
			all = append(all, c)
		}
	}
	sources := slices.Concat(inputs.Apart, inputs.Plain, inputs.Context)
	all = make([]candidate, 0, len(sources))
	for _, source := range sources {
		add(source, inputs.found.SourcesOf[source.Name])
	}
	for _, other := range inputs.Around {
		for _, source := range other.Renderings() {
			source.Context = true
			add(source, other.Origins)
		}
	}
	var paths []string
	for i := range all {
		if all[i].Source == nil {
			all[i].origins = []string{inputs.found.PathOf[all[i].Name]}
		}
		paths = append(paths, all[i].origins...)
	}
	paths = slices.Compact(slices.Sorted(slices.Values(paths)))
	found := parallel.Map(ctx, paths, func(path string, _ parallel.Share) gitops.Signs {
		return gitops.SignsIn(f.Files, path, f.Memo)
	})
	for _, one := range found {
		signs.Mentions = append(signs.Mentions, one.Mentions...)
		signs.HasVariables = signs.HasVariables || one.HasVariables
	}
	if len(signs.Mentions) == 0 {
		return nil, signs
	}
	for _, c := range all {
		c.Path, c.Key = f.Files.RealPath(c.Name), f.keyOf(c.source)
		for _, path := range c.origins {
			at, _ := slices.BinarySearch(paths, path)
			c.Mentions = append(c.Mentions, found[at].Mentions...)
		}
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(a.Path, b.Path) })
	return all, signs
}

// isReplaceable leaves out the renderings of a chart that have values or a name of their own.
func isReplaceable(source Source) bool {
	if source.Renderer == nil {
		return true
	}
	description := source.Renderer.Describe()
	return len(description.Values) == 0 && description.Release == ""
}

// keyOf returns the real path of the file that makes a source what it is.
func (f Following) keyOf(source Source) string {
	switch {
	case source.Renderer == nil:
		return f.Files.RealPath(source.Name)
	case source.Renderer.Describe().IsChart:
		return f.Files.RealPath(filepath.Join(source.Name, "Chart.yaml"))
	}
	return f.Files.RealPath(kustomization.In(f.Files, source.Name))
}

// without takes out the sources that deployments have used, and those that have moved into a cluster.
func (f Following) without(inputs Inputs, used, moved map[string]bool) Inputs {
	isIn := func(keys map[string]bool, source Source) bool {
		return source.Stream == nil && isReplaceable(source) && keys[f.keyOf(source)]
	}
	isUsed := func(source Source) bool { return isIn(used, source) }
	isGone := func(source Source) bool { return isUsed(source) || isIn(moved, source) }
	if slices.ContainsFunc(inputs.Plain, isUsed) {
		inputs.Replaced.Plain = slices.Clone(inputs.Plain)
	}
	inputs.Replaced.Apart = slices.DeleteFunc(slices.Clone(inputs.Apart), func(s Source) bool { return !isUsed(s) })
	inputs.Apart = slices.DeleteFunc(inputs.Apart, isGone)
	inputs.Plain = slices.DeleteFunc(inputs.Plain, isGone)
	inputs.Context = slices.DeleteFunc(inputs.Context, isGone)
	inputs.Around = slices.DeleteFunc(inputs.Around, func(other Around) bool {
		return !slices.ContainsFunc(other.Renderings(), func(source Source) bool { return !isGone(source) })
	})
	return inputs
}
