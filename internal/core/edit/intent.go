package edit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

var (
	errShared   = errors.New("the value is shared through a YAML anchor, so its other users would change too")
	errConflict = errors.New("another fix changes the same field")
	errMissing  = errors.New("the field does not exist")
)

// intent is what is to become of one value of the document.
type intent struct {
	// value replaces it.
	value *tree.Node
	// key replaces its key.
	key *string
	// added are new entries or items after its own.
	added           []tree.Node
	removed, quoted bool
	// inside says that values inside it have intents.
	inside bool
}

// draft is a document as its accepted changes would leave it, held as an intent for each value that they touch.
// It never alters the tree or the edits' values.
type draft struct {
	doc       *tree.Document
	intents   map[*tree.Node]intent
	documents []*tree.Node
	// undo has the intents that the current change has replaced.
	undo []replaced
}

type replaced struct {
	node   *tree.Node
	intent intent
}

func newDraft(doc *tree.Document) *draft {
	return &draft{doc: doc, intents: map[*tree.Node]intent{}}
}

// add takes in all the edits, or none.
func (d *draft) add(edits []finding.Edit) error {
	documents := d.documents
	d.undo = d.undo[:0]
	for _, edit := range edits {
		if err := d.addEdit(edit); err != nil {
			for _, previous := range slices.Backward(d.undo) {
				d.intents[previous.node] = previous.intent
			}
			d.documents = documents
			return err
		}
	}
	return nil
}

func (d *draft) put(node *tree.Node, in intent) {
	d.undo = append(d.undo, replaced{node, d.intents[node]})
	d.intents[node] = in
}

func (d *draft) addEdit(edit finding.Edit) error {
	switch {
	case d.doc.Root == nil:
		return errors.New("the document is empty")
	case edit.Value == nil && edit.Op != finding.Remove && edit.Op != finding.Quote:
		return errors.New("the edit has no value")
	case edit.Op == finding.AddDocument:
		return d.addDocument(edit.Value)
	case len(edit.Path) == 0 && edit.Op != finding.Append:
		return errors.New("the edit names no field")
	}
	var parent *tree.Node
	node := d.doc.Root
	for depth, step := range edit.Path {
		in := d.intents[node]
		next := node.Step(step)
		switch {
		case node.Shared:
			return errShared
		case in.removed || in.quoted:
			return errConflict
		case next == nil || in.value != nil:
			return d.create(node, edit.Path[depth:], edit)
		case !in.inside:
			in.inside = true
			d.put(node, in)
		}
		parent = node
		node = next
	}
	switch edit.Op {
	case finding.Set:
		return d.set(parent, node, edit.Value)
	case finding.Append:
		return d.create(node, nil, edit)
	case finding.Remove:
		return d.remove(parent, node)
	case finding.Rename:
		return d.rename(parent, node, edit.Value.Text)
	case finding.Quote:
		if node.Key == "true" || node.Key == "false" {
			return errors.New("the key is read as a boolean too, as on and yes are; quote both")
		}
		return d.quote(node)
	}
	return fmt.Errorf("the operation %q is unknown", edit.Op)
}

func (d *draft) addDocument(value *tree.Node) error {
	if d.doc.JSON {
		return errors.New("a JSON file cannot take another document")
	}
	if len(value.Entries()) == 0 {
		return errors.New("the new document is not an object")
	}
	d.documents = append(d.documents, value)
	return nil
}

func (d *draft) set(parent, node, value *tree.Node) error {
	in := d.intents[node]
	switch {
	case in.value != nil && tree.Equal(in.value, value):
		return nil
	case in.removed || in.changesValue():
		return errConflict
	case !tree.Equal(node, value) && isNeededElsewhere(parent, node):
		return errShared
	}
	in.value = value
	d.put(node, in)
	return nil
}

func (in intent) changesValue() bool {
	return in.value != nil || in.quoted || in.inside || len(in.added) > 0
}

// create carries out a Set or an Append on what the document does not hold yet. The path starts at the node.
func (d *draft) create(node *tree.Node, path tree.Path, edit finding.Edit) (err error) {
	in := d.intents[node]
	switch {
	case edit.Op != finding.Set && edit.Op != finding.Append && in.value == nil:
		return errMissing
	case edit.Op != finding.Set && edit.Op != finding.Append, in.removed, in.quoted:
		return errConflict
	case node.Shared:
		return errShared
	case in.value != nil || node.Kind == tree.Null:
		in.value, err = graft(in.value, path, edit)
	case len(path) > 0 && d.isRenamedTo(node, path[0].Key):
		return errConflict
	default:
		var added *tree.Node
		added, err = graft(&tree.Node{Kind: node.Kind, Children: in.added}, path, edit)
		if err == nil {
			in.added = added.Children
		}
	}
	if err == nil {
		d.put(node, in)
	}
	return err
}

