package filter

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/core/tree"
)

const marker = "trellis:ignore"

// Comment is a `# trellis:ignore RULE -- reason`.
type Comment struct {
	Pos      tree.Position
	patterns []string
	problem  error
	// from and to are the lines that it covers.
	from, to int32
	// inText says that it stands in a block scalar, where it may be meant for an embedded configuration or be prose.
	inText bool
	// outer is the nearest earlier comment that covers the line from.
	outer *Comment
}

// Comments are those of one document, in the order of the first line that they cover.
type Comments []*Comment

// HasComments is a quick test of whether ReadComments can find any.
func HasComments(text []byte) bool {
	return bytes.Contains(text, []byte(marker))
}

// extent is the lines of a map entry or a list item.
type extent struct {
	first, last int32
	node        *tree.Node
}

// appendExtents lists the node's entries and items in document order, outer ones first, and returns its last line.
func appendExtents(extents *[]extent, node *tree.Node) int32 {
	last := node.KeyPos.Line
	if node.Pos.Compare(node.KeyPos) < 0 {
		return last // An alias's text is elsewhere.
	}
	if node.Style == tree.Literal || node.Style == tree.Folded {
		last = node.Pos.Line + int32(strings.Count(strings.TrimRight(node.Text, "\n"), "\n")) + 1
	}
	for i := range node.Children {
		if child := &node.Children[i]; child.KeyPos.Compare(node.Pos) >= 0 {
			at := len(*extents)
			*extents = append(*extents, extent{first: child.KeyPos.Line, node: child})
			end := appendExtents(extents, child)
			(*extents)[at].last, last = end, max(last, end)
		}
	}
	return last
}

// ReadComments finds the comments of a parsed document. One above the first key covers the document; any other
// covers the entry or item that starts on its line or next below it.
func ReadComments(doc *tree.Document, catalogue rules.Catalogue) Comments {
	if !HasComments(doc.Text) {
		return nil
	}
	comments := scanComments(doc, catalogue)
	comments.link()
	return comments
}

func scanComments(doc *tree.Document, catalogue rules.Catalogue) Comments {
	var extents []extent
	if doc.Root != nil {
		appendExtents(&extents, doc.Root)
		slices.SortStableFunc(extents, func(a, b extent) int { return cmp.Compare(a.first, b.first) })
	}
	var comments Comments
	// text holds the lines where the marker is part of a string.
	text := map[int32]bool{}
	for _, e := range extents {
		if !strings.Contains(e.node.Text, marker) {
			continue
		}
		first := e.node.Pos.Line
		if e.node.Style == tree.Literal {
			first, comments = first+1, append(comments, embeddedComments(e, catalogue)...)
		}
		for line := first; line <= e.last; line++ {
			text[line] = true
		}
	}
	line := doc.Line - 1
	for written := range strings.Lines(string(doc.Text)) {
		line++
		before, directive, found := strings.Cut(written, marker)
		code, isComment := strings.CutSuffix(strings.TrimRight(before, " \t"), "#")
		if !found || !isComment || text[line] || code != "" && strings.TrimRight(code, " \t") == code {
			continue
		}
		c := &Comment{Pos: tree.Position{Line: line, Column: int32(utf8.RuneCountInString(code)) + 1}, from: line, to: line}
		c.patterns, c.problem = parseDirective(directive, catalogue)
		ownLine := strings.Trim(code, " \t-") == ""
		switch next := sort.Search(len(extents), func(i int) bool { return extents[i].first >= line }); {
		case next == len(extents) || !ownLine && extents[next].first > line:
		case next == 0 && ownLine:
			c.from, c.to = doc.Line, math.MaxInt32
		default:
			c.from, c.to = extents[next].first, extents[next].last
		}
		comments = append(comments, c)
	}
	return comments
}

// embeddedComments reads a block scalar as the configuration that it may be.
func embeddedComments(block extent, catalogue rules.Catalogue) Comments {
	inner := &tree.Document{Text: []byte(block.node.Text), Line: block.node.Pos.Line + 1}
	_ = inner.Parse() // Without a tree, a comment covers its own line.
	comments := scanComments(inner, catalogue)
	for _, c := range comments {
		c.inText, c.to = true, min(c.to, block.last)
	}
	return comments
}

func (comments Comments) link() {
	slices.SortStableFunc(comments, func(a, b *Comment) int { return cmp.Compare(a.from, b.from) })
	var previous *Comment
	for _, c := range comments {
		for previous != nil && previous.to < c.from {
			previous = previous.outer
		}
		c.outer, previous = previous, c
	}
}

func parseDirective(directive string, catalogue rules.Catalogue) ([]string, error) {
	names, reason, _ := strings.Cut(directive, " --")
	patterns := strings.FieldsFunc(names, func(r rune) bool { return strings.ContainsRune(", \t\r\n", r) })
	if len(patterns) == 0 {
		return nil, errors.New("the comment names no rule")
	}
	if strings.TrimSpace(reason) == "" {
		return nil, errors.New("the comment gives no reason after --")
	}
	for _, pattern := range patterns {
		if err := catalogue.Verify(pattern); err != nil {
			return nil, err
		}
	}
	return patterns, nil
}

// Covering returns the comments that cover a finding of the rule on the line.
func (comments Comments) Covering(rule string, line int32) (covering []*Comment) {
	after := sort.Search(len(comments), func(i int) bool { return comments[i].from > line })
	if after == 0 {
		return nil
	}
	matches := func(pattern string) bool { return rules.Matches(pattern, rule) }
	for c := comments[after-1]; c != nil; c = c.outer {
		if line <= c.to && slices.ContainsFunc(c.patterns, matches) {
			covering = append(covering, c)
		}
	}
	return covering
}

// Fault reports a comment that is malformed, or one of whose rules had no use for it. The finding has no place.
func (c *Comment) Fault(wasNeedless func(pattern string) bool) (f finding.Finding, faulty bool) {
	switch {
	case c.inText:
	case c.problem != nil:
		f = finding.Finding{Rule: finding.InvalidException, Message: c.problem.Error()}
	case slices.ContainsFunc(c.patterns, wasNeedless):
		message := fmt.Sprintf("the comment for %s matches no finding", strings.Join(c.patterns, ", "))
		f = finding.Finding{Rule: finding.UnusedException, Message: message}
	}
	return f, f.Rule != ""
}
