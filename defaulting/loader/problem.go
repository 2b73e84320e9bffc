package loader

import (
	"fmt"
	"strings"

	"github.com/trellis/trellis/apis/component"
)

// Problem is one thing that is wrong with a configuration, and where.
type Problem struct {
	File string
	// Line and Column are those of the key, or of the nearest one round it. They are 0 if the file has none.
	Line, Column int
	// Overridden says that the value comes from [Options.Override], and so has no line.
	Overridden bool
	Class      component.Class
	// Path has dots between the keys, and Detail is a sentence that lacks it as its subject.
	Path, Detail string
}

// String returns the problem as FILE:LINE:COLUMN: MESSAGE.
func (p Problem) String() string {
	message := strings.TrimSpace(p.Path + " " + p.Detail)
	switch {
	case p.Overridden:
		return fmt.Sprintf("%s, as overridden: %s", p.File, message)
	case p.Line == 0:
		return fmt.Sprintf("%s: %s", p.File, message)
	}
	return fmt.Sprintf("%s:%d:%d: %s", p.File, p.Line, p.Column, message)
}

// Error lists the problems that stop a program, in the order of their lines.
type Error struct {
	Problems []Problem
}

// Error returns one line for each problem.
func (e *Error) Error() string {
	lines := make([]string, len(e.Problems))
	for i, problem := range e.Problems {
		lines[i] = problem.String()
	}
	return strings.Join(lines, "\n")
}