// graft returns new material with the edit in it. It only ever adds, and leaves its argument as it was.
func graft(into *tree.Node, path tree.Path, edit finding.Edit) (*tree.Node, error) {
	switch {
	case len(path) == 0 && edit.Op == finding.Append:
		return graftItem(into, edit.Value)
	case len(path) == 0 && into != nil && !tree.Equal(into, edit.Value):
		return nil, errConflict
	case len(path) == 0:
		return edit.Value, nil
	case path[0].Index >= 0:
		return nil, errors.New("the list has no such item")
	case into != nil && into.Kind != tree.Map:
		return nil, fmt.Errorf("%s stands where the fix needs a map", into.Kind)
	}
	key := path[0].Key
	entries := into.Entries()
	child, err := graft(into.Get(key), path[1:], edit)
	if err != nil {
		return nil, err
	}
	entry := *child
	entry.Key = key
	at := slices.IndexFunc(entries, func(e tree.Node) bool { return e.Key == key })
	if at < 0 {
		return &tree.Node{Kind: tree.Map, Children: append(slices.Clip(entries), entry)}, nil
	}
	entries = slices.Clone(entries)
	entries[at] = entry
	return &tree.Node{Kind: tree.Map, Children: entries}, nil
}

func graftItem(into, value *tree.Node) (*tree.Node, error) {
	if into != nil && into.Kind != tree.List {
		return nil, fmt.Errorf("%s stands where the fix needs a list", into.Kind)
	}
	if slices.ContainsFunc(into.Items(), func(item tree.Node) bool { return tree.Equal(&item, value) }) {
		return into, nil
	}
	item := *value
	item.Key = ""
	return &tree.Node{Kind: tree.List, Children: append(slices.Clip(into.Items()), item)}, nil
}

func (d *draft) remove(parent, node *tree.Node) error {
	in := d.intents[node]
	switch {
	case in.changesValue() || in.key != nil:
		return errConflict
	case isNeededElsewhere(parent, node):
		return errShared
	}
	in.removed = true
	d.put(node, in)
	return d.checkKeyUncoversNothing(parent)
}

func (d *draft) rename(parent, node *tree.Node, key string) error {
	in := d.intents[node]
	added := tree.Node{Kind: tree.Map, Children: d.intents[parent].added}
	switch {
	case parent.Kind != tree.Map:
		return errors.New("a list item has no key")
	case key == node.Key || in.key != nil && *in.key == key:
		return nil
	case !isWrittenIn(parent, node):
		return errShared
	case parent.Get(key) != nil:
		return errors.New("the map has that key already")
	case in.removed || in.key != nil || added.Get(key) != nil || d.isRenamedTo(parent, key):
		return errConflict
	}
	in.key = &key
	d.put(node, in)
	return d.checkKeyUncoversNothing(parent)
}

func (d *draft) isRenamedTo(parent *tree.Node, key string) bool {
	if !d.intents[parent].inside {
		return false
	}
	for i := range parent.Entries() {
		if renamed := d.intents[&parent.Children[i]].key; renamed != nil && *renamed == key {
			return true
		}
	}
	return false
}

func (d *draft) quote(node *tree.Node) error {
	in := d.intents[node]
	switch {
	case node.Kind == tree.List || node.Kind == tree.Map:
		return fmt.Errorf("%s cannot be quoted", node.Kind)
	case node.Kind == tree.String:
		return nil
	case node.Shared:
		return errShared
	case in.removed || in.value != nil:
		return errConflict
	}
	in.quoted = true
	d.put(node, in)
	return nil
}

// checkKeyUncoversNothing refuses to take a key out of a map where another value of it could come to light.
func (d *draft) checkKeyUncoversNothing(parent *tree.Node) error {
	if parent.Kind != tree.Map {
		return nil
	}
	if slices.ContainsFunc(d.doc.Flaws, func(flaw tree.Flaw) bool { return flaw.Duplicate }) {
		return errors.New("the document repeats a key; mend that first")
	}
	if slices.ContainsFunc(parent.Children, func(entry tree.Node) bool { return entry.KeyPos.Compare(parent.Pos) < 0 }) {
		return errors.New("the map merges a YAML anchor, which may hold the same key")
	}
	return nil
}

// isWrittenIn reports whether an entry's key surely stands in the parent's own text, and does not come through `<<`.
func isWrittenIn(parent, node *tree.Node) bool {
	return !node.Shared || parent.Kind == tree.List ||
		parent.Style != tree.Flow && node.KeyPos.Column == parent.Pos.Column && node.KeyPos.Line >= parent.Pos.Line
}

// isNeededElsewhere reports whether deleting the value's text would change another value.
func isNeededElsewhere(parent, node *tree.Node) bool {
	return !isWrittenIn(parent, node) || holdsAnchor(node, node.KeyPos)
}

// holdsAnchor tells an anchor from an alias by its text, which for an alias comes before the start.
func holdsAnchor(node *tree.Node, start tree.Position) bool {
	if node.Shared {
		return node.Pos.Compare(start) >= 0
	}
	return slices.ContainsFunc(node.Children, func(child tree.Node) bool { return holdsAnchor(&child, start) })
}

// intended returns what the value is to become.
func (d *draft) intended(node *tree.Node) tree.Node {
	in := d.intents[node]
	result := *node
	switch {
	case in.value != nil:
		result = *in.value
		result.Key = node.Key
	case in.inside || len(in.added) > 0:
		result.Children = make([]tree.Node, 0, len(node.Children)+len(in.added))
		for i := range node.Children {
			if child := &node.Children[i]; !d.intents[child].removed {
				result.Children = append(result.Children, d.intended(child))
			}
		}
		result.Children = append(result.Children, in.added...)
	}
	if in.key != nil {
		result.Key = *in.key
	}
	return result
}
