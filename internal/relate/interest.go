package relate

import (
	"bytes"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/trellis/trellis/defaulting/workload"
	"github.com/trellis/trellis/internal/core/kinds"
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
	// usedByPods are the names of the pods' accounts and claims.
	usedByPods words
	// targetKinds are the kinds that the autoscalers target.
	targetKinds []string
}

// InterestOf returns the interest of the objects.
func InterestOf(summaries []*Summary) *Interest {
	in := &Interest{namespaces: map[string]bool{}}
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
	in.namespaces[s.namespace] = true
	in.names.add(s.name)
	if s.HasPod() {
		for _, entry := range s.pod.labels {
			in.labels.add(entry.value)
		}
		in.usedByPods.add(s.pod.account)
		for _, claim := range s.pod.claims {
			in.usedByPods.add(claim)
		}
	}
	if s.selector != nil {
		in.addSelector(s.selector.Selector)
	}
	if s.scale != nil {
		in.addSelector(newPodSelector(s.scale.labelSelector()).Selector)
	}
	if s.autoscaler != nil {
		in.names.add(s.autoscaler.targetName)
		if !slices.Contains(in.targetKinds, s.autoscaler.targetKind) {
			in.targetKinds = append(in.targetKinds, s.autoscaler.targetKind)
		}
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
	return len(in.namespaces) == 0
}

// IsWorkload reports whether objects of the kind have pods.
func IsWorkload(kind string) bool {
	for row := range kinds.AllTraits() {
		if row.Name == kind && row.RunsPods() {
			return true
		}
	}
	return false
}

// Covers reports whether an object with this kind, written namespace and text can matter.
func (in *Interest) Covers(kind, namespace string, text []byte) bool {
	hasRow := false
	// The group is not known before the text is parsed, so each row with the name counts.
	for row := range kinds.AllTraits() {
		if row.Name != kind {
			continue
		}
		hasRow = true
		if row.Matters == kinds.Always || in.finds(row.Matters, text) && in.reaches(kind, namespace, text) {
			return true
		}
	}
	return !hasRow && in.findsWithoutRow(kind, text) && in.reaches(kind, namespace, text)
}

// reaches reports whether the object may share a namespace with one of interest, or is a namesake elsewhere.
func (in *Interest) reaches(kind, namespace string, text []byte) bool {
	return in.namespaces[""] || namespace == "" || kind == "Namespace" || in.namespaces[namespace] || in.names.in(text)
}

func (in *Interest) finds(relevance kinds.Relevance, text []byte) bool {
	switch relevance {
	case kinds.IfSelectedOrNamed:
		return in.needsGraph && (in.labels.in(text) || in.names.in(text))
	case kinds.IfSelecting:
		return in.labels.in(text)
	case kinds.IfUsedByPod:
		return in.usedByPods.in(text)
	case kinds.IfCollectable:
		return in.needsGraph && bytes.Contains(text, []byte(workload.LabelGarbageCollectable))
	default:
		return in.needsGraph
	}
}

// findsWithoutRow is for the other kinds, which matter as an autoscaler's target, or if an operator may make pods.
func (in *Interest) findsWithoutRow(kind string, text []byte) bool {
	if slices.Contains(in.targetKinds, kind) {
		return in.finds(kinds.IfSelectedOrNamed, text)
	}
	return in.needsGraph && !kinds.BuiltInName(kind) && bytes.Contains(text, []byte("replicas"))
}
