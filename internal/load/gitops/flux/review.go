package flux

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/defaulting/suggest"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/gitops/flux/postbuild"
	"github.com/trellis/trellis/internal/load/gitops/flux/release"
	"github.com/trellis/trellis/internal/load/gitops/flux/source"
	"github.com/trellis/trellis/internal/load/render"
)

// review is that of one cluster.
type review struct {
	cluster  gitops.Cluster
	objects  []gitops.Object
	targets  targets
	problems map[int][]render.Problem
}

// Review implements [gitops.Tool].
func (Tool) Review(objects []gitops.Object, cluster gitops.Cluster) map[int][]render.Problem {
	if !slices.ContainsFunc(objects, hasDependencies) {
		return nil
	}
	r := review{cluster, objects, targetsOf(objects, cluster), map[int][]render.Problem{}}
	for i, object := range objects {
		if hasDependencies(object) {
			for _, d := range dependenciesOf(object) {
				r.check(i, d.path, d.id, false)
			}
		}
		switch object.Group {
		case source.KustomizationGroup:
			r.checkSource(i, tree.Keys("spec", "sourceRef"))
			for _, entry := range postbuild.Sources(object) {
				if id := postbuild.SourceID(object, entry); !object.Root.At(entry).Get("optional").True() {
					r.check(i, entry, id, id.Kind == "Secret")
				}
			}
		case source.ReleaseGroup:
			r.checkSource(i, release.SourceOf(object))
			list := tree.Keys("spec", "valuesFrom")
			for j, entry := range object.Root.At(list).Items() {
				if id := postbuild.SourceID(object, list.Item(j)); !entry.Get("optional").True() {
					r.check(i, list.Item(j), id, id.Kind == "Secret")
				}
			}
		case source.GeneratorGroup:
			for j := range object.Root.Get("spec", "sources").Items() {
				r.checkSource(i, tree.Keys("spec", "sources").Item(j))
			}
		}
	}
	r.checkCycles()
	return r.problems
}

func (r review) checkSource(index int, reference tree.Path) {
	id := source.IDIn(r.objects[index], reference)
	// A HelmChart is made by a release.
	r.check(index, reference, id, id.Kind == "HelmChart")
}

// check reports a reference whose target is missing. Of one that isMadeOutside as a rule, only a near miss counts.
func (r review) check(index int, reference tree.Path, id gitops.ID, isMadeOutside bool) {
	object := r.objects[index]
	if id.Name == "" || id.Kind == "" || r.targets.has(id) || object.HasUnknown(object.Root.At(reference)) ||
		strings.Contains(id.Namespace, anyVariable) {
		return
	}
	field, hint := r.targets.nearMiss(id)
	// Where the parent is not in sight, most of the cluster may not be either.
	isGuess := !r.cluster.IsWhole() && slices.Contains(object.Unknown, anyVariable)
	if hint == "" && (isMadeOutside || isGuess) {
		return
	}
	if !object.Root.At(reference).Get(field).IsSet() {
		field = "name"
	}
	message := fmt.Sprintf("%s is not among the cluster's objects%s", id, hint)
	problem := object.Locate(reference.Child(field)).Problem(finding.Reference, message, "")
	// Scripts that set a cluster up often make its ConfigMaps and Secrets.
	mayBeOutside := id.Kind == "Secret" || hint == "" && (id.Kind == "ConfigMap" || !r.targets.isRoot)
	if !r.cluster.IsWhole() || r.targets.areOpen || mayBeOutside || object.Unfinished {
		problem.Severity = finding.Warning
	}
	r.problems[index] = append(r.problems[index], problem)
}

func didYouMean(typed string, names []string) string {
	if meant, certain := suggest.Closest(typed, names); certain && meant != typed {
		return fmt.Sprintf("; did you mean %q?", meant)
	}
	return ""
}
