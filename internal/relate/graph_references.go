package relate

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/relate/references"
)

// referenceIndex has what only a reference that is in trouble needs, so each part is built when it is first asked for.
type referenceIndex struct {
	spellings *parallel.Once[string, map[string]*references.Spellings]
	// operands are the custom resources after which an operator may name what it makes. The value says that only a
	// chart does so. The keys have no kind.
	operands func() map[identity]bool
	// refilled are the objects to which a controller may add keys, and withUnknownNames the kinds with such a name.
	refilled         map[identity]bool
	withUnknownNames map[string]bool
	services         func() serviceIndex
}

func newReferenceIndex(nodes []*node) referenceIndex {
	index := referenceIndex{
		spellings:        &parallel.Once[string, map[string]*references.Spellings]{},
		operands:         sync.OnceValue(func() map[identity]bool { return operandsOf(nodes) }),
		services:         sync.OnceValue(func() serviceIndex { return newServiceIndex(nodes) }),
		refilled:         map[identity]bool{},
		withUnknownNames: map[string]bool{},
	}
	for _, n := range nodes {
		if n.isProduct() && !n.target.HasAllKeys {
			index.refilled[n.identity] = true
			index.refilled[identity{n.kind, n.name, anyNamespace}] = true
		}
		if unknown.IsPlaceholder(n.name) || unknown.IsPlaceholder(n.namespace) {
			index.withUnknownNames[n.kind] = true
		}
	}
	return index
}

// spellingsOf returns those of a kind's names, by namespace.
func (g *Graph) spellingsOf(kind string) map[string]*references.Spellings {
	return g.references.spellings.Do(kind, func() map[string]*references.Spellings {
		lists := map[string][]string{}
		for _, n := range orZero(g.names[kind]).byIdentity {
			for _, namespace := range [...]string{n.namespace, anyNamespace} {
				lists[namespace] = append(lists[namespace], n.name)
			}
		}
		spellings := make(map[string]*references.Spellings, len(lists))
		for namespace, list := range lists {
			spellings[namespace] = references.NewSpellings(list)
		}
		return spellings
	})
}

func operandsOf(nodes []*node) map[identity]bool {
	operands := map[identity]bool{}
	for _, n := range nodes {
		if n.traits.Name != "" || !kinds.MayMakeNamesakes(n.kind) {
			continue
		}
		isRelease := n.kind == "HelmRelease" || n.kind == "Application"
		for _, namespace := range [...]string{n.namespace, anyNamespace} {
			key := identity{name: n.name, namespace: namespace}
			onlyReleases, isKnown := operands[key]
			operands[key] = isRelease && (onlyReleases || !isKnown)
		}
	}
	return operands
}

// resolve returns the nearest definitions of what the object names.
func (n *node) resolve(wanted identity) []*node {
	if isClusterWide(wanted.kind) {
		return n.nearest(n.graph.names.lookup(wanted.kind, "", wanted.name))
	}
	found := n.findIn(wanted.namespace, wanted.kind, wanted.name)
	if len(found) == 0 && wanted.kind == "PersistentVolumeClaim" {
		claims := n.findIn(wanted.namespace, wanted.kind, references.OfFirstPod(wanted.name))
		if len(claims) > 0 && claims[0].isProduct() {
			return claims
		}
	}
	return found
}

// isMadeOutOfSight reports whether something in the scope is likely to make an object that is not there.
func (n *node) isMadeOutOfSight(wanted identity) bool {
	isCopied := func(other *node) bool { return orZero(other.target).IsCopied }
	elsewhere := n.graph.names.lookup(wanted.kind, anyNamespace, wanted.name)
	if slices.ContainsFunc(elsewhere[:min(len(elsewhere), mostWorkloadsCompared)], isCopied) {
		return true
	}
	// Another namespace for the release may bring the two together.
	if len(elsewhere) > 0 && (n.isGuessedNamespace(wanted.namespace) || n.isGuessedNamespace(elsewhere[0].namespace)) {
		return true
	}
	operands := n.graph.references.operands()
	isOperand := func(name string) bool {
		return slices.ContainsFunc(namespacesSeenFrom(wanted.namespace), func(namespace string) bool {
			onlyReleases, found := operands[identity{name: name, namespace: namespace}]
			// To a chart's object, a release of its own name is only where it comes from.
			return found && (!onlyReleases || !n.place.IsChart)
		})
	}
	for i := range len(wanted.name) {
		if wanted.name[i] == '-' && (isOperand(wanted.name[:i]) || isOperand(wanted.name[i+1:])) {
			return true
		}
	}
	return isOperand(wanted.name)
}

