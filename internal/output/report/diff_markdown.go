package report

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/output/diff"
)

const (
	// commentLimit is GitHub's, in characters. Bytes are counted here, of which a text never has fewer.
	commentLimit = 65536
	// omissionRoom is kept for the sentence on what is left out.
	omissionRoom = 400
	// The Markdown form shows this many lines of an object, and this many characters of a line.
	longestInMarkdown = 80
	longestLine       = 400
)

// rank says what a piece is. The lower ones are the last to be left out.
type rank int

const (
	errorRow rank = iota
	removalLine
	gapLine
	restartLine
	warningRow
	objectLine
	fieldsBlock
	noteRow
	ranks
)

// section is shown if any of its pieces is.
type section struct {
	opening, closing string
	pieces           []*piece
	isShown          bool
}

type piece struct {
	text string
	rank rank
	// after, if set, must be shown for this one to make sense.
	after   *piece
	in      *section
	isShown bool
}

func (s *section) add(text string, r rank, after *piece) *piece {
	p := &piece{text: text, rank: r, after: after, in: s}
	s.pieces = append(s.pieces, p)
	return p
}

func (s *section) write(t terminal) {
	if !s.isShown {
		return
	}
	t.print(s.opening)
	for _, p := range s.pieces {
		if p.isShown {
			t.print(p.text)
		}
	}
	t.print(s.closing)
}

// writeDiffMarkdown writes one comment for a pull request.
func writeDiffMarkdown(t terminal, d *Diff) {
	top := "## trellis\n\n" + markdownSummary(d.Report) + "\n"
	middle := "\n### Changes\n\n" + diffSummary(d, codeSpan(clipped(d.Since))) + "\n"
	sections := []*section{findingsSection(d.Report), gapsSection(d.Gaps)}
	seen := repeats{}
	for changes := range byGroup(d.Changes) {
		sections = append(sections, groupSection(changes, seen))
	}
	left := choose(sections, commentLimit-omissionRoom-len(top)-len(middle))
	t.print(top)
	sections[0].write(t)
	t.print(middle, omissions(left))
	for _, s := range sections[1:] {
		s.write(t)
	}
}

func findingsSection(r *Report) *section {
	s := &section{
		opening: "\n| Severity | Rule | Place | Object | Finding | Help |\n| --- | --- | --- | --- | --- | --- |\n",
	}
	rankOf := map[result.Severity]rank{result.Error: errorRow, result.Warning: warningRow, result.Note: noteRow}
	for i := range r.Findings {
		f := &r.Findings[i]
		line, _ := position(f)
		row := "| " + string(f.Severity)
		for _, text := range [...]string{f.Rule, r.hostedName(f.File) + ":" + line, subject(f), f.Message, f.Help} {
			row += " | " + cell(clipped(text))
		}
		s.add(row+" |\n", rankOf[f.Severity], nil)
	}
	slices.SortStableFunc(s.pieces, func(a, b *piece) int { return int(a.rank - b.rank) })
	return s
}

func gapsSection(gaps []result.Unchecked) *section {
	s := &section{opening: "\n#### Not compared\n\n"}
	for _, gap := range gaps {
		s.add("- "+codeSpan(clipped(describeGap(gap)))+"\n", gapLine, nil)
	}
	return s
}

// groupSection has the user's text in the heading, since a code span is no code inside HTML.
func groupSection(changes []result.Change, seen repeats) *section {
	s := &section{}
	backticks := 2
	block := func(lines ...string) string {
		var text strings.Builder
		for _, line := range lines {
			text.WriteString(Printable(clipped(line)) + "\n")
		}
		backticks = max(backticks, longestBackticks(text.String()))
		return text.String()
	}
	for i := range changes {
		c := &changes[i]
		r := objectLine
		if c.Action == result.Removed {
			r = removalLine
		} else if c.RestartsPods {
			r = restartLine
		}
		head, body := seen.describe(c, longestInMarkdown)
		if first := s.add(block(head), r, nil); len(body) > 0 {
			s.add(block(body...), fieldsBlock, first)
		}
	}
	fence := strings.Repeat("`", backticks+1)
	title := groupTitle(changes[0].Group, func(text string) string { return codeSpan(clipped(text)) })
	s.opening = "\n#### " + title + "\n\n<details><summary>" + tally(diff.Count(changes)) + "</summary>\n\n" +
		fence + "diff\n"
	s.closing = fence + "\n\n</details>\n"
	return s
}

// choose marks the pieces that fit, and counts the others by their rank.
func choose(sections []*section, room int) (left [ranks]int) {
	var byRank [ranks][]*piece
	for _, s := range sections {
		for _, p := range s.pieces {
			byRank[p.rank] = append(byRank[p.rank], p)
		}
	}
	take := func(r rank, share int) {
		for _, p := range byRank[r] {
			cost := len(p.text)
			if !p.in.isShown {
				cost += len(p.in.opening) + len(p.in.closing)
			}
			if !p.isShown && cost <= min(share, room) && (p.after == nil || p.after.isShown) {
				p.isShown, p.in.isShown = true, true
				share -= cost
				room -= cost
			}
		}
	}
	// A flood of errors must not crowd out the removals, and one of gaps or warnings not all the changes.
	const major, minor = commentLimit / 3, commentLimit / 16
	take(errorRow, major)
	take(removalLine, major)
	take(gapLine, minor)
	take(errorRow, room)
	take(removalLine, room)
	take(restartLine, major)
	take(warningRow, 3*minor)
	take(objectLine, major)
	take(fieldsBlock, major)
	for r := range ranks {
		take(r, room)
		for _, p := range byRank[r] {
			if !p.isShown && (p.after == nil || p.after.isShown) {
				left[r]++
			}
		}
	}
	return left
}

func omissions(left [ranks]int) string {
	text := nonZero(
		counted(left[errorRow], "error"), counted(left[warningRow], "warning"), counted(left[noteRow], "note"),
		counted(left[removalLine], "removed object"), counted(left[restartLine]+left[objectLine], "added or changed object"),
		counted(left[fieldsBlock], "listing")+" of an object's fields",
		counted(left[gapLine], "line")+" of what was not compared",
	)
	if text == "" {
		return ""
	}
	return "\n**Left out to fit a comment:** " + text + ". Run `trellis diff` to see them.\n"
}

func clipped(text string) string {
	if end := offset(text, longestLine); end < len(text) {
		return text[:end] + "..."
	}
	return text
}
