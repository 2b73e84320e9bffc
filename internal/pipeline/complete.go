package pipeline

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/edit"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/output/filter"
	"github.com/trellis/trellis/internal/output/redact"
)

// maxExcerptColumn keeps a file that is one long line from costing its length for each finding.
const maxExcerptColumn = 4096

func (r *run) appendFindings(results []result, it *item, findings []finding.Finding) []result {
	results = slices.Grow(results, len(findings))
	for _, f := range findings {
		isGuess := it.unknown.Undermine(f.Path) && !rules.IsNative(f.Rule)
		if !isGuess && (!it.Encrypted || !isAboutCiphertext(it, f.Path)) {
			results = r.appendFinding(results, it.doc, it, f)
		}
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
		res.Excerpt = at.doc.excerpt(at.pos.Line)
	}
	res.ignored = r.ignores(at, f.Rule)

	rule := r.Catalogue.Find(f.Rule)
	res.Help, res.Via = cmp.Or(f.Help, rule.Help), src.via
	if template, via := at.template(); via != "" {
		at, res.Via = template, append([]string{via}, res.Via...)
	}
	res.File, res.Line, res.Column = at.file, int(at.pos.Line), int(at.pos.Column)
	var trail []*tree.Node
	if it != nil {
		res.Object, res.namespace = it.id, it.namespace()
		trail = it.index.Trail(make([]*tree.Node, 0, usualDepth), it.Root, f.Path)
		r.ignoreInRendering(&res, it)
		res.offerFix(it)
		if !r.Edits {
			res.Edits = nil
		}
	}
	res.Fingerprint = r.fingerprint(&res.Finding, doc, trail)
	if it != nil {
		redact.Finding(&res.Finding, trail)
	}
	return append(results, res)
}

// fingerprint takes the values along the finding's path, and none for a finding that is about no object.
func (r *run) fingerprint(f *finding.Finding, doc *document, trail []*tree.Node) string {
	about := []string{r.relative(f.File, doc.src), doc.src.rendering}
	for host := doc.src.host; host != nil; host = host.item.doc.src.host {
		about = append(about, host.path.String())
	}
	if trail == nil {
		// What cannot be read may hold anything, so any change to it makes the finding new.
		about = append(about, strings.ReplaceAll(string(doc.Text), "\r", ""))
	}
	if len(f.Path) == 0 && (trail != nil || len(doc.Text) == 0) {
		about = append(about, cmp.Or(f.Basis, f.Message))
	}
	return filter.Fingerprint(f, trail, about...)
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
	if it.home == nil {
		it.home = new(it.origin(nil))
	}
	res.home = *it.home
	if it.doc.src.isChart {
		res.ignored = r.ignores(it.doc.origin(it.nearest(res.Path).KeyPos), res.Rule)
	} else if home := res.home.doc; home != nil && res.File != res.home.file {
		pastItsFields := origin{file: res.home.file, doc: home, pos: tree.Position{Line: math.MaxInt32}}
		res.ignored = r.ignores(pastItsFields, res.Rule) || res.ignored
	}
	res.home.doc = nil
}

// offerFix keeps the finding's edits only if they can be applied.
func (res *result) offerFix(it *item) {
	if len(res.Edits) == 0 {
		return
	}
	overwrites := it.unknown.Obstruct(res.Edits)
	res.Edits = moved(res.Edits, func(path tree.Path) tree.Path { return slices.Concat(it.Prefix, path) })
	switch src := it.doc.src; {
	case src.rendering != "" || len(res.Via) > 0 && src.host == nil:
		res.Unfixable = "the object is rendered from other files"
	case src.host != nil:
		res.Unfixable = "the object is inside another"
	case it.Encrypted:
		res.Unfixable = "a change would break the SOPS file's checksum"
	case overwrites:
		res.Unfixable = "it would replace a value that cannot be read"
	default:
		res.Unfixable = edit.Obstacle(&it.doc.Document, res.Edits)
	}
	res.Edits = moved(res.Edits, it.doc.PathInFile)
	res.addsObject = slices.ContainsFunc(res.Edits, func(e finding.Edit) bool { return e.Op == finding.AddDocument })
	if res.Document, res.Offered = it.doc.Index, res.Fix; res.Unfixable != "" {
		res.Edits, res.Fix = nil, ""
	}
}

func moved(edits []finding.Edit, move func(tree.Path) tree.Path) []finding.Edit {
	edits = slices.Clone(edits)
	for i := range edits {
		edits[i].Path = move(edits[i].Path)
	}
	return edits
}
