package kinds

import (
	"iter"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/trellis/trellis/internal/core/tree"
)

// Traits say how the objects of a kind, built in or custom, bear on other objects.
// A field of a manifest is given by its key under spec.
type Traits struct {
	Name string
	// Groups are the API groups that have, or once had, the kind. The core group is "".
	Groups []string

	// Pods is set for a kind with a pod template.
	Pods *Pods
	// Selects is set for a kind that selects pods by their labels.
	Selects *Selects
	// Scales is set for a kind that decides the number of another object's pods.
	Scales *Scales
	// SecretRefs is the field, if any, that lists Secrets by name.
	SecretRefs string
	// Refers lists how the kind names other objects, apart from what its pod template does.
	Refers []Reference
	// Makes lists what a controller makes for an object of the kind.
	Makes []Product
	// Target is set for a kind that references lead to.
	Target *Target
	// Intercepts marks a kind that lists admission webhooks, and Monitors one that scrapes the Services it selects.
	Intercepts, Monitors bool
	// HAWebhook says that Gardener's HA webhook changes the kind.
	HAWebhook bool

	// Matters says when an object of the kind can bear on others.
	Matters Relevance
}

// Pods says where a kind has its pod template, and how many pods come of it.
type Pods struct {
	// Template leads to the template in the manifest. It is empty for a Pod, which is its own.
	Template tree.Path
	// Typed finds the same in the kind's Go type. It is nil for a custom resource.
	Typed func(runtime.Object) Workload
	Count Count
	// Update is set where Count is [Scaled].
	Update *Update
}

// Workload holds the parts of a typed object that describe its pods.
type Workload struct {
	Template *corev1.PodTemplateSpec
	// Replicas and Selector are needed only where the count is [Scaled].
	Replicas *int32
	Selector *metav1.LabelSelector
}

// Count is how a kind decides the number of its pods.
type Count uint8

const (
	// NoPods is for a kind without a pod template.
	NoPods Count = iota
	// Single is one pod, which is not replaced.
	Single
	// Replicated is spec.replicas pods, which no update replaces.
	Replicated
	// Scaled is spec.replicas pods, or what an autoscaler asks for. The rules on availability are for these kinds.
	Scaled
	// PerNode is one pod on each node.
	PerNode
	// UntilDone is as many pods as it takes to finish a task.
	UntilDone
	// Partial is none: the template is a part of one that something else completes.
	Partial
)

// Update says how a kind replaces its pods.
type Update struct {
	// Strategy is the field that holds the strategy, and Rolling the key in it that holds the bounds.
	Strategy, Rolling string
	// OnlyIfWritten says that an update is not a rolling one unless the Rolling key is there.
	OnlyIfWritten bool
	// Unavailable and Surge are the defaults of maxUnavailable and maxSurge.
	Unavailable, Surge intstr.IntOrString
	// RevisionLabel is the one that the controller gives the pods of each revision.
	RevisionLabel string
	// UnavailableSince is the first release whose API server by default keeps a written maxUnavailable.
	UnavailableSince int
}

// Selects says how a kind selects pods.
type Selects struct {
	// Field holds the selector.
	Field string
	// Typed finds the selector in the kind's Go type, and reports whether this object is one that selects.
	// A nil selector matches nothing.
	Typed func(runtime.Object) (selector *metav1.LabelSelector, selects bool)
	// Bounds are the fields, if any, that hold a number of the selected pods.
	Bounds []string
}

// Scales says how a kind sets the number of another object's pods.
type Scales struct {
	// Target is the field with that object's kind and name.
	Target string
	// Floor and Ceiling are the fields with the least and the most replicas.
	Floor, Ceiling               string
	DefaultFloor, DefaultCeiling int32
	// LeavesZero says that a target with no replicas stays so.
	LeavesZero bool
	// BorrowsTemplate says that the object runs the target's template as pods of its own, and only if it has a target.
	// It updates these pods itself, and can be an autoscaler's target in turn.
	BorrowsTemplate bool
}

// Relevance is a test of whether an object can bear on the checked ones, which its text alone can answer.
// A run reads an object under --context only if it passes.
type Relevance uint8

const (
	// InNamespace holds for every object that may share a namespace with a checked one that looks at others.
	// It is the zero value so that a row that says nothing is read too often and never missed.
	InNamespace Relevance = iota
	// IfSelectedOrNamed holds if the text has a label value or a name that a checked object has or looks for.
	IfSelectedOrNamed
	// IfSelecting holds if the text has one of those label values.
	IfSelecting
	// IfReferredTo holds only as it does for every row: if a checked object names one of the kind or of its products.
	IfReferredTo
	// Always is for the parts of a bundle, which can hold anything.
	Always
)

// noTraits are those of every kind that has no row.
var noTraits Traits

// rows are those of both tables, and rowsByName finds them.
var rows, rowsByName = indexRows()

func indexRows() (all []*Traits, byName map[string][]*Traits) {
	for i := range traits {
		all = append(all, &traits[i])
	}
	for i := range referenceTraits {
		referenceTraits[i].Matters = IfReferredTo
		all = append(all, &referenceTraits[i])
	}
	byName = make(map[string][]*Traits, len(all))
	for _, row := range all {
		byName[row.Name] = append(byName[row.Name], row)
	}
	return all, byName
}

// AllTraits yields the rows of the table.
func AllTraits() iter.Seq[*Traits] {
	return slices.Values(rows)
}

// TraitsNamed returns the rows of the kinds that have the name, in any group.
func TraitsNamed(name string) []*Traits {
	return rowsByName[name]
}

// TraitsOf returns the traits of a kind, which are empty if it has no row. They are shared, and must not be changed.
func TraitsOf(group, name string) *Traits {
	for _, row := range TraitsNamed(name) {
		if slices.Contains(row.Groups, group) {
			return row
		}
	}
	return &noTraits
}

// Count returns how the kind decides the number of its pods.
func (t *Traits) Count() Count {
	if t.Pods == nil {
		return NoPods
	}
	return t.Pods.Count
}

// RunsPods reports whether the kind has a whole pod template.
func (t *Traits) RunsPods() bool {
	return t.Count() != NoPods && t.Count() != Partial
}

// NamesWithCount lists the kinds that have one of the counts, in the order of the table.
func NamesWithCount(counts ...Count) []string {
	var names []string
	for row := range AllTraits() {
		if slices.Contains(counts, row.Count()) {
			names = append(names, row.Name)
		}
	}
	return names
}

// IsFalseFriend reports whether a kind only shares its name with a [Target], as Knative's Service does.
func IsFalseFriend(group, name string) bool {
	target := TargetNamed(name)
	return target != nil && !slices.Contains(target.Groups, group)
}
