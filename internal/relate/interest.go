package relate

import (
	"bytes"
	"slices"

	"github.com/trellis/trellis/defaulting/workload"
	"github.com/trellis/trellis/internal/kinds"
)

// maxNames bounds the text search of each document. With more, every namespace is of interest.
const maxNames = 32

// Interest says which other objects can bear on some objects, so that the rest need not be parsed.
type Interest struct {
	related, secrets bool
	// namespaces is nil when any may matter.
	namespaces map[string]bool
	// names are those whose namesakes in other namespaces are near misses, or nearer copies.
	names       [][]byte
	targetKinds []string
}

// InterestOf returns the interest of the objects.
func InterestOf(objects []*Object) *Interest {
	in := &Interest{namespaces: map[string]bool{}}
	open := false
	for _, o := range objects {
		if o.StandsAlone() && o.id.Kind != "Secret" {
			continue
		}
		in.related, in.secrets = in.related || !o.StandsAlone(), in.secrets || o.secretRefs != nil
		in.namespaces[o.namespace], open = true, open || o.namespace == ""
		in.addName(o.id.Name)
		if o.autoscaler != nil {
			in.addName(o.autoscaler.name)
			if !slices.Contains(in.targetKinds, o.autoscaler.kind) {
				in.targetKinds = append(in.targetKinds, o.autoscaler.kind)
			}
		}
	}
	if open || len(in.names) > maxNames {
		in.namespaces = nil
	}
	return in
}

func (in *Interest) addName(name string) {
	if len(in.names) <= maxNames && !slices.ContainsFunc(in.names, func(known []byte) bool { return string(known) == name }) {
		in.names = append(in.names, []byte(name))
	}
}

// None reports whether no other object can matter.
func (in *Interest) None() bool {
	return in.namespaces != nil && len(in.namespaces) == 0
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
func (in *Interest) Covers(kind, namespace string, text []byte) bool {
	if !in.coversKind(kind, text) {
		return false
	}
	return in.namespaces == nil || namespace == "" || kind == "Namespace" || in.namespaces[namespace] ||
		slices.ContainsFunc(in.names, func(name []byte) bool { return bytes.Contains(text, name) })
}

func (in *Interest) coversKind(kind string, text []byte) bool {
	switch kind {
	case "ManagedResource":
		return true
	case "ConfigMap", "Secret":
		return in.secrets && kind == "Secret" || in.related && bytes.Contains(text, []byte(workload.LabelGarbageCollectable))
	case "PodDisruptionBudget", hpaKind, "ScaledObject", "Service", "ServiceAccount", "Namespace",
		"PersistentVolumeClaim", "LimitRange", "NetworkPolicy":
		return in.related
	}
	if IsWorkload(kind) || slices.Contains(in.targetKinds, kind) {
		return in.related
	}
	for range kinds.Named(kind) {
		return false
	}
	return in.related && bytes.Contains(text, []byte("replicas"))
}
