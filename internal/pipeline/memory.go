package pipeline

import (
	"slices"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/read"
)

// putAway drops or packs the tree, unless rendering, a bundle or an embedded configuration will come back to it.
func (d *document) putAway(finished bool) {
	if d.locate != nil || slices.ContainsFunc(d.items, func(it *item) bool { return it.id.Kind == "Secret" || it.embedded != nil }) {
		return
	}
	ok := true
	if !finished && !d.src.context {
		d.packed, ok = tree.Pack(d.Root)
	}
	if ok {
		d.drop()
	}
}

// drop lets go of the tree, which is most of what a document weighs.
func (d *document) drop() {
	d.Root, d.lines, d.shown = nil, lazyLines{}, shownText{}
	for _, it := range d.items {
		it.Root, it.index = nil, nil
	}
}

// dropTexts lets go of the text that no excerpt and no second parse will need.
func (r *run) dropTexts(src *source) {
	// Places in an embedded configuration and in piped templates are worked out from the text,
	// and an object of a bundle may turn out to repeat one under another key.
	if src.host != nil || src.name == Stdin {
		return
	}
	type name struct{ kind, name string }
	count := map[name]int{}
	for _, doc := range src.docs {
		for _, it := range doc.items {
			count[name{it.id.Kind, it.id.Name}]++
		}
	}
	for _, doc := range src.docs {
		needed := r.Excerpts
		if doc.packed == (tree.Packed{}) {
			needed = slices.ContainsFunc(doc.items, func(it *item) bool { return count[name{it.id.Kind, it.id.Name}] > 1 })
		}
		if doc.Root == nil && !needed {
			doc.Text = nil
		}
	}
}

// restore brings a dropped tree back. Only for the rare object that was finished and turns out to be a duplicate
// does that mean parsing again.
func (d *document) restore() error {
	if d.Root != nil {
		return nil
	}
	if d.Root, d.packed = d.packed.Unpack(), (tree.Packed{}); d.Root == nil {
		d.Flaws = nil
		if err := d.Parse(); err != nil {
			return err
		}
	}
	objects, _ := read.Objects(&d.Document)
	for i, it := range d.items {
		it.Root = objects[i].Root
	}
	return nil
}
