package helm

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"sync"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/load/render"
)

// standIn passes for a number and for a name.
const standIn = "7"

var (
	lookup       = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\blookup\s+["$(.]`) })
	capabilities = []byte(".Capabilities")
)

func (r *rendering) unknownInValues() []string {
	return slices.DeleteFunc(slices.Clone(r.release.Unknown), func(marker string) bool {
		return !slices.ContainsFunc(r.values, func(l layer) bool { return l.isUsers() && unknown.InValue(l.root, marker) })
	})
}

// lacksValues reports whether the chart will get other values than it gets here.
func (r *rendering) lacksValues() bool {
	return r.release.Unfinished || len(r.unknown) > 0
}

func (r *rendering) withStandIns(values []byte) []byte {
	if !r.usesStandIns {
		return values
	}
	for _, marker := range r.unknown {
		quoted := (&tree.Node{Kind: tree.String, Text: marker}).JSON()
		values = bytes.ReplaceAll(values, quoted[1:len(quoted)-1], []byte(standIn))
	}
	return values
}

// markUnknown puts a marker back into the fields that a template has worked out from one, as with int or b64enc. Those
// are the fields that change when the markers do.
func (r *rendering) markUnknown(ctx context.Context, documents []document) {
	if len(r.unknown) == 0 {
		return
	}
	r.usesStandIns = true
	output, _ := r.runHelm(ctx) // Without a counterpart, every document may differ.
	again, _ := r.split(output)
	others := map[template][]*tree.Document{}
	for _, doc := range again {
		others[doc.template] = append(others[doc.template], doc.parsed)
	}
	compares := r.comparingTemplates()
	for i, doc := range documents {
		var other *tree.Document
		if rest := others[doc.template]; len(rest) > 0 {
			other, others[doc.template] = rest[0], rest[1:]
		}
		documents[i].mayDiffer = other == nil || doc.parsed == nil ||
			!tree.Equal(doc.parsed.Root.Get("kind"), other.Root.Get("kind")) ||
			!r.markChanges(doc.parsed.Root, other.Root) || compares[doc.template]
	}
}

var comparison = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(?:eq|ne) [^}]*`) })

// comparingTemplates finds those that compare an unknown value, by its key, with something. Neither the marker nor its
// stand-in takes the branch that the real value may.
func (r *rendering) comparingTemplates() map[template]bool {
	var keys [][]byte
	for _, layer := range r.values {
		for node := range layer.root.Descendants() {
			if layer.isUsers() && node.Key != "" && node.Is(tree.String) && unknown.InValue(node, r.unknown...) {
				keys = append(keys, []byte("."+node.Key))
			}
		}
	}
	found := map[template]bool{}
	for _, t := range r.renderedTemplates() {
		for _, compared := range comparison().FindAll(t.text(), -1) {
			found[t] = found[t] || slices.ContainsFunc(keys, func(key []byte) bool { return hasWord(compared, key) })
		}
	}
	return found
}

// markChanges reports whether the two have the same structure.
func (r *rendering) markChanges(node, other *tree.Node) bool {
	switch {
	case other == nil:
		return false
	case len(node.Children) == 0 && len(other.Children) == 0:
		if !tree.Equal(node, other) && !unknown.InValue(node, r.unknown...) {
			node.Kind, node.Text = tree.String, r.unknown[0]
		}
		return true
	case node.Kind != other.Kind:
		return false
	}
	isAlike := len(node.Children) == len(other.Children)
	for i := range node.Children {
		child := &node.Children[i]
		if node.Is(tree.Map) {
			isAlike = r.markChanges(child, other.Get(child.Key)) && isAlike
		} else if len(node.Children) == len(other.Children) {
			isAlike = r.markChanges(child, &other.Children[i]) && isAlike
		}
	}
	return isAlike
}

// restsOnUnknown reports whether the real values may meet the schema where these do not.
func (r *rendering) restsOnUnknown(b breach, merged *tree.Node) bool {
	if !r.lacksValues() {
		return false
	}
	node := merged.At(b.path)
	if b.rule == finding.UnknownField {
		return b.isConditional || unknown.InValue(&tree.Node{Key: b.path[len(b.path)-1].Key}, r.unknown...)
	}
	found := r.values.find(b.path)
	isSettled := found.isUsers() && found.lacking == 0 && (!node.Is(tree.Map) || b.rule == finding.WrongType)
	return b.isConditional || unknown.InValue(node, r.unknown...) || r.release.Unfinished && !isSettled
}

// asksCluster reports whether a template may have failed because of what the cluster has: the template itself, or
// the helper that has the words of its refusal.
func (r *rendering) asksCluster(f failure) bool {
	asks := func(text []byte) bool { return bytes.Contains(text, capabilities) || lookup().Match(text) }
	lines := slices.Collect(bytes.Lines(f.text()))
	// A template often asks for an API far from where it checks its values.
	const reach = 8
	end := min(int(f.pos.Line), len(lines))
	near := bytes.Join(lines[max(end-reach, 0):end], nil)
	if asks(near) || lookup().Match(f.text()) {
		return true
	}
	for name, body := range helpersIn(r.renderedTemplates()) {
		if end > 0 && bytes.Contains(lines[end-1], []byte(name)) && asks(body) {
			return true
		}
	}
	return false
}

// excused takes the blame off a failure that may not happen in the cluster.
func (r *rendering) excused(problem render.Problem, asksCluster bool) render.Problem {
	switch {
	case r.lacksValues():
		problem.Message = "the chart is not checked in full, since some of its values are not known and " + problem.Message
	case asksCluster:
		problem.Message = "the chart is not checked in full, since it asks what the cluster has and " + problem.Message
	default:
		return problem
	}
	problem.Offline = true
	problem.Help = "if it fails in the cluster too, give the chart the values or the CRDs that it asks for"
	return problem
}
