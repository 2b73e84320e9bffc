package helm

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
)

// locator finds the lines of one template. It reads a file of the user's when it is first asked.
type locator struct {
	file     string
	text     func() []byte
	outlines func() []*outline
}

func newLocator(files *workspace.Workspace, t template) *locator {
	l := &locator{file: t.userFile()}
	var kept []byte
	if t.chart.fetched != nil {
		l.file, kept = t.chart.path(t.inside), t.text()
	}
	isUsersFile := t.chart.archive == "" && t.chart.fetched == nil
	l.text = func() []byte {
		if !isUsersFile {
			return kept
		}
		text, _ := files.ReadFile(l.file) // Without it, all is at line 1.
		return text
	}
	l.outlines = sync.OnceValue(func() []*outline { return readOutlines(l.text()) })
	return l
}

// forDocument returns what locates the fields of a rendered document. It rewords the document's flaws, which speak
// of lines of the output.
func (l *locator) forDocument(doc *tree.Document) func(tree.Path) render.Origin {
	root := doc.Root
	repeats := map[string]tree.Position{}
	for i, flaw := range doc.Flaws {
		if !flaw.Duplicate {
			continue
		}
		lost := "its earlier value"
		if _, both := locateInTemplate(l.outlines(), root, flaw.Path); len(both) == 2 && !l.areAlternatives(both) {
			lost = fmt.Sprintf("its value on line %d", both[0].pos.Line)
			repeats[flaw.Path.String()] = both[1].pos
		}
		doc.Flaws[i].Message = fmt.Sprintf("key %q is repeated, so %s is lost", flaw.Path[len(flaw.Path)-1].Key, lost)
		if flaw.SameValue {
			// Helm installs it, and nothing is lost.
			doc.Flaws[i].Tolerated = true
			doc.Flaws[i].Message = fmt.Sprintf("key %q is repeated with the same value, which strict readers refuse",
				flaw.Path[len(flaw.Path)-1].Key)
		}
	}
	return func(path tree.Path) render.Origin {
		if len(repeats) > 0 {
			if pos, isRepeat := repeats[path.String()]; isRepeat {
				return render.Origin{File: l.file, Pos: pos}
			}
		}
		pos, _ := locateInTemplate(l.outlines(), root, path)
		return render.Origin{File: l.file, Pos: pos}
	}
}

var elseAction = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{-?\s*else\b`) })

// areAlternatives reports whether two keys may stand in different branches, so that only one is written.
func (l *locator) areAlternatives(both []*outline) bool {
	lines := slices.Collect(bytes.Lines(l.text()))
	from := min(int(both[0].pos.Line), len(lines))
	to := min(int(both[1].pos.Line), len(lines))
	return slices.ContainsFunc(lines[from:to], elseAction().Match)
}
