// Package decode reads a tree into a Go API type as the API server's strict decoder does,
// but goes on after a problem and reports them all. No message holds a value.
package decode

import (
	"reflect"
	"slices"
	"sync"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/guess"
)

// Report is what went wrong while reading. Its paths start at the node that was read.
type Report struct {
	Findings []finding.Finding
	// Unread lists the fields that the author meant to set and that the target lacks or only approximates.
	Unread []tree.Path
}

// Unknown lists the fields that the target lacks. Those that only need quotes have been read.
func (r Report) Unknown() []tree.Path {
	var misquoted *tree.PathSet
	for _, f := range r.Findings {
		if len(f.Edits) > 0 && f.Edits[0].Op == finding.Quote {
			misquoted = misquoted.With(f.Path)
		}
	}
	return slices.DeleteFunc(slices.Clone(r.Unread), misquoted.Covers)
}

// Into fills what target points to as far as the node can be read, and returns the problems,
// with paths that start at the node.
// A scalar that is only quoted wrongly is reported and still read. The schemas inside a CRD are checked and left empty.
func Into(node *tree.Node, target any) []finding.Finding {
	return ForRelease(node, target, 0).Findings
}

// ForRelease is Into for one Kubernetes release, given as its minor version: fields that it lacks are unknown.
func ForRelease(node *tree.Node, target any, minor int) Report {
	value := reflect.ValueOf(target).Elem()
	d := decoders.Get().(*decoder)
	defer decoders.Put(d)
	*d = decoder{minor: minor, path: d.path[:0], parents: d.parents[:0]}
	d.read(node, goTypeOf(value.Type()), value)
	return d.report
}

// decoders keep their stacks, which weigh more than the metadata that most calls read.
var decoders = sync.Pool{New: func() any { return new(decoder) }}

type decoder struct {
	minor   int
	path    tree.Path
	parents []parent
	// lax is set where the API server lets unknown fields pass.
	lax     bool
	report  Report
	guesser guess.Guesser
}

// parent is a struct that is being read, and the length of the path to it.
type parent struct {
	node   *tree.Node
	goType *goType
	depth  int
}

// read checks the node, and stores it unless out is the zero Value. It reports whether there was anything to store.
func (d *decoder) read(node *tree.Node, t *goType, out reflect.Value) bool {
	if !node.IsSet() {
		return true
	}
	switch t.shape {
	case pointer:
		return d.pointer(node, t.element(), out)
	case structure:
		return d.structure(node, t, out)
	case list:
		return d.list(node, t, out)
	case dictionary:
		return d.dictionary(node, t, out)
	case schemaOrList, schemaOrBool:
		d.schemaUnion(node, t)
		return true
	default:
		return d.scalar(node, t, out)
	}
}

func (d *decoder) child(step tree.Step, node *tree.Node, t *goType, out reflect.Value) bool {
	d.path = append(d.path, step)
	stored := d.read(node, t, out)
	d.path = d.path[:len(d.path)-1]
	return stored
}

func keyOf(entry *tree.Node) tree.Step {
	return tree.Step{Key: entry.Key, Index: -1}
}

func (d *decoder) pointer(node *tree.Node, element *goType, out reflect.Value) bool {
	if !out.IsValid() {
		return d.read(node, element, out)
	}
	fresh := reflect.New(element.typ)
	stored := d.read(node, element, fresh.Elem())
	if stored {
		out.Set(fresh)
	}
	return stored
}

func (d *decoder) structure(node *tree.Node, t *goType, out reflect.Value) bool {
	if node.Kind != tree.Map {
		return d.wrongCollection(node, tree.Map)
	}
	d.parents = append(d.parents, parent{node, t, len(d.path)})
	fields := t.fields().byName
	store := out.IsValid() && !t.checkOnly
	for i := range node.Children {
		entry := &node.Children[i]
		switch f := fields[entry.Key]; {
		case f == nil || !f.existsIn(d.minor):
			if !d.lax {
				d.unknown(entry, f)
			}
		case f.goType == nil:
		case store:
			d.child(keyOf(entry), entry, f.goType(), out.FieldByIndex(f.index))
		default:
			d.child(keyOf(entry), entry, f.goType(), reflect.Value{})
		}
	}
	d.parents = d.parents[:len(d.parents)-1]
	return true
}

