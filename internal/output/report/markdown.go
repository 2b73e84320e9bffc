package report

import "strings"

// writeMarkdown writes a table for each file, in GitHub's and GitLab's flavour.
func writeMarkdown(t terminal, r *Report) {
	t.print("## trellis\n\n", summaryLine(r), "\n")
	for file, findings := range byFile(r.Findings) {
		t.print("\n### ", codeSpan(file),
			"\n\n| Line | Severity | Rule | Object | Finding | Help |\n| ---: | --- | --- | --- | --- | --- |\n")
		for i := range findings {
			f := &findings[i]
			line, _ := position(f)
			t.print("| ", line, " | ", string(f.Severity))
			for _, text := range [...]string{f.Rule, subject(f), f.Message, f.Help} {
				// A table is cut at its pipes before code spans are read.
				t.print(" | ", strings.ReplaceAll(codeSpan(text), "|", `\|`))
			}
			t.print(" |\n")
		}
	}
}

// codeSpan quotes text. Backslashes would not do: code hosts still turn escaped text into links, mentions and emoji.
func codeSpan(text string) string {
	if text == "" {
		return ""
	}
	// Renderers disagree on a backslash before an escaped pipe.
	text = strings.ReplaceAll(Printable(text), `\|`, `\x5c|`)
	longest, run := 0, 0
	for i := range len(text) {
		run++
		if text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	if longest > 0 {
		text = " " + text + " "
	}
	fence := strings.Repeat("`", longest+1)
	return fence + text + fence
}
