package argo

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/apply"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
	"github.com/trellis/trellis/internal/load/render"
)

// application is the [render.Source] of an Application: all its sources together.
type application struct {
	subject
}

// located is one source of an Application, with its files.
type located struct {
	// spec is adopted.
	spec *tree.Node
	from checkout
	// folder is a path in the checkout.
	folder string
}

func (a application) hasRemoteChart() bool {
	return slices.ContainsFunc(sourcesOf(a.Root), func(source *tree.Node) bool { return source.Get("chart").Str() != "" })
}

func (s subject) destinationNamespace() string {
	return s.Root.Get("spec", "destination", "namespace").Str()
}

// Describe implements [render.Source].
func (a application) Describe() render.Description {
	about := render.Description{
		Owner: a.String(), Folder: a.Locate(nil).File, Namespace: a.destinationNamespace(), IsChart: a.hasRemoteChart(),
	}
	about.Applied = apply.Way{Tool: apply.ArgoCD}.WithArgoOptions(a.Root.Get("spec", "syncPolicy", "syncOptions").Texts())
	about.Lifecycle = lifecycleOf(a.Root)
	for _, source := range sourcesOf(a.Root) {
		folder := source.Get("path").Str()
		if a.ownership[source.Get("repoURL").Str()] != gitops.Foreign && folder != "" && a.repository.Has(folder) {
			about.Folder = a.repository.Path(folder)
			about.IsChart = about.IsChart || a.repository.Has(path.Join(folder, chartFile))
			break
		}
	}
	return about
}

// Render implements [render.Source].
func (a application) Render(ctx context.Context, target render.Target) render.Unit {
	r := a.start(target)
	sources := sourcesOf(r.root)
	if len(sources) == 0 {
		r.leaveOut(r.root.Get("spec"), "the Application has no source", "add spec.source or spec.sources")
	}
	for _, source := range sources {
		isOnlyForValues := len(sources) > 1 && source.Get("path").Str() == "" && source.Get("chart").Str() == "" &&
			!strings.HasPrefix(source.Get("repoURL").Str(), ociScheme)
		if !isOnlyForValues {
			r.add(r.renderSource(ctx, source))
		}
	}
	r.placeInNamespace()
	r.addNamespace()
	return r.finish()
}

func (r *rendering) renderSource(ctx context.Context, spec *tree.Node) render.Unit {
	open := r.openFolder
	if spec.Get("chart").Str() != "" {
		open = r.openChart
	}
	source, ok := open(spec)
	if !ok || !r.override(&source) {
		return render.Unit{}
	}
	switch tools := source.tools(); {
	case len(tools) > 1:
		message := "the source has options for " + strings.Join(tools, " and ") + ", and Argo CD allows one tool"
		r.fail(source.spec.Get(tools[1]), message, "remove all but one")
	case tools[0] == "plugin":
		r.leaveToPlugin(source)
	case tools[0] == "helm":
		return r.renderChart(ctx, source)
	case tools[0] == "kustomize":
		return r.renderOverlay(ctx, source)
	default:
		return r.renderDirectory(source)
	}
	return render.Unit{}
}

// leaveToPlugin lets an overlay or a chart be checked by itself, unless the folder is both and needs the plugin to join
// them.
func (r *rendering) leaveToPlugin(source located) {
	r.leaveOut(source.spec.Get("plugin"), "the source is rendered by a plugin, which is not run", helpPipe)
	overlay := kustomization.In(source.from.files, source.from.name(source.folder))
	chart := path.Join(source.folder, chartFile)
	if overlay != "" && source.from.hasFile(chart) {
		r.noteUse(source.from, overlay, nil)
		r.noteUse(source.from, source.from.name(chart), nil)
	}
}

const helpPipe = "render it yourself, and pipe the result to `trellis check -`"

