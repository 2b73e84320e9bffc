package flux

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/gitops/flux/source"
)

// maxSlip is by how many letters a slip changes a name. A name with a further word in it is another name.
const maxSlip = 2

// targets are what references may name: the objects of a cluster, and those that something makes there.
type targets struct {
	cluster gitops.Cluster
	made    map[gitops.ID]bool
	// byGroup has both.
	byGroup map[string][]gitops.ID
	// vague are those with an unknown value in their name or namespace.
	vague []gitops.ID
	// areOpen says that something makes objects which are not known.
	areOpen bool
	// isRoot says that Flux starts from this repository, so that no other deploys it beside further objects.
	isRoot bool
}

func targetsOf(objects []gitops.Object, cluster gitops.Cluster) targets {
	t := targets{cluster: cluster, made: map[gitops.ID]bool{}, byGroup: map[string][]gitops.ID{}}
	for _, object := range objects {
		t.add(object.ID)
		for _, id := range madeBy(object) {
			t.add(id)
		}
		t.areOpen = t.areOpen || object.Group == operatorGroup && object.Kind == "ResourceSet"
		t.isRoot = t.isRoot || isStart(object, cluster.Repository().Home)
	}
	for _, id := range t.bootstrapped(objects) {
		t.add(id)
	}
	return t
}

// isStart reports whether an object shows that Flux starts from the cluster's home: it installs Flux, or it uses the
// source of the installation in a folder that is named as such homes are.
func isStart(object gitops.Object, home string) bool {
	if object.Group != source.KustomizationGroup {
		return object.Kind == "FluxInstance"
	}
	isUsual := filepath.Base(filepath.Dir(home)) == "clusters" ||
		slices.Contains([]string{"cluster", "flux"}, filepath.Base(home))
	return object.Name == source.Bootstrap ||
		isUsual && object.Root.Get("spec", "sourceRef", "name").Str() == source.Bootstrap
}

func (t *targets) add(id gitops.ID) {
	t.made[id] = true
	t.byGroup[id.Group] = append(t.byGroup[id.Group], id)
	if strings.Contains(id.Name+id.Namespace, anyVariable) {
		t.vague = append(t.vague, id)
	}
}

// madeBy returns what a controller makes for an object.
func madeBy(object gitops.Object) []gitops.ID {
	spec := object.Root.Get("spec")
	secret := func(name *tree.Node, namespace string) []gitops.ID {
		return []gitops.ID{{Kind: "Secret", Namespace: namespace, Name: cmp.Or(name.Str(), object.Name)}}
	}
	switch object.Kind {
	case "ArtifactGenerator":
		return source.Generated(object)
	case "FluxInstance":
		return installation(spec.Get("sync", "kind").Str(), object.Namespace, syncName(object))
	case "ExternalSecret":
		return secret(spec.Get("target", "name"), object.Namespace)
	case "ClusterExternalSecret":
		return secret(cmp.Or(spec.Get("externalSecretSpec", "target", "name"), spec.Get("externalSecretName")), "")
	case "SealedSecret", "OnePasswordItem":
		return secret(spec.Get("template", "metadata", "name"), object.Namespace)
	case "Secret", "ConfigMap":
		if isReplicated(object.Root.Get("metadata", "annotations")) {
			return []gitops.ID{{Kind: object.Kind, Name: object.Name}}
		}
	}
	return nil
}

// isReplicated reports whether a controller copies an object to other namespaces.
func isReplicated(annotations *tree.Node) bool {
	return slices.ContainsFunc(annotations.Entries(), func(entry tree.Node) bool {
		return strings.HasPrefix(entry.Key, "reflector.") || strings.HasPrefix(entry.Key, "replicator.") ||
			strings.HasPrefix(entry.Key, "kubed.")
	})
}

// installation returns the source and the Kustomization from which Flux starts.
func installation(sourceKind, namespace, name string) []gitops.ID {
	return []gitops.ID{
		{Group: source.Group, Kind: sourceKind, Namespace: namespace, Name: name},
		{Group: source.KustomizationGroup, Kind: "Kustomization", Namespace: namespace, Name: name},
	}
}

