package report

import "strings"

// writeMarkdown writes a table for each file, in GitHub's and GitLab's flavour.
func writeMarkdown(t terminal, r *Report) {
	t.print("## trellis\n\n", markdownSummary(r), "\n")
	for file, findings := range byFile(r.Findings) {
		t.print("\n### ", codeSpan(file),
			"\n\n| Line | Severity | Rule | Object | Finding | Help |\n| ---: | --- | --- | --- | --- | --- |\n")
		for i := range findings {
			f := &findings[i]
			line, _ := position(f)
			t.print("| ", line, " | ", string(f.Severity))
			for _, text := range [...]string{f.Rule, subject(f), f.Message, f.Help} {
				t.print(" | ", cell(text))
			}
			t.print(" |\n")
		}
	}
}

// markdownSummary quotes the revision, which is the only text of the user's in the summary.
func markdownSummary(r *Report) string {
	quoted := *r
	quoted.Since = codeSpan(clipped(r.Since))
	return summaryLine(&quoted)
}

// cell escapes pipes, since a table is cut at them before code spans are read.
func cell(text string) string {
	return strings.ReplaceAll(codeSpan(text), "|", `\|`)
}

// codeSpan quotes text. Backslashes would not do: code hosts still turn escaped text into links, mentions and emoji.
func codeSpan(text string) string {
	if text == "" {
		return ""
	}
	// Renderers disagree on a backslash before an escaped pipe.
	text = strings.ReplaceAll(Printable(text), `\|`, `\x5c|`)
	longest := longestBackticks(text)
	if longest > 0 {
		text = " " + text + " "
	}
	fence := strings.Repeat("`", longest+1)
	return fence + text + fence
}

func longestBackticks(text string) (longest int) {
	run := 0
	for i := range len(text) {
		run++
		if text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}
