package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/edit"
	"github.com/trellis/trellis/internal/filter"
	"github.com/trellis/trellis/internal/finding"
	"github.com/trellis/trellis/internal/read"
	"github.com/trellis/trellis/internal/tree"
)

// maxExcerptColumn keeps a file that is one long line from costing its length for each finding.
const maxExcerptColumn = 4096

func (r *run) appendFindings(results []result, it *item, findings []finding.Finding) []result {
	results = slices.Grow(results, len(findings))
	for _, f := range findings {
		if it.Encrypted && isAboutCiphertext(it, f.Path) {
			continue
		}
		results = r.appendFinding(results, it.doc, it, f)
	}
	return results
}

func isAboutCiphertext(it *item, path tree.Path) bool {
	node, depth := it.Root.Nearest(path)
	if depth < len(path) && node.Kind != tree.String {
		return false
	}
	return read.IsCiphertext(node) || len(path) > 0 && slices.ContainsFunc(node.Children, func(child tree.Node) bool { return read.IsCiphertext(&child) })
}

// appendFinding completes a finding about an object or, without one, about a document, unless its rule is off.
func (r *run) appendFinding(results []result, doc *document, it *item, f finding.Finding) []result {
	src := doc.src
	if f.Severity = src.profile.Rules.Severity(f.Rule, f.Severity); f.Severity == finding.Off || src.context {
		return results
	}
	res := result{Finding: f, rendered: src.rendering != ""}
	written := tree.Position{Line: int32(f.Line), Column: int32(f.Column)}
	var at origin
	switch {
	case f.File != "":
		at = origin{file: f.File, pos: written}
	case it == nil || f.Line > 0 && doc.locate == nil:
		at = doc.origin(written)
	default:
		at = it.origin(f.Path)
	}
	if r.Excerpts && at.doc != nil && at.pos.Column <= maxExcerptColumn {
		res.Excerpt = strings.TrimRight(at.doc.line(at.pos.Line), "\r\n")
	}
	res.ignored = filter.Ignore(r.commentsOf(at, false), f.Rule, at.pos.Line)

	rule := r.Catalogue.Find(f.Rule)
	res.Help, res.Via = cmp.Or(f.Help, rule.Help), src.via
	if template, via := at.template(); via != "" {
		at, res.Via = template, append([]string{via}, res.Via...)
	}
	res.File, res.Line, res.Column = at.file, int(at.pos.Line), int(at.pos.Column)

	about := []string{r.relative(res.File, src), src.rendering}
	for host := src.host; host != nil; host = host.item.doc.src.host {
		about = append(about, host.path.String())
	}
	var root *tree.Node
	if it == nil {
		// What cannot be read may hold anything, so any change to it makes the finding new.
		about = append(about, strings.ReplaceAll(string(doc.Text), "\r", ""))
	} else {
		root, res.Object, res.namespace = it.Root, it.id, it.namespace()
		r.ignoreInRendering(&res, it)
		res.offerFix(it)
		if !r.Edits {
			res.Edits = nil
		}
	}
	if len(f.Path) == 0 && (it != nil || len(doc.Text) == 0) {
		about = append(about, f.Message)
	}
	res.Fingerprint = filter.Fingerprint(&res.Finding, root, about...)
	return append(results, res)
}

func (r *run) relative(file string, src *source) string {
	if file == src.name && src.relative != "" {
		return src.relative
	}
	return r.Settings.Relative(file)
}

// ignoreInRendering also asks the comments that helm has kept, and those of the base that a patch has changed.
func (r *run) ignoreInRendering(res *result, it *item) {
	if it.doc.locate == nil {
		return
	}
	res.home = it.origin(nil)
	if it.doc.src.isChart {
		node, _ := it.Root.Nearest(res.Path)
		res.ignored = filter.Ignore(r.commentsOf(it.doc.origin(node.KeyPos), false), res.Rule, node.KeyPos.Line)
	} else if home := res.home.doc; home != nil && res.File != res.home.file {
		pastItsFields := home.Line + int32(len(home.Text))
		res.ignored = filter.Ignore(r.commentsOf(res.home, false), res.Rule, pastItsFields) || res.ignored
	}
	res.home.doc = nil
}

// offerFix keeps the finding's edits only if they can be applied.
func (res *result) offerFix(it *item) {
	if len(res.Edits) == 0 {
		return
	}
	if len(it.Prefix) > 0 {
		res.Edits = slices.Clone(res.Edits)
		for i := range res.Edits {
			res.Edits[i].Path = slices.Concat(it.Prefix, res.Edits[i].Path)
		}
	}
	switch src := it.doc.src; {
	case src.rendering != "" || len(res.Via) > 0 && src.host == nil:
		res.Unfixable = "the object is rendered from other files"
	case src.host != nil:
		res.Unfixable = "the object is inside another"
	case it.Encrypted:
		res.Unfixable = "a change would break the SOPS file's checksum"
	default:
		res.Unfixable = edit.Obstacle(&it.doc.Document, res.Edits)
	}
	if res.Document, res.Offered = it.doc.Index, res.Fix; res.Unfixable != "" {
		res.Edits, res.Fix = nil, ""
	}
}
