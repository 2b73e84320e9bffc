package check

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"

	"github.com/trellis/trellis/internal/config"
	"github.com/trellis/trellis/internal/finding"
	"github.com/trellis/trellis/internal/manifest"
	"github.com/trellis/trellis/internal/pace"
	"github.com/trellis/trellis/internal/read"
	"github.com/trellis/trellis/internal/relate"
	"github.com/trellis/trellis/internal/schema"
	"github.com/trellis/trellis/internal/tree"
)

func (r *run) readFile(src *source, share func(func())) {
	if content, given := r.input.Contents[src.name]; given {
		r.readStream(src, bytes.NewReader(content), share)
		return
	}
	if src.name == Stdin {
		r.readStream(src, r.input.Stdin, share)
		return
	}
	file, err := os.Open(src.name)
	if err != nil {
		r.reportUnread(src, err)
		return
	}
	defer file.Close()
	r.readStream(src, file, share)
}

func (r *run) reportUnread(src *source, err error) {
	f := finding.Finding{Rule: finding.Unreadable, Message: "the file cannot be read: " + err.Error(), Line: 1, Column: 1}
	if failure := (*tree.Error)(nil); errors.As(err, &failure) {
		f = finding.FromError("", failure)
	} else if pathError := (*fs.PathError)(nil); errors.As(err, &pathError) {
		f.Message = "the file cannot be read: " + pathError.Err.Error()
	}
	src.findings = r.appendFinding(src.findings, &document{src: src}, nil, f)
}

func (r *run) readStream(src *source, stream io.Reader, share func(func())) {
	// The last to finish, of the splitting and the documents, sees the source whole.
	var (
		mu      sync.Mutex
		pending = 1
	)
	count := func(change int) {
		mu.Lock()
		pending += change
		last := pending == 0
		mu.Unlock()
		if last {
			r.checkDocumentOrder(src)
			r.dropTexts(src)
		}
	}
	defer count(-1)
	for text, err := range tree.Split(stream) {
		if err != nil {
			r.reportUnread(src, err)
		}
		if err != nil || r.ctx.Err() != nil {
			return
		}
		if src.wanted != nil && !src.wanted(text.Text) {
			continue
		}
		doc := &document{Document: *text, src: src}
		src.docs = append(src.docs, doc)
		count(1)
		share(func() {
			defer count(-1)
			pace.Yield()
			if err := doc.Parse(); err == nil {
				r.readDocument(doc)
			} else if failure := (*tree.Error)(nil); errors.As(err, &failure) {
				doc.findings = r.appendFinding(nil, doc, nil, finding.FromError("", failure))
			} else {
				r.fail(err)
			}
		})
	}
}

// readDocument takes a parsed document as far as it can go alone, and puts its tree away until it is needed again.
func (r *run) readDocument(doc *document) {
	objects, skipped := read.Objects(&doc.Document)
	doc.skipped, doc.empty = skipped, doc.Root == nil
	if skipped == "" {
		r.commentsOf(doc.origin(tree.Position{Line: doc.Line}), true)
	}
	finished := true
	for _, object := range objects {
		it := &item{Object: object, doc: doc, id: relate.Identify(object.Root)}
		if host := doc.src.host; host != nil && host.budget == nil && it.Class != read.Configuration {
			continue
		}
		doc.items = append(doc.items, it)
		r.validate(it)
		finished = finished && it.Class == read.Manifest && !it.custom && it.id.Kind != "Secret" && it.summary.StandsAlone() && it.embedded == nil
	}
	for _, it := range doc.items {
		if it.Class == read.Configuration || finished {
			r.judge(it)
		}
	}
	if doc.locate != nil || slices.ContainsFunc(doc.items, func(it *item) bool { return it.id.Kind == "Secret" || it.embedded != nil }) {
		return
	}
	ok := true
	if !finished && !doc.src.context {
		doc.packed, ok = tree.Pack(doc.Root)
	}
	if ok {
		doc.drop()
	}
}

// drop lets go of the tree, which is most of what a document weighs.
func (d *document) drop() {
	d.Root, d.shown, d.shownOnce = nil, nil, sync.Once{}
	for _, it := range d.items {
		it.Root = nil
	}
}

