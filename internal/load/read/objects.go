// Package read finds the objects in a parsed document: those of a List, and those inside ConfigMaps and Secrets.
package read

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
)

// Class says how an object is checked.
type Class uint8

// The classes.
const (
	// Manifest is a Kubernetes object, built in or custom.
	Manifest Class = iota
	// Configuration is that of a Gardener component, or of a kind that the caller has registered.
	Configuration
	// Malformed is meant as an object, but only its findings are known.
	Malformed
)

// Object is one object of a document.
type Object struct {
	Root *tree.Node
	// Prefix leads from the document's root to the object's.
	Prefix tree.Path
	Class  Class
	// Encrypted marks a SOPS file, some of whose values are ciphertext.
	Encrypted bool
	// Findings are what reading found.
	Findings []finding.Finding
}

// Objects returns the objects of a document, or else why it is skipped. An empty document has neither.
func Objects(doc *tree.Document, own kinds.Own) (objects []Object, skipped string) {
	return objectsOf(doc, own, false)
}

// RenderedObjects is [Objects] for what an overlay or a chart yields. All of that is sent to a cluster, so none of it
// is foreign.
func RenderedObjects(doc *tree.Document, own kinds.Own) (objects []Object, skipped string) {
	return objectsOf(doc, own, true)
}

func objectsOf(doc *tree.Document, own kinds.Own, rendered bool) (objects []Object, skipped string) {
	root := doc.Root
	if root == nil {
		return nil, ""
	}
	encrypted := IsEncrypted(root)
	if encrypted {
		root = root.Without("sops")
	}
	if encrypted && IsCiphertext(root.Get("kind")) {
		return nil, "encrypted with SOPS"
	}
	switch {
	case doc.Part != nil:
		for i := range root.Children {
			item := typed(&root.Children[i], doc.Part.Head.Get("apiVersion"), doc.Part.Head.Get("kind"))
			objects = unwrap(objects, item, tree.Path{{Index: i}})
		}
	case own.Index(root) >= 0:
		objects = []Object{{Root: root, Class: Configuration}}
	case isMeantAsObject(root):
		objects = unwrap(nil, root, nil)
	case isArrayOfObjects(root):
		for i := range root.Children {
			objects = unwrap(objects, &root.Children[i], tree.Path{{Index: i}})
		}
	case !rendered || isBlank(root) || IsSealed(doc.Root):
		return nil, "not a Kubernetes object or a known configuration"
	case root.Kind == tree.Map:
		objects = unwrap(nil, root, nil)
	default:
		found := finding.Finding{Rule: finding.WrongType, Message: fmt.Sprintf("an object cannot be %s", root.Kind)}
		objects = []Object{{Root: root, Class: Malformed, Findings: []finding.Finding{found}}}
	}
	if len(objects) == 0 && len(doc.Flaws) > 0 {
		objects = []Object{{Root: root, Class: Malformed}}
	}
	for i := range objects {
		objects[i].Encrypted = encrypted
	}
	for _, flaw := range doc.Flaws {
		reportFlaw(objects, flaw)
	}
	return objects, ""
}

func isBlank(root *tree.Node) bool {
	return root.Kind == tree.Null || root.Kind == tree.Map && len(root.Children) == 0
}

func isList(root *tree.Node) bool {
	kind := root.Get("kind").Str()
	return kind == "List" || strings.HasSuffix(kind, "List") && root.Get("items").Is(tree.List)
}

// IsListHead reports whether a document without its items is that of a well-formed list of objects.
func IsListHead(head *tree.Node) bool {
	return strings.HasSuffix(head.Get("kind").Str(), "List") && head.Get("apiVersion").Str() != ""
}

func unwrap(objects []Object, root *tree.Node, prefix tree.Path) []Object {
	object := Object{Root: root, Prefix: prefix}
	apiVersion, kind := root.Get("apiVersion"), root.Get("kind")
	switch {
	case kinds.IsConfiguration(apiVersion.Str(), kind.Str()):
		object.Class = Configuration
	case apiVersion.Str() == "":
		return withItems(append(objects, object.lacking("apiVersion")), object)
	case kind.Str() == "":
		return withItems(append(objects, object.lacking("kind")), object)
	case isList(root):
		items := root.Get("items")
		if items == nil || items.IsSet() && items.Kind != tree.List {
			return append(objects, object.lacking("items"))
		}
		for i := range items.Items() {
			objects = unwrap(objects, typed(&items.Children[i], apiVersion, kind), prefix.Child("items").Item(i))
		}
		return objects
	case root.Get("metadata") == nil && needsMetadata(kinds.GroupOf(apiVersion.Text)):
		object = object.lacking("metadata")
	}
	return append(objects, object)
}

// needsMetadata leaves out the built-in kinds, whose own checks say what they lack.
func needsMetadata(group string) bool {
	return !kinds.BuiltInGroup(group) && !isGardenerConfiguration(group)
}

// withItems adds the objects in a List whose own type is incomplete.
func withItems(objects []Object, list Object) []Object {
	items := list.Root.Get("items").Items()
	for i := range items {
		if isMeantAsObject(&items[i]) {
			objects = unwrap(objects, &items[i], list.Prefix.Child("items").Item(i))
		}
	}
	return objects
}

func (o Object) lacking(key string) Object {
	o.Class = Malformed
	o.Findings = missing(o.Root, key)
	return o
}

// typed gives an item of a list such as RoleList the type that it may leave out.
func typed(item, apiVersion, listKind *tree.Node) *tree.Node {
	if item.Kind != tree.Map || item.Get("kind") != nil || item.Get("apiVersion") != nil || listKind.Text == "List" {
		return item
	}
	whole, kind := *item, *listKind
	kind.Text = strings.TrimSuffix(kind.Text, "List")
	whole.Children = append([]tree.Node{*apiVersion, kind}, item.Children...)
	return &whole
}

func missing(root *tree.Node, key string) []finding.Finding {
	if value := root.Get(key); value.IsSet() && value.Kind != tree.String {
		return []finding.Finding{{Rule: finding.WrongType, Path: tree.Keys(key),
			Message: fmt.Sprintf("%s cannot be %s", key, value.Kind)}}
	}
	if entry := meantAs(root, key); entry != nil && entry.Key != key {
		return []finding.Finding{{
			Rule: finding.UnknownField, Path: tree.Keys(entry.Key),
			Message: fmt.Sprintf("unknown field %q; did you mean %q?", entry.Key, key),
			Fix:     finding.Unsafe, Edits: []finding.Edit{finding.RenameKey(tree.Keys(entry.Key), key)},
		}}
	}
	return []finding.Finding{{Rule: finding.SchemaInvalid, Path: tree.Keys(key), Message: "the object has no " + key}}
}

// reportFlaw gives the flaw to the object that holds it, or else to the first. The objects are in document order.
func reportFlaw(objects []Object, flaw tree.Flaw) {
	f := finding.FromFlaw(flaw)
	after, _ := slices.BinarySearchFunc(objects, flaw.Pos, func(object Object, pos tree.Position) int {
		return 2*object.Root.KeyPos.Compare(pos) - 1
	})
	holder := &objects[max(after-1, 0)]
	if depth := len(holder.Prefix); depth <= len(f.Path) && slices.Equal(holder.Prefix, f.Path[:depth]) {
		f.Path = f.Path[depth:]
	}
	holder.Findings = append(holder.Findings, f)
}
