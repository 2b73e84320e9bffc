package pipeline

import (
	"slices"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/output/filter"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/output/account"
)

// shelf holds a document at the least cost in memory, since a tree is most of what a document weighs. The stages see
// no difference: they call open, or entryOf.
//
// A document that needs no other is evaluated and finished as soon as it has arrived, and its tree is dropped. Any
// other waits with its tree packed, unless something else keeps that alive anyway.
type shelf struct {
	// doc lacks its tree and its objects, unless it is whole. It is nil if nothing will open it.
	doc             *load.Document
	whole, isPacked bool
	packed          tree.Packed
	early           *account.Entry
}

func (r *run) shelve(doc *document, opened *load.Document) shelf {
	if r.needsTree(doc, opened) {
		return shelf{doc: opened, whole: true}
	}
	bare := *opened
	bare.Root, bare.Objects = nil, nil
	needsOthers := func(o object) bool {
		// Whether a CRD is audited depends on how many its file has.
		return o.class != read.Manifest || o.verdict().Custom || !o.summary.StandsAlone() ||
			!opened.Alone && doc.unit.mayAudit(opened, &o)
	}
	switch isCompared := r.reuseUnit != nil && len(doc.objects) > 0; {
	case isCompared && (!doc.unit.Context || doc.unit.Rendering != nil):
	case doc.unit.Context:
		bare.Text = nil
		return shelf{doc: &bare}
	case !slices.ContainsFunc(doc.objects, needsOthers):
		return shelf{doc: &bare, early: new(r.finishDocument(doc, opened, surroundings{}))}
	}
	if packed, ok := tree.Pack(opened.Root); ok {
		return shelf{doc: &bare, packed: packed, isPacked: true}
	}
	return shelf{doc: opened, whole: true}
}

// needsTree reports whether a renderer, a unit inside the document or a policy on several objects will come back to it.
func (r *run) needsTree(doc *document, opened *load.Document) bool {
	isList := len(opened.Objects) > 0 && len(opened.Objects[0].Prefix) > 0
	holdsUnits := func(o object) bool { return o.mayBeBundle || len(o.verdict().configurations) > 0 }
	return r.keepsTrees || opened.Locate != nil || slices.ContainsFunc(doc.objects, holdsUnits) ||
		r.own != nil && r.own.NeedsTogether(isList)
}

// canOpen is false for a document whose tree has been dropped.
func (s shelf) canOpen() bool {
	return s.whole || s.isPacked
}

// open returns the document with its tree.
func (s shelf) open() *load.Document {
	if s.whole {
		return s.doc
	}
	doc := *s.doc
	doc.Root = s.packed.Unpack()
	if doc.Root == nil {
		doc.Flaws = nil
		_ = doc.Parse() // It has parsed before.
	}
	return doc.WithObjects()
}

// entryOf returns what comes of a document in its surroundings. What was worked out early holds unless those have
// something to add, as when one of its objects turns out to repeat another. Outside a comparison, this is the
// last use of the shelf.
func (r *run) entryOf(doc *document, around surroundings) account.Entry {
	if r.reuseUnit == nil {
		defer func() { doc.shelf = shelf{} }()
	}
	repeats := func(o object) bool { return around.graph.Repeats(o.summary) }
	if early := doc.shelf.early; early != nil && len(doc.findings) == 0 && !slices.ContainsFunc(doc.objects, repeats) {
		return *early
	}
	return r.finishDocument(doc, doc.shelf.open(), around)
}

// dropTexts lets go of the texts of a stream that no excerpt, comment or second parse will need.
func (r *run) dropTexts(arrived []arrival) {
	// Places in an embedded configuration and in piped templates are worked out from the text,
	// and an object of a bundle may turn out to repeat one under another key.
	if u := arrived[0].unit; u.Host != nil || u.Name == load.Stdin {
		return
	}
	type name struct{ kind, name string }
	count := map[name]int{}
	for _, doc := range arrived {
		for _, id := range doc.names {
			count[name{id.Kind, id.Name}]++
		}
	}
	mayRepeat := func(id finding.Object) bool { return count[name{id.Kind, id.Name}] > 1 }
	for _, doc := range arrived {
		var needed bool
		if doc.shelf.early != nil {
			needed = slices.ContainsFunc(doc.names, mayRepeat)
		} else {
			needed = doc.shelf.whole || r.Excerpts || filter.HasComments(doc.shelf.doc.Text)
		}
		switch {
		case needed || len(doc.findings) > 0:
		case doc.shelf.early != nil || doc.unit.Context:
			doc.shelf.doc = nil
		default:
			doc.shelf.doc.Text = nil
		}
	}
}
