package relate

import (
	"bytes"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	operator "k8s.io/apimachinery/pkg/selection"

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
	related    bool
	namespaces map[string]bool
	// names are those whose namesakes in other namespaces are near misses, or nearer copies.
	names words
	// labels are the values that the pods have and that the selectors want, and used the pods' accounts and claims.
	labels, used words
	targetKinds  []string
}

// InterestOf returns the interest of the objects.
func InterestOf(objects []*Object) *Interest {
	in := &Interest{namespaces: map[string]bool{}}
	for _, o := range objects {
		if o.StandsAlone() && o.id.Kind != "Secret" {
			continue
		}
		in.related = in.related || !o.StandsAlone()
		in.namespaces[o.namespace] = true
		in.names.add(o.id.Name)
		if o.HasPod() {
			for _, value := range o.pod.labels {
				in.labels.add(value)
			}
			for _, name := range append([]string{o.pod.account}, o.pod.claims...) {
				in.used.add(name)
			}
		}
		if o.selection != nil {
			in.addSelector(o.selection.selector)
		}
		if o.scale != nil {
			in.addSelector(newSelection(o.scale.selector).selector)
		}
		if o.autoscaler != nil {
			in.names.add(o.autoscaler.name)
			if !slices.Contains(in.targetKinds, o.autoscaler.kind) {
				in.targetKinds = append(in.targetKinds, o.autoscaler.kind)
			}
		}
	}
	return in
}

// addSelector notes the values of which each workload that the selector matches has one.
func (in *Interest) addSelector(selector labels.Selector) {
	requirements, _ := selector.Requirements()
	bounded := false
	for i := range requirements {
		if op := requirements[i].Operator(); op == operator.Equals || op == operator.In {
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
	switch kind {
	case "Pod", "Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "ReplicationController", "Job", "CronJob", "Rollout":
		return true
	}
	return false
}

// Covers reports whether an object with this kind, written namespace and text can matter.
// It is not asked about Secrets and ManagedResources, which may be bundles and so hold anything.
func (in *Interest) Covers(kind, namespace string, text []byte) bool {
	if !in.coversKind(kind, text) {
		return false
	}
	return in.namespaces[""] || namespace == "" || kind == "Namespace" || in.namespaces[namespace] || in.names.in(text)
}

func (in *Interest) coversKind(kind string, text []byte) bool {
	switch kind {
	case "ConfigMap":
		return in.related && bytes.Contains(text, []byte(workload.LabelGarbageCollectable))
	case "Service":
		return in.labels.in(text)
	case "ServiceAccount", "PersistentVolumeClaim":
		return in.used.in(text)
	case "PodDisruptionBudget", hpaKind, "ScaledObject", "Namespace", "LimitRange", "NetworkPolicy":
		return in.related
	}
	if IsWorkload(kind) || slices.Contains(in.targetKinds, kind) {
		return in.related && (in.labels.in(text) || in.names.in(text))
	}
	return in.related && !kinds.BuiltInName(kind) && bytes.Contains(text, []byte("replicas"))
}