// isGuessedNamespace reports whether a namespace is that of the object's release, for which none was chosen.
func (s *Summary) isGuessedNamespace(namespace string) bool {
	return s.place.IsChart && s.settings.Namespace == "" && (namespace == "" || namespace == metav1.NamespaceDefault)
}

// nearMissOf describes what a name that finds nothing may have meant, or is empty.
func (n *node) nearMissOf(wanted identity) string {
	spellings := n.graph.spellingsOf(wanted.kind)
	if hashed := spellings[anyNamespace].Hashed(wanted.name); hashed != "" {
		return fmt.Sprintf("there is %q, whose name was generated", hashed)
	}
	if !n.isMadeOutOfSight(wanted) {
		if namesake := n.namesakeOf(wanted); namesake != "" {
			return namesake
		}
	}
	meant := ""
	for _, namespace := range namespacesSeenFrom(wanted.namespace) {
		if meant == "" {
			meant = spellings[namespace].Meant(wanted.name)
		}
	}
	if row := kinds.TargetNamed(wanted.kind); meant == "" && row != nil {
		meant = references.Meant(wanted.name, row.Target.Provided)
	}
	if meant == "" || strings.HasSuffix(meant, "*") {
		return ""
	}
	return fmt.Sprintf("did you mean %q?", meant)
}

// namesakeOf describes an object that has the name, but another namespace or another kind.
func (n *node) namesakeOf(wanted identity) string {
	for _, other := range n.nearest(n.graph.names.lookup(wanted.kind, anyNamespace, wanted.name)) {
		if !unknown.IsPlaceholder(other.namespace) && !unknown.IsPlaceholder(wanted.namespace) {
			return fmt.Sprintf("there is one in namespace %q", other.namespace)
		}
	}
	for _, kind := range mistakenFor(wanted.kind) {
		other := identity{kind, wanted.name, wanted.namespace}
		if isClusterWide(wanted.kind) {
			other.namespace = n.namespace
		}
		if found := n.resolve(other); len(found) > 0 {
			return fmt.Sprintf("did you mean %s?", found[0])
		}
	}
	return ""
}

// mistakenFor lists the kinds that may be meant in place of one.
func mistakenFor(kind string) []string {
	switch row := kinds.TargetNamed(kind); {
	case row == nil:
		return servingKinds
	case row.Target.Mistaken != "":
		return []string{row.Target.Mistaken}
	default:
		return nil
	}
}

// surelyMeans reports whether the definitions are beyond doubt what the object gets for the name.
func (n *node) surelyMeans(wanted identity, found []*node) bool {
	copies := n.graph.names.lookup(n.kind, n.namespace, n.name)
	return !slices.ContainsFunc(found, func(target *node) bool {
		// With no namespace on either side, only their being written together says that they are applied together.
		isApart := wanted.namespace == "" && folderOf(n.place.file) != folderOf(target.place.file)
		// Another copy of this object may be the one that the target is written for.
		nearest := target.nearest(copies)
		isTogether := target.namespace == wanted.namespace ||
			n.isGuessedNamespace(target.namespace) && n.isGuessedNamespace(wanted.namespace)
		isForAnother := len(nearest) > 0 && target.isNearer(nearest[0], n)
		return !isTogether || isApart || target.place.Unfinished || isForAnother
	})
}

// mayGainKeys reports whether a controller may add to the keys that the definitions have.
func (n *node) mayGainKeys(wanted identity, found []*node) bool {
	return slices.ContainsFunc(found, func(target *node) bool { return !orZero(target.target).HasAllKeys }) ||
		slices.ContainsFunc(namespacesSeenFrom(wanted.namespace), func(namespace string) bool {
			return n.graph.references.refilled[identity{wanted.kind, wanted.name, namespace}]
		})
}
