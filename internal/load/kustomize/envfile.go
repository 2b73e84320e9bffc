package kustomize

import (
	"bytes"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
)

// readEnvFile reports the lines of a generator's env file that give no valid key, and keeps them from Kustomize.
// Such a line is most often part of a value, so nothing of it is quoted. It reports whether the file can be used.
func (p *plan) readEnvFile(at location) bool {
	name, path := at.name, at.path
	text, err := p.workspace.ReadFile(path)
	if err != nil {
		return true // Kustomize reports it.
	}
	if err := tree.Locked(text); err != nil {
		return p.refuse(at.fetched.Move(render.Unreadable(name, err)))
	}
	var kept strings.Builder
	// quote is that of a value that is still open, and opened its line.
	quote, opened, number := "", 0, 0
	reported := false
	for line := range strings.Lines(string(bytes.TrimPrefix(text, []byte("\ufeff")))) {
		number++
		content := strings.TrimSpace(line)
		key, value, _ := strings.Cut(strings.TrimLeft(strings.TrimRight(line, "\r\n"), " \t"), "=")
		isValid := content == "" || content[0] == '#' || key == "" || len(validation.IsConfigMapKey(key)) == 0
		if !isValid && !reported {
			p.report(at.fetched.Move(render.Problem{Finding: badEnvLine(name, number, opened)}))
		}
		reported = !isValid || reported && quote != ""
		if !reported {
			kept.WriteString(line)
		}
		switch {
		case quote != "" && strings.HasSuffix(content, quote):
			quote, opened, reported = "", 0, false
		case quote == "" && isValid && opensQuote(value):
			quote, opened = value[:1], number
		}
	}
	p.given[path] = []byte(kept.String())
	return true
}

func opensQuote(value string) bool {
	return value != "" && (value[0] == '"' || value[0] == '\'') && !strings.Contains(value[1:], value[:1])
}

func badEnvLine(file string, line, opened int) finding.Finding {
	problem := finding.Finding{
		Rule: finding.APIInvalid, File: file, Line: line, Column: 1,
		Message: "the line gives no valid key, which may have only letters, digits, '-', '_' and '.'",
		Help:    "write KEY=value on each line, without export and without spaces round the =",
	}
	if opened > 0 {
		problem.Message = fmt.Sprintf("the value of line %d goes on here, but Kustomize takes each line for a key", opened)
		problem.Help = "put a value of several lines in a file of its own, and list that under files"
	}
	return problem
}
