package flux

import (
	"fmt"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/load/render"
)

// addCommonMetadata sets labels and annotations on the objects themselves, and not in their templates.
func (d deployment) addCommonMetadata(unit *render.Unit) {
	common := d.spec("commonMetadata")
	if len(common.Texts()) == 0 {
		return
	}
	isCommon := func(path tree.Path) bool {
		return len(path) == 3 && path[0].Key == "metadata" && common.At(path[1:]) != nil
	}
	for i, before := range unit.Objects {
		root := before.Document.Root
		for _, field := range []string{"labels", "annotations"} {
			// A value of the wrong kind stays, to be reported.
			if written := root.Get("metadata", field); written.IsSet() && written.Kind != tree.Map {
				continue
			}
			for _, entry := range common.Get(field).Entries() {
				root = root.With(tree.Keys("metadata", field, entry.Key), &entry)
			}
		}
		doc := &tree.Document{Text: root.JSON(), Line: 1}
		if read.IsSealed(before.Document.Root) || doc.Parse() != nil {
			continue
		}
		after := &unit.Objects[i]
		after.Document = doc
		after.Locate = func(path tree.Path) render.Origin {
			if isCommon(path) {
				return d.at("commonMetadata", path[1].Key, path[2].Key)
			}
			return before.Locate(path)
		}
		after.Written = func(path tree.Path) (render.Origin, tree.Path, bool) {
			if isCommon(path) || before.Written == nil {
				return render.Origin{}, nil, false
			}
			return before.Written(path)
		}
	}
}

// refusals reports the objects that kubectl would take, and Flux does not.
func (d deployment) refusals(objects []render.Object) (problems []render.Problem) {
	if d.Unfinished {
		return nil
	}
	mayDecrypt := d.spec("decryption").IsSet()
	for _, object := range objects {
		root := object.Document.Root
		id := gitops.IDOf(root, "")
		if read.IsEncrypted(root) && !mayDecrypt {
			message := fmt.Sprintf("%s is encrypted with SOPS, and Flux refuses that without spec.decryption",
				object.Locate(nil).File)
			problems = append(problems, d.at().Problem(finding.APIInvalid, message, "add decryption with provider: sops"))
			// Once is enough.
			mayDecrypt = true
		}
		if id.Namespace == "" && isNamespaced(root.Get("apiVersion").Str(), id) && !object.Unfinished {
			problem := object.Locate(tree.Keys("metadata", "namespace")).Problem(finding.APIInvalid,
				"the object has no namespace, and Flux gives it none and refuses it",
				"set metadata.namespace, the kustomization's namespace, or the Kustomization's targetNamespace")
			problem.Object = finding.Identify(root)
			problems = append(problems, problem)
		}
	}
	return problems
}

// isNamespaced knows the built-in kinds and Flux's own.
func isNamespaced(apiVersion string, id gitops.ID) bool {
	return kinds.Lookup(apiVersion, id.Kind) != nil && !kinds.ClusterScoped(id.Group, id.Kind) ||
		strings.HasSuffix(id.Group, ".toolkit.fluxcd.io")
}
