package pipeline

import (
	"context"
	"fmt"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/settings"
	"github.com/trellis/trellis/internal/validate"
	"github.com/trellis/trellis/internal/validate/config"
	"github.com/trellis/trellis/internal/validate/custom"
	"github.com/trellis/trellis/internal/validate/location"
)

// judgeCustom judges a custom resource by the nearest CRDs of the run, or else by the schema that a location has.
func (r *run) judgeCustom(
	u *unit, o *object, root *tree.Node, around surroundings,
) (findings []finding.Finding, hadSchema bool) {
	verdict := o.verdict()
	if crds := around.definitions.Nearest(verdict.kind, around.scope, u.place); len(crds) > 0 {
		findings, hadSchema = validate.Against(crds, root), true
		if u.source.IsDeployed && !around.definitions.Has(verdict.kind, around.scope) {
			doubtVersion(findings)
		}
	} else {
		findings, hadSchema = r.schemas.Find(typeOf(u.options, root)).Judge(root)
	}
	isHost := config.IsHost(root)
	if hadSchema && isHost {
		return validate.WithoutRepeats(findings, verdict.Findings), true
	} else if hadSchema {
		return findings, true
	}
	gap := findings[0]
	if meant := around.definitions.Meant(verdict.kind); meant != "" {
		message := fmt.Sprintf("no CRD of the group %s has this kind; did you mean %s?", verdict.kind.Group, meant)
		gap = finding.Finding{Rule: finding.UnknownKind, Path: tree.Keys("kind"), Message: message}
	} else if isHost && gap.Message == "" {
		gap.Message = "without the CRD of " + verdict.kind.Kind + ", only the configurations in it are checked"
	}
	return append(o.summary.TemplateFaults(root), gap), false
}

// doubtVersion is for a CRD that the resource's cluster does not get from the repository. It may have a newer one.
func doubtVersion(findings []finding.Finding) {
	for i := range findings {
		if f := &findings[i]; f.Rule == finding.UnknownKind {
			f.Severity = finding.Warning
			f.Message += "; but this cluster gets its CRD from elsewhere, and so the object is not checked"
		}
	}
}

// foreseeSchemas loads and compiles those that the locations have for the objects, unless a CRD is among them.
func (r *run) foreseeSchemas(ctx context.Context, objects []*tree.Node) {
	isSettled := map[validate.GroupKind]bool{}
	for _, root := range objects {
		group, kind := custom.Defines(root)
		isSettled[validate.GroupKind{Group: group, Kind: kind}] = true
	}
	options := r.optionsOf(render.Description{Folder: "."})
	for _, root := range objects {
		t := typeOf(options, root)
		kind := validate.GroupKind{Group: t.Group, Kind: t.Kind}
		isCustom := t.Version != "" && !kinds.BuiltInGroup(t.Group) && t.Group != "kustomize.config.k8s.io"
		if isCustom && !isSettled[kind] && ctx.Err() == nil {
			isSettled[kind] = true
			r.Pause(0, 0)
			r.schemas.Find(t).Judge(root)
		}
	}
}

func typeOf(options *settings.Options, root *tree.Node) location.Type {
	group, version, _ := strings.Cut(root.Get("apiVersion").Str(), "/")
	return location.Type{
		Group: group, Version: version, Kind: root.Get("kind").Str(),
		Minor: options.KubernetesMinor, Patch: ptr.Deref(options.KubernetesPatch, 0),
	}
}