// dropTexts lets go of the text that no excerpt and no second parse will need.
func (r *run) dropTexts(src *source) {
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

func (r *run) validate(it *item) {
	src, findings := it.doc.src, it.Findings
	switch it.Class {
	case read.Configuration:
		it.summary = relate.Summarise(it.Root, nil, src.place, &src.profile.Settings)
		findings = append(findings, config.Check(it.Root, src.profile.GardenerMinor)...)
	case read.Manifest:
		verdict := manifest.Check(it.Root, src.profile.KubernetesMinor)
		it.summary = relate.Summarise(it.Root, verdict.Object, src.place, &src.profile.Settings)
		it.custom, findings = !verdict.BuiltIn, append(findings, verdict.Findings...)
		if group, kind := schema.Defines(it.Root); kind != "" {
			it.definition = &definition{groupKind{group, kind}, schema.NewDefinition(it.Root)}
		}
		if verdict.BuiltIn && !src.context {
			for _, value := range read.Configurations(it.Root) {
				r.readEmbedded(it, value, &host{})
			}
		}
	}
	it.Findings, it.findings = nil, r.appendFindings(nil, it, findings)
}

func (r *run) readEmbedded(it *item, value read.Value, in *host) {
	outer := it.doc.src
	in.item, in.path = it, value.Path
	where := fmt.Sprintf("%s %q, key %q", it.id.Kind, it.id.Name, value.Path[1].Key)
	src := &source{
		name: outer.name, scope: outer.scope, profile: outer.profile, rendering: outer.rendering, host: in,
		via: append(slices.Clip(outer.via), where), place: outer.place,
	}
	if in.budget != nil {
		// A bundle is one unit, and what names no namespace in it goes to the default one.
		src.place.Unit += fmt.Sprintf("\x00%d\x00%s", it.doc.Index, it.Prefix)
		src.profile = r.profileOf(outer.name, "default")
	}
	it.embedded = append(it.embedded, src)
	r.readStream(src, bytes.NewReader(value.Text), inline)
}

// maxBundleDepth is how often a bundle may stand in a bundle.
const maxBundleDepth = 8

// readBundles expands the Secrets that are bundles, and then those that came out of them.
func (r *run) readBundles() {
	for _, in := range r.scopes {
		for {
			all := slices.Collect(items(in.sources))
			named := relate.Bundled(summaries(all))
			bundles := slices.DeleteFunc(all, func(it *item) bool {
				return it.id.Kind != "Secret" || it.custom || it.bundled || it.doc.src.context || !named[it.summary] && !read.HasBundleKey(it.Root)
			})
			if len(bundles) == 0 || r.ctx.Err() != nil {
				break
			}
			if bundles[0].doc.src.host == nil {
				r.each(len(bundles), func(i int, _ func(func())) { r.readBundle(bundles[i]) })
				continue
			}
			// Inner bundles share their budget, so their order must not be left to chance.
			for _, it := range bundles {
				r.readBundle(it)
			}
		}
	}
}

func (r *run) readBundle(it *item) {
	// What looked like a configuration is read again as the part of a bundle that it is.
	it.bundled, it.embedded = true, nil
	outer := cmp.Or(it.doc.src.host, &host{budget: new(tree.MaxBytes)})
	if outer.depth >= maxBundleDepth {
		message := fmt.Sprintf("bundles nest deeper than the limit of %d", maxBundleDepth)
		it.findings = r.appendFindings(it.findings, it, []finding.Finding{{Rule: finding.Limit, Message: message}})
		return
	}
	streams, findings := read.Bundle(it.Root, outer.budget)
	it.findings = r.appendFindings(it.findings, it, findings)
	for _, stream := range streams {
		r.readEmbedded(it, stream, &host{budget: outer.budget, depth: outer.depth + 1})
	}
}

func summaries(list []*item) []*relate.Object {
	var objects []*relate.Object
	for _, it := range list {
		if it.Class == read.Manifest {
			objects = append(objects, it.summary)
		}
	}
	return objects
}

// checkDocumentOrder reports what Gardener loses by reading only the first document of a configuration file.
// A stream that also has Kubernetes objects is evidently not such a file.
func (r *run) checkDocumentOrder(src *source) {
	var configuration *item
	for _, doc := range src.docs {
		for _, it := range doc.items {
			if it.Class != read.Configuration {
				return
			}
			configuration = cmp.Or(configuration, it)
		}
	}
	if configuration == nil {
		return
	}
	// Comments above the first --- are no document.
	docs := src.docs
	if docs[0].empty && !bytes.HasPrefix(docs[0].Text, []byte("---")) {
		docs = docs[1:]
	}
	for _, doc := range docs[1:] {
		if doc.empty || doc.findings != nil {
			continue
		}
		f := finding.Finding{
			Rule: finding.ConfigHarmful, Message: "Gardener reads only the first document of a configuration, so this one is lost",
			Help: "remove the surplus --- above it", Line: int(doc.Line), Column: 1, Object: configuration.id,
		}
		if docs[0].empty {
			f.Message = "Gardener reads only the first document of a configuration, which is empty, so this one is lost"
		}
		doc.skipped, doc.findings = "", r.appendFinding(nil, doc, nil, f)
	}
}
