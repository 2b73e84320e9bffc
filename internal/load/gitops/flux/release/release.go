// Package release renders Flux's HelmReleases as helm-controller installs them.
package release

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/apply"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/load/gitops"
	sources "github.com/trellis/trellis/internal/load/gitops/flux/source"
	"github.com/trellis/trellis/internal/load/helm"
	"github.com/trellis/trellis/internal/load/render"
)

// Tool implements [gitops.Tool].
type Tool struct{}

// Follows implements [gitops.Tool].
func (Tool) Follows(group, kind string) bool {
	return group == sources.ReleaseGroup && kind == "HelmRelease"
}

// Follow implements [gitops.Tool].
func (Tool) Follow(object gitops.Object, cluster gitops.Cluster) []gitops.Deployment {
	s := source{object: object, chart: chartOf(object, cluster), references: referencesOf(object, cluster)}
	s.applied = wayOf(object, cluster)
	return []gitops.Deployment{{Source: s, Destination: sources.DestinationOf(object), IsCostly: true}}
}

// source is a HelmRelease with all that it names.
type source struct {
	object     gitops.Object
	chart      chart
	references []reference
	applied    apply.Way
}

func (s source) spec(keys ...string) *tree.Node {
	return s.object.Root.Get("spec").Get(keys...)
}

// Describe implements [render.Source].
func (s source) Describe() render.Description {
	return render.Description{
		Folder: cmp.Or(s.chart.ownFolder(), s.object.Locate(nil).File), IsChart: true, Owner: s.object.String(),
		Namespace: cmp.Or(s.spec("targetNamespace").Str(), s.object.Namespace), Applied: s.applied,
		Lifecycle: s.lifecycle(),
	}
}

func (s source) lifecycle() apply.Lifecycle {
	isActive := !s.spec("suspend").True()
	target := s.spec("targetNamespace").Str()
	name := cmp.Or(s.spec("releaseName").Str(), strings.TrimPrefix(target+"-"+s.object.Name, "-"))
	storage := cmp.Or(s.spec("storageNamespace").Str(), s.object.Namespace)
	release := strings.Join([]string{storage, cmp.Or(target, s.object.Namespace), name}, "/")
	return apply.Lifecycle{Prunes: isActive, Cascades: isActive, Release: release}
}

// Render implements [render.Source].
func (s source) Render(ctx context.Context, target render.Target) render.Unit {
	values := s.readValues(target.Files)
	var unit render.Unit
	if release, problems := s.chart.open(&target, s.entry()); len(problems) > 0 || release.Dir == "" {
		unit.Problems, unit.Incomplete = problems, true
	} else {
		s.configure(&release, values)
		// The release says where its objects land, whatever the settings say of its folder.
		target.Namespace = cmp.Or(release.Namespace, target.Namespace)
		unit = release.Render(ctx, target)
		s.postRender(ctx, target, &unit)
	}
	unit.Name, unit.Holder = s.object.String(), s.object.Locate(nil)
	unit.Unknown, unit.Secrets = values.unknown, values.secrets
	unit.Problems = append(unit.Problems, values.problems...)
	unit.Files = slices.Compact(slices.Sorted(slices.Values(append(unit.Files, values.files...))))
	return unit
}

// entry is where a finding in a fetched chart stands, unless a value is known to cause it.
func (s source) entry() render.Origin {
	if s.spec("values") != nil {
		return s.object.Locate(tree.Keys("spec", "values"))
	}
	return s.object.Locate(nil)
}

func (s source) configure(release *helm.Release, values *values) {
	release.Name, release.Namespace = s.name(), s.Describe().Namespace
	release.Unknown, release.Unfinished = values.unknown, values.unfinished
	name := cmp.Or(s.spec("releaseName").Str(), s.spec("targetNamespace").Str()+s.object.Name)
	if unknown.InText(name, values.unknown...) {
		// Helm would refuse the name.
		release.Name, release.Unfinished = "", true
	}
	for _, layer := range values.layers {
		layer.After = len(release.Values)
		release.Inline = append(release.Inline, layer)
	}
	install := s.spec("install")
	policy := install.Get("crds").Str()
	release.SkipCRDs = policy == "Skip" || policy == "" && install.Get("skipCRDs").True()
	release.SkipHooks = install.Get("disableHooks").True()
	release.SkipSchema = install.Get("disableSchemaValidation").True()
	release.SkipTests = !s.spec("test", "enable").True()
}

// name is cut to the length that Helm allows, and kept apart from others by a hash.
func (s source) name() string {
	name := s.object.Name
	if namespace := s.spec("targetNamespace").Str(); namespace != "" {
		name = namespace + "-" + name
	}
	name = cmp.Or(s.spec("releaseName").Str(), name)
	const longest, kept = 53, 40
	if len(name) <= longest {
		return name
	}
	return fmt.Sprintf("%s-%.6x", name[:kept], sha256.Sum256([]byte(name)))
}