func (r *rendering) openFolder(spec *tree.Node) (located, bool) {
	written := spec.Get("path")
	from, ok := r.open(cmp.Or(spec.Get("repoURL"), spec), spec.Get("targetRevision"))
	if !ok || r.restsOnUnknown(written) {
		return located{}, false
	}
	folder := path.Clean(textOf(written))
	if folder == "." && strings.HasPrefix(spec.Get("repoURL").Str(), ociScheme) {
		folder = from.packedChart()
	}
	switch {
	case path.IsAbs(folder):
		problem := r.of(written).Problem(finding.MissingPath, "Argo CD refuses an absolute path", "remove the first slash")
		problem.LeavesOut = true
		r.report(problem)
	case !from.has(folder) || from.hasFile(folder):
		r.reportMissing(from, written, "folder", folder)
	default:
		return located{spec: spec, from: from, folder: folder}, true
	}
	return located{}, false
}

// override applies the files in which a folder sets options of the sources that name it.
func (r *rendering) override(source *located) bool {
	for _, name := range []string{".argocd-source.yaml", ".argocd-source-" + r.Name + ".yaml"} {
		inside := path.Join(source.folder, name)
		if !source.from.hasFile(inside) {
			continue
		}
		patch, ok := r.read(source.from, source.from.name(inside))
		if !ok {
			return false
		}
		if patch.Is(tree.Map) {
			source.spec = merged(source.spec, patch.Without("repoURL", "path", "chart", "targetRevision"))
		}
	}
	return true
}

// tools returns those that the source has options for, or else the one that its files call for.
func (s located) tools() []string {
	named := slices.DeleteFunc([]string{"kustomize", "helm", "directory", "plugin"}, func(tool string) bool {
		return !s.spec.Get(tool).IsSet()
	})
	// Argo CD drops options that say nothing.
	telling := slices.DeleteFunc(slices.Clone(named), func(tool string) bool {
		return tool != "plugin" && withoutZeros(s.spec.Get(tool)) == nil
	})
	switch {
	case len(telling) > 0:
		return telling
	case kustomization.In(s.from.files, s.from.name(s.folder)) != "":
		return []string{"kustomize"}
	case s.from.hasFile(path.Join(s.folder, chartFile)):
		return []string{"helm"}
	}
	return []string{"directory"}
}

// withoutZeros drops what Go reads as not set, and returns nil if that is all.
func withoutZeros(node *tree.Node) *tree.Node {
	if !node.IsSet() || node.Is(tree.Bool) && !node.True() || node.Text == "" && len(node.Children) == 0 {
		return nil
	}
	if !node.Is(tree.Map) {
		return node
	}
	rest := mapAt(node, node.Key)
	for i := range node.Children {
		if entry := withoutZeros(&node.Children[i]); entry != nil {
			rest.Children = append(rest.Children, *entry)
		}
	}
	if rest.Children == nil {
		return nil
	}
	return &rest
}

// add takes what one source has yielded. Its objects replace those of earlier sources.
func (r *rendering) add(part render.Unit) {
	idOf := func(object render.Object) gitops.ID {
		return gitops.IDOf(object.Document.Root, r.destinationNamespace())
	}
	isReplaced := map[gitops.ID]bool{}
	for i, object := range part.Objects {
		isReplaced[idOf(object)] = idOf(object).Name != ""
		if !part.FromTemplates {
			// Its flaws have been reported, and would be again if another source is a chart.
			doc := *object.Document
			doc.Flaws = nil
			part.Objects[i].Document = &doc
		}
	}
	u := &r.unit
	u.Objects = slices.DeleteFunc(u.Objects, func(object render.Object) bool { return isReplaced[idOf(object)] })
	u.Objects = append(u.Objects, part.Objects...)
	for _, problem := range part.Problems {
		r.report(problem)
	}
	u.Files = append(u.Files, part.Files...)
	u.Documents = append(u.Documents, part.Documents...)
	u.Unchecked = append(u.Unchecked, part.Unchecked...)
	u.Matched = append(u.Matched, part.Matched...)
	u.AsksFor = append(u.AsksFor, part.AsksFor...)
	u.Unknown = append(u.Unknown, part.Unknown...)
	u.Postponed = u.Postponed || part.Postponed
	u.Secrets = append(u.Secrets, part.Secrets...)
	u.FromTemplates = u.FromTemplates || part.FromTemplates
	u.Incomplete = u.Incomplete || part.Incomplete
	u.SeesKubernetes = u.SeesKubernetes || part.SeesKubernetes
}
