package relate

import (
	"bytes"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/relate/references"
)

// maxWords bounds the search of each document's text. With more, any document may matter.
const maxWords = 32

// words are texts of which a document must hold one.
type words [][]byte

func (w *words) add(word string) {
	if len(*w) <= maxWords && !slices.ContainsFunc(*w, func(known []byte) bool { return string(known) == word }) {
		*w = append(*w, []byte(word))
	}
}

func (w words) in(text []byte) bool {
	return len(w) > maxWords || slices.ContainsFunc(w, func(word []byte) bool { return bytes.Contains(text, word) })
}

// Interest says which other objects can bear on some objects, so that the rest need not be parsed.
type Interest struct {
	// needsGraph says that one of the objects does not stand alone.
	needsGraph bool
	namespaces map[string]bool
	// names are those whose namesakes in other namespaces are near misses, or nearer definitions.
	names words
	// labels are the values that the pods have and that the selectors want.
	labels words
	// wantedKinds are those of which the objects name one, or may have meant to, and ownKinds those of the objects
	// that do, whose other copies tell which of them a target is written for.
	wantedKinds, ownKinds map[string]bool
	// consumers are the namespaces of the pods, claims and quotas, and limited those that are known to have limits.
	consumers, limited map[string]bool
}

// InterestOf returns the interest of the objects.
func InterestOf(summaries []*Summary) *Interest {
	in := &Interest{
		namespaces: map[string]bool{}, wantedKinds: map[string]bool{}, ownKinds: map[string]bool{},
		consumers: map[string]bool{}, limited: map[string]bool{},
	}
	for _, s := range summaries {
		if !s.StandsAlone() {
			in.needsGraph = true
			in.add(s)
		} else if s.kind == "Secret" {
			// Another object may make it a bundle.
			in.add(s)
		}
	}
	return in
}

func (in *Interest) add(s *Summary) {
	if !s.clusterScoped {
		in.namespaces[s.namespace] = true
	}
	in.names.add(s.name)
	in.addResources(s)
	if s.HasPod() {
		for _, entry := range s.pod.labels {
			in.labels.add(entry.value)
		}
		// The default account is not named, and an optional source is not needed, but both have a say.
		in.wantedKinds["ServiceAccount"] = true
		for _, used := range s.pod.references {
			in.wantedKinds[used.kind] = true
		}
	}
	if s.selector != nil {
		in.addSelector(s.selector.Selector)
	}
	if s.scale != nil {
		in.addSelector(newPodSelector(s.scale.labelSelector()).Selector)
	}
	for _, wanted := range s.named {
		in.addReference(wanted)
		in.ownKinds[s.kind] = true
	}
	if s.monitor != nil {
		for _, namespace := range s.monitor.namespaces {
			in.addReference(identity{"Service", s.name, strings.TrimPrefix(namespace, anyNamespace)})
		}
	}
	if s.traits.Intercepts {
		// Which pods serve it is known only once its Service has been read.
		in.labels.add("")
	}
}

func (in *Interest) addReference(wanted identity) {
	if !isClusterWide(wanted.kind) {
		in.namespaces[wanted.namespace] = true
	}
	in.names.add(references.WithoutHash(wanted.name))
	in.wantedKinds[wanted.kind] = true
	for _, kind := range mistakenFor(wanted.kind) {
		in.wantedKinds[kind] = true
	}
}

// addSelector notes the values of which each workload that the selector matches has one.
func (in *Interest) addSelector(selector labels.Selector) {
	requirements, _ := selector.Requirements()
	bounded := false
	for i := range requirements {
		if op := requirements[i].Operator(); op == selection.Equals || op == selection.In {
			for _, value := range requirements[i].ValuesUnsorted() {
				bounded = true
				in.labels.add(value)
			}
		}
	}
	if !bounded {
		in.labels.add("")
	}
}

// None reports whether no other object can matter.
func (in *Interest) None() bool {
	return len(in.names) == 0
}

// IsWorkload reports whether objects of the kind have pods.
func IsWorkload(kind string) bool {
	return slices.ContainsFunc(kinds.TraitsNamed(kind), (*kinds.Traits).RunsPods)
}

// Covers reports whether an object with this kind, written namespace and text can matter.
func (in *Interest) Covers(kind, namespace string, text []byte) bool {
	if in.bearsOnLimits(kind, namespace) {
		return true
	}
	// The group is not known before the text is parsed, so each row with the name counts.
	for _, row := range kinds.TraitsNamed(kind) {
		if row.Matters == kinds.Always || in.finds(row, text) && in.reaches(row, namespace, text) {
			return true
		}
	}
	return in.findsWithoutRow(kind, text) && in.reaches(&kinds.Traits{}, namespace, text)
}

// reaches reports whether the object may share a namespace with one of interest, or is a namesake elsewhere.
func (in *Interest) reaches(row *kinds.Traits, namespace string, text []byte) bool {
	isEverywhere := row.Name == "Namespace" || isClusterWide(row.Name) ||
		slices.ContainsFunc(row.Makes, func(made kinds.Product) bool { return made.Everywhere })
	return in.namespaces[""] || namespace == "" || isEverywhere || in.namespaces[namespace] || in.names.in(text)
}

func (in *Interest) finds(row *kinds.Traits, text []byte) bool {
	isWanted := func(made kinds.Product) bool { return in.wantedKinds[made.Kind] }
	if in.wantedKinds[row.Name] || slices.ContainsFunc(row.Makes, isWanted) || in.ownKinds[row.Name] && in.names.in(text) {
		return true
	}
	switch row.Matters {
	case kinds.IfSelectedOrNamed:
		return in.needsGraph && (in.labels.in(text) || in.names.in(text))
	case kinds.IfSelecting:
		return in.labels.in(text)
	case kinds.IfReferredTo:
		return false
	default:
		return in.needsGraph
	}
}

// findsWithoutRow is for any other kind, which matters as an autoscaler's target, or for what an operator makes of it.
func (in *Interest) findsWithoutRow(kind string, text []byte) bool {
	if kinds.BuiltInName(kind) {
		return false
	}
	return in.wantedKinds[kind] || len(in.ownKinds) > 0 && kinds.MayMakeNamesakes(kind) ||
		in.needsGraph && bytes.Contains(text, []byte("replicas"))
}
