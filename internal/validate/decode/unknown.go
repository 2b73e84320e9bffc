package decode

import (
	"fmt"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/guess"
)

// unknown reports a key that the struct being read lacks. inOtherRelease is its field if another release has one.
func (d *decoder) unknown(entry *tree.Node, inOtherRelease *field) {
	if inOtherRelease != nil {
		d.wrongRelease(inOtherRelease)
		return
	}
	parents := make([]guess.Parent, len(d.parents))
	for i, p := range d.parents {
		parents[i] = guess.Parent{Node: p.node, Type: releaseType{p.goType, d.minor}, Path: d.path[:p.depth]}
	}
	result := d.guesser.Unknown(entry, parents)
	d.report.Findings = append(d.report.Findings, result.Finding)
	d.report.Unread = append(d.report.Unread, result.Meant)
}

// wrongRelease reports a field that only earlier or only later releases have.
func (d *decoder) wrongRelease(f *field) {
	found := guess.Plain(d.path.Child(f.name))
	if f.removed != 0 && (d.minor == 0 || d.minor >= f.removed) {
		found.Message += fmt.Sprintf(": Kubernetes 1.%d removed it", f.removed)
	} else {
		found.Message += fmt.Sprintf(": it needs Kubernetes 1.%d or later", f.since)
		found.Help = "remove it, or set --kubernetes-version to the release of your cluster"
	}
	d.report.Findings = append(d.report.Findings, found)
	d.report.Unread = append(d.report.Unread, found.Path)
}

// releaseType is a Go type with the fields that one Kubernetes release has, as a [guess.Type]. It is never a pointer.
type releaseType struct {
	*goType
	minor int
}

func (t releaseType) has(f *field) bool {
	return f != nil && f.goType != nil && f.existsIn(t.minor)
}

func (t releaseType) FieldNames() []string {
	if t.shape != structure {
		return nil
	}
	names := make([]string, 0, len(t.fields().inOrder))
	for _, f := range t.fields().inOrder {
		if t.has(f) {
			names = append(names, f.name)
		}
	}
	return names
}

func (t releaseType) Field(name string) (guess.Field, bool) {
	if t.shape != structure {
		return guess.Field{}, false
	}
	f := t.fields().byName[name]
	if !t.has(f) {
		return guess.Field{}, false
	}
	return guess.Field{
		Type:            releaseType{f.goType().pointee(), t.minor},
		Required:        f.required,
		EasilyForgotten: easilyForgotten(name),
	}, true
}

func (t releaseType) Item() guess.Type {
	if t.shape != list {
		return nil
	}
	return releaseType{t.element().pointee(), t.minor}
}

func (t releaseType) Resembles(value *tree.Node) bool {
	switch t.shape {
	case structure, dictionary:
		return value.Kind == tree.Map || value.Kind == tree.Null
	case list:
		return value.Kind == tree.List || value.Kind == tree.Null
	default:
		return value.Kind != tree.Map && value.Kind != tree.List
	}
}

func (releaseType) Reach(key string) int {
	if guess.IsCommonName(key) {
		return 1
	}
	// From a CronJob's spec to its pod's.
	return 4
}

func easilyForgotten(name string) bool {
	switch name {
	case "metadata", "spec", "template", "jobTemplate", "containers", "securityContext", "capabilities", "resources",
		"lifecycle", "affinity", "selector", "labelSelector", "strategy", "updateStrategy", "rollingUpdate",
		"valueFrom", "httpGet":
		return true
	}
	return false
}
