package flux

import (
	"context"
	"slices"

	"github.com/trellis/trellis/internal/core/apply"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/gitops/flux/postbuild"
	"github.com/trellis/trellis/internal/load/gitops/flux/source"
	"github.com/trellis/trellis/internal/load/render"
)

// deployment is what one Kustomization applies.
type deployment struct {
	gitops.Object
	from      source.Source
	variables postbuild.Variables
	// lacksPatch says that a change to the Kustomization itself was left out.
	lacksPatch bool
}

func (d deployment) spec(keys ...string) *tree.Node {
	return d.Root.Get("spec").Get(keys...)
}

func (d deployment) at(keys ...string) render.Origin {
	return d.Locate(tree.Keys("spec").Child(keys...))
}

// Describe implements [render.Source].
func (d deployment) Describe() render.Description {
	folder := d.from.Folder(d.spec("path").Str())
	if folder == "" {
		folder = d.Locate(nil).File
	}
	return render.Description{
		Folder: folder, Namespace: d.spec("targetNamespace").Str(), Owner: d.String(),
		Applied: apply.Way{Tool: apply.Flux, Method: apply.ServerSide}, Lifecycle: d.lifecycle(),
	}
}

func (d deployment) lifecycle() apply.Lifecycle {
	if d.spec("suspend").True() {
		return apply.Lifecycle{Recreates: d.spec("force").True()}
	}
	prunes := d.spec("prune").True()
	policy := d.spec("deletionPolicy").Str()
	return apply.Lifecycle{
		Prunes: prunes, Orphans: policy == "Orphan", Recreates: d.spec("force").True(),
		Cascades: policy == "Delete" || policy == "WaitForTermination" || prunes && policy != "Orphan",
	}
}

// Render implements [render.Source].
func (d deployment) Render(ctx context.Context, target render.Target) render.Unit {
	files := d.from.Open(target)
	b := builder{deployment: d, files: files, target: target}
	var unit render.Unit
	if build, ok := b.plan(); ok {
		target.Files = files.Files
		unit = build.Render(ctx, target)
	}
	unit.Name = d.String()
	unit.Unknown, unit.Secrets = slices.Clone(d.Unknown), slices.Clone(d.Secrets)
	d.excuse(&unit, len(files.Problems) > 0)
	for i := range unit.Objects {
		unit.Objects[i].Unfinished = unit.Objects[i].Unfinished || b.lacksComponent || d.lacksPatch
	}
	d.variables.Apply(&unit)
	d.addCommonMetadata(&unit)
	unit.Problems = slices.Concat(files.Problems, b.problems, unit.Problems, d.refusals(unit.Objects))
	unit.Files = slices.Compact(slices.Sorted(slices.Values(append(unit.Files, b.refused...))))
	return unit
}

// excuse takes the blame off a build that has failed, or matched nothing, for want of something that is not known.
func (d deployment) excuse(unit *render.Unit, lacksFiles bool) {
	steering := d.spec().Without("postBuild", "dependsOn", "healthChecks", "healthCheckExprs", "commonMetadata")
	if !lacksFiles && !d.HasUnknown(steering) {
		return
	}
	unit.Problems = slices.DeleteFunc(unit.Problems, func(p render.Problem) bool { return p.Rule == finding.NoMatch })
	for i := range unit.Problems {
		problem := &unit.Problems[i]
		// What stands in the files themselves is wrong whatever the values are.
		isOwn := lacksFiles && problem.Rule == finding.Render || !slices.Contains(unit.Files, problem.File)
		problem.Offline = problem.Offline || problem.LeavesOut && isOwn
	}
}