// list keeps a place for an item that cannot be read, so that indices stay those of the file.
func (d *decoder) list(node *tree.Node, t *goType, out reflect.Value) bool {
	if node.Kind != tree.List {
		return d.wrongCollection(node, tree.List)
	}
	if out.IsValid() {
		out.Set(reflect.MakeSlice(t.typ, len(node.Children), len(node.Children)))
	}
	element := t.element()
	for i := range node.Children {
		var item reflect.Value
		if out.IsValid() {
			item = out.Index(i)
		}
		d.child(tree.Step{Index: i}, &node.Children[i], element, item)
	}
	return true
}

func (d *decoder) dictionary(node *tree.Node, t *goType, out reflect.Value) bool {
	if node.Kind != tree.Map {
		return d.wrongCollection(node, tree.Map)
	}
	element := t.element()
	var key, value reflect.Value
	if out.IsValid() {
		out.Set(reflect.MakeMapWithSize(t.typ, len(node.Children)))
		key, value = reflect.New(t.typ.Key()).Elem(), reflect.New(element.typ).Elem()
	}
	for i := range node.Children {
		entry := &node.Children[i]
		stored := d.child(keyOf(entry), entry, element, value)
		if stored && out.IsValid() {
			key.SetString(entry.Key)
			out.SetMapIndex(key, value)
			value.SetZero()
		}
	}
	return true
}

// schemaUnion checks `items`, `additionalItems` or `additionalProperties`. The API server reads these with a
// decoder of their own, which drops unknown fields, and for `items` any scalar, without complaint.
func (d *decoder) schemaUnion(node *tree.Node, t *goType) {
	wasLax := d.lax
	d.lax = true
	switch {
	case node.Kind == tree.Map:
		d.read(node, t.element(), reflect.Value{})
	case t.shape == schemaOrList:
		for i := range node.Items() {
			d.child(tree.Step{Index: i}, &node.Children[i], t.element(), reflect.Value{})
		}
	case node.Kind != tree.Bool:
		d.wrongType(node, "a boolean or a map", "")
	}
	d.lax = wasLax
}

// fail reports the value that is being read, and returns the finding for more to be added.
func (d *decoder) fail(rule, complaint, help string) *finding.Finding {
	path := slices.Clone(d.path)
	d.report.Unread = append(d.report.Unread, path)
	d.report.Findings = append(d.report.Findings,
		finding.Finding{Rule: rule, Path: path, Message: Subject(path) + " " + complaint, Help: help})
	return &d.report.Findings[len(d.report.Findings)-1]
}

func (d *decoder) wrongType(node *tree.Node, want, advice string) *finding.Finding {
	complaint := "must be " + want + ", not " + node.Kind.String()
	if advice != "" {
		complaint += "; " + advice
	}
	return d.fail(finding.WrongType, complaint, advice)
}

func (d *decoder) wrongCollection(node *tree.Node, want tree.Kind) bool {
	advice := ""
	switch {
	case want == tree.List && node.Kind == tree.Map:
		advice = "start each item with a dash"
	case want == tree.List:
		advice = "put it in square brackets"
	case node.Kind == tree.List:
		advice = "write key: value lines without dashes"
	}
	d.wrongType(node, want.String(), advice)
	return false
}

// Subject names the value at a path for a message: its key, with the index if it is a list item.
func Subject(path tree.Path) string {
	for i, step := range slices.Backward(path) {
		if step.Index < 0 {
			return step.Key + path[i+1:].String()
		}
	}
	return "the value"
}
