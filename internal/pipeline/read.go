package pipeline

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync/atomic"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/output/filter"
	"github.com/trellis/trellis/internal/pace"
	"github.com/trellis/trellis/internal/relate"
	"github.com/trellis/trellis/internal/validate/config"
	"github.com/trellis/trellis/internal/validate/manifest"
	"github.com/trellis/trellis/internal/validate/schema"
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
	src.scope.partlyUnread.Store(true)
	src.findings = r.appendFinding(src.findings, &document{src: src}, nil, f)
}

func (r *run) readStream(src *source, stream io.Reader, share func(func())) {
	// The last to finish, of the splitting and the documents, sees the source whole.
	var pending atomic.Int64
	done := func() {
		if pending.Add(-1) < 0 {
			r.checkDocumentOrder(src)
			r.dropTexts(src)
		}
	}
	defer done()
	start := func(text *tree.Document, work func(*document)) (more bool) {
		if src.isBundle() && !src.host.budget.TakeDocument() {
			return false
		}
		doc := &document{Document: *text, src: src}
		src.docs = append(src.docs, doc)
		pending.Add(1)
		share(func() {
			defer done()
			pace.Yield()
			work(doc)
		})
		return r.ctx.Err() == nil
	}
	for text, err := range tree.Split(stream) {
		if err != nil {
			r.reportUnread(src, err)
		}
		if err != nil || r.ctx.Err() != nil {
			return
		}
		// Only the first two documents say anything by being empty.
		blank := len(src.docs) >= 2 && len(bytes.TrimSpace(bytes.TrimPrefix(text.Text, []byte("---")))) == 0
		if blank || src.wanted != nil && !src.wanted(text.Text) {
			continue
		}
		if list := r.longList(text); list != nil {
			for part, err := range list.Parts {
				if err != nil {
					start(text, func(doc *document) { r.reportUnparsed(doc, err) })
				} else if !start(part, r.readDocument) {
					return
				}
			}
		} else if !start(text, r.parse) {
			return
		}
	}
}

// longList returns the document as a list to read item by item, unless a comment or a policy needs it whole.
func (r *run) longList(text *tree.Document) *tree.LongList {
	if r.own != nil && r.own.NeedsTogether(true) {
		return nil
	}
	list := text.AsLongList()
	if list == nil || !read.IsListHead(list.Head) || filter.HasComments(list.HeadText) {
		return nil
	}
	return list
}

func (r *run) parse(doc *document) {
	if err := doc.Parse(); err != nil {
		r.reportUnparsed(doc, err)
		return
	}
	r.readDocument(doc)
}

func (r *run) reportUnparsed(doc *document, err error) {
	failure, ok := errors.AsType[*tree.Error](err)
	if !ok {
		r.fail(err)
		return
	}
	doc.src.scope.partlyUnread.Store(true)
	doc.findings = r.appendFinding(nil, doc, nil, finding.FromError("", failure))
	if doc.findings == nil {
		doc.skipped = "it cannot be read, and the rule that says so is off"
	}
}

// readDocument takes a parsed document as far as it can go alone, and puts its tree away until it is needed again.
func (r *run) readDocument(doc *document) {
	objects, skipped := read.Objects(&doc.Document)
	doc.skipped, doc.empty = skipped, doc.Root == nil
	if read.IsCiphertext(doc.Root.Get("kind")) {
		doc.src.scope.partlyUnread.Store(true)
	}
	// The comments of an overlay are read from its files, and those of an embedded source with its host.
	if src := doc.src; skipped == "" && src.host == nil && !src.context && (doc.locate == nil || src.isChart) {
		r.noteComments(doc, src.name)
	}
	finished, mayHavePlaceholders := true, unknown.MayHavePlaceholders(doc.Text)
	for _, object := range objects {
		it := &item{Object: object, doc: doc, id: relate.Identify(object.Root)}
		if doc.src.host != nil && !doc.src.isBundle() && it.Class != read.Configuration {
			continue
		}
		doc.items = append(doc.items, it)
		r.validate(it, mayHavePlaceholders)
		finished = finished && it.Class == read.Manifest && !it.custom && it.id.Kind != "Secret" && it.summary.StandsAlone() && it.embedded == nil
	}
	for _, it := range doc.items {
		if it.Class == read.Configuration || finished {
			r.judge(it)
		}
	}
	doc.putAway(finished)
}

func (r *run) validate(it *item, mayHavePlaceholders bool) {
	src, findings := it.doc.src, it.Findings
	switch it.Class {
	case read.Malformed:
		src.scope.partlyUnread.Store(true)
	case read.Configuration:
		it.summary = relate.Summarise(it.Root, nil, unknown.Fields{}, src.place, &src.profile.Settings)
		findings = append(findings, config.Check(it.Root, src.profile.GardenerMinor)...)
	case read.Manifest:
		verdict := manifest.Check(it.Root, src.profile.KubernetesMinor)
		it.unknown = it.unknown.With(it.Root, verdict.Unknown...)
		if !verdict.BuiltIn {
			it.unknown = it.unknown.With(it.Root, relate.UnknownFields(it.Root)...)
		}
		if mayHavePlaceholders {
			it.unknown = it.unknown.WithPlaceholders(it.Root)
		}
		// A budget under a misspelt kind or apiVersion is still meant as one.
		if verdict.Object == nil && (verdict.BuiltIn || strings.Contains(it.id.Kind, "Disruption")) {
			src.scope.partlyUnread.Store(true)
		}
		it.summary = relate.Summarise(it.Root, verdict.Object, it.unknown, src.place, &src.profile.Settings)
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
