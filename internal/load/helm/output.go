package helm

import (
	"bytes"
	"errors"
	"path"
	"slices"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
)

// document is one that a template has yielded. It has a tree or else an error.
type document struct {
	template
	parsed *tree.Document
	syntax *tree.Error
}

// split returns the documents of helm's output, and the values if the preamble has printed them.
func (r *rendering) split(output []byte) (documents []document, values *tree.Node) {
	source := template{r.root.chart, manifestFile}
	for doc, err := range tree.Split(bytes.NewReader(output)) {
		if err == nil {
			// In a file under crds, only the first document names its source.
			if named := TemplateOf(doc); named != "" {
				source = r.root.templateNamed(named)
			}
			err = doc.Parse()
		}
		syntax, _ := errors.AsType[*tree.Error](err)
		switch {
		case syntax != nil:
			documents = append(documents, document{template: source, syntax: syntax})
		case err != nil || doc.Root == nil:
		case path.Base(source.inside) == preambleName:
			values = printedValues(doc.Root)
		default:
			documents = append(documents, document{template: source, parsed: doc})
		}
	}
	return documents, values
}

func (r *rendering) addObjects(documents []document, valuesRefused bool) {
	locators := map[template]*locator{}
	unfinished := map[template]bool{}
	for _, doc := range documents {
		if doc.syntax != nil {
			problem := finding.FromError(doc.userFile(), doc.syntax)
			problem.Message = "in the template's output, " + problem.Message
			problem.Line = 1
			problem.Column = 1
			r.unit.Problems = append(r.unit.Problems, render.Problem{Finding: problem, LeavesOut: true})
			continue
		}
		if locators[doc.template] == nil {
			locators[doc.template] = newLocator(r.Files, doc.template)
			unfinished[doc.template] = r.mayBeUnfinished(doc.template, valuesRefused)
			r.unit.Files = append(r.unit.Files, doc.userFile())
		}
		r.unit.Objects = append(r.unit.Objects, render.Object{
			Document: doc.parsed, Locate: locators[doc.template].forDocument(doc.parsed),
			Unfinished: unfinished[doc.template],
		})
	}
}

// mayBeUnfinished reports whether a template's output may rest on what is missing, refused or emptied.
func (r *rendering) mayBeUnfinished(t template, valuesRefused bool) bool {
	text := t.text()
	if !bytes.Contains(text, []byte("{{")) {
		return false
	}
	return valuesRefused || r.gaps.affect(text) ||
		slices.ContainsFunc(r.failures, func(f failure) bool { return includesFile(text, f.template) })
}

// TemplateOf returns the path in the `# Source:` comment that helm puts above a document, or "".
func TemplateOf(doc *tree.Document) string {
	for line := range bytes.Lines(doc.Text) {
		line = bytes.TrimSpace(line)
		if path, found := bytes.CutPrefix(line, []byte("# Source: ")); found && !bytes.Contains(path, []byte("://")) {
			return string(path)
		}
		if len(line) > 0 && line[0] != '#' && !bytes.HasPrefix(line, []byte("---")) {
			break
		}
	}
	return ""
}
