package report

import (
	"strings"

	"github.com/trellis/trellis/check/result"
)

// writeGitHub writes workflow commands, with the escapes that the Actions runner undoes.
func writeGitHub(t terminal, r *Report) {
	data := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	for i := range r.Findings {
		f := &r.Findings[i]
		command := string(f.Severity)
		if f.Severity == result.Note {
			command = "notice"
		}
		line, column := position(f)
		// The log shows only the data, so it repeats the place.
		file := Printable(repositoryPath(r.hostedName(f.File)))
		t.print("::", command, " file=", property.Replace(file), ",line=", line, ",col=", column,
			",title=", property.Replace(Printable(f.Rule)),
			"::", data.Replace(file), ":", line, ": ", data.Replace(withHelp(f)), "\n")
	}
	t.print(summaryLine(r), "\n")
}