// bootstrapped returns what Flux was installed with, which is often not in the repository. Its source is the one that
// is used most among those with the usual name, or else among those that are this repository.
func (t *targets) bootstrapped(objects []gitops.Object) []gitops.ID {
	reference, uses := tree.Keys("spec", "sourceRef"), map[gitops.ID]int{}
	var best gitops.ID
	for _, object := range objects {
		if object.Group != source.KustomizationGroup {
			continue
		}
		switch id := source.IDIn(object, reference); {
		case id.Name == source.Bootstrap && id.Namespace == source.Bootstrap:
			uses[id] += len(objects)
		case id.Name == source.Bootstrap || uses[id] > 0,
			source.Resolve(object, reference, object.Root.Get("spec", "path").Str(), t.cluster).IsOwn():
			uses[id]++
		}
		if id := source.IDIn(object, reference); uses[id] > uses[best] {
			best = id
		}
	}
	// A source that is in the repository says nothing of the one that Flux started from.
	usual := installation(source.GitRepository, source.Bootstrap, source.Bootstrap)
	if _, hint := t.nearMiss(best); t.has(best) || hint != "" || best.Name == "" {
		return usual
	}
	return append(usual[1:], installation(best.Kind, best.Namespace, best.Name)...)
}

func (t *targets) has(id gitops.ID) bool {
	anywhere := id
	anywhere.Namespace = ""
	if _, found := t.cluster.Find(id); found || t.made[id] || t.made[anywhere] {
		return true
	}
	candidates := t.vague
	if id.Namespace == "" {
		candidates = t.byGroup[id.Group]
	}
	return slices.ContainsFunc(candidates, func(other gitops.ID) bool {
		return other.Group == id.Group && other.Kind == id.Kind && mayBe(other.Name, id.Name) &&
			(id.Namespace == "" || other.Namespace == "" || mayBe(other.Namespace, id.Namespace))
	})
}

// mayBe reports whether a name may turn into another once its variables have their values.
func mayBe(vague, name string) bool {
	start, _, isVague := strings.Cut(vague, anyVariable)
	return vague == name ||
		isVague && strings.HasPrefix(name, start) && strings.HasSuffix(name, vague[strings.LastIndex(vague, "}")+1:])
}

// generatedName matches the hash that Kustomize appends.
var generatedName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`-[245-9bcdfghkmt]{10}$`)
})

// nearMiss says what a reference may mean, and which of its fields is then wrong.
func (t *targets) nearMiss(id gitops.ID) (field, hint string) {
	var names []string
	for _, other := range t.byGroup[id.Group] {
		isNear := other.Namespace == id.Namespace || other.Namespace == "" || id.Namespace == ""
		isSibling := id.Group != "" || other.Kind == "Secret" || other.Kind == "ConfigMap"
		switch {
		case other.Kind == id.Kind && other.Name == id.Name:
			field, hint = "namespace", fmt.Sprintf("; did you mean the one in the namespace %q?", other.Namespace)
		case other.Name == id.Name && isNear && isSibling && hint == "":
			field, hint = "kind", fmt.Sprintf("; did you mean the %s of that name?", other.Kind)
		case other.Kind == id.Kind && isNear && generatedName().ReplaceAllString(other.Name, "") == id.Name:
			return "name", fmt.Sprintf("; did you mean %q? Kustomize adds the hash here only if a nameReference "+
				"under configurations says so", other.Name)
		case other.Kind == id.Kind && isNear && max(len(other.Name)-len(id.Name), len(id.Name)-len(other.Name)) <= maxSlip:
			names = append(names, other.Name)
		}
	}
	if slip := didYouMean(id.Name, slices.Compact(slices.Sorted(slices.Values(names)))); hint == "" {
		return "name", slip
	}
	return field, hint
}
