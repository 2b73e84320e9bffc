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
	owner  *part
	parsed *tree.Document
	syntax *tree.Error
	// mayDiffer says that a value which is not known has a say in its structure.
	mayDiffer bool
}

// split returns the documents of helm's output, and the values if the preamble has printed them.
func (r *rendering) split(output []byte) (documents []document, values *tree.Node) {
	owner, source := r.root, template{r.root.chart, manifestFile}
	for doc, err := range tree.Split(bytes.NewReader(output)) {
		if err == nil {
			// In a file under crds, only the first document names its source.
			if named := TemplateOf(doc); named != "" {
				owner, source.inside = r.root.ownerOf(named)
				source.chart = owner.chart
			}
			err = r.Parsed.ParseOwn(doc)
		}
		syntax, _ := errors.AsType[*tree.Error](err)
		switch {
		case syntax != nil:
			documents = append(documents, document{template: source, owner: owner, syntax: syntax})
		case err != nil || doc.Root == nil:
		case path.Base(source.inside) == preambleName:
			values = printedValues(doc.Root)
		default:
			documents = append(documents, document{template: source, owner: owner, parsed: doc})
		}
	}
	return documents, values
}

func (r *rendering) addObjects(documents []document, valuesRefused bool) {
	locators := map[template]*locator{}
	unfinished := map[template]bool{}
	for _, doc := range documents {
		if locators[doc.template] == nil {
			locators[doc.template] = newLocator(r.Files, doc.template)
			unfinished[doc.template] = r.mayBeUnfinished(doc.template, valuesRefused)
		}
		fetched := doc.owner.fetched()
		if doc.syntax != nil {
			problem := finding.FromError(locators[doc.template].file, doc.syntax)
			problem.Message = "in the template's output, " + problem.Message
			problem.Line = 1
			problem.Column = 1
			r.unit.Problems = append(r.unit.Problems,
				fetched.Move(render.Problem{Finding: problem, LeavesOut: true, Offline: r.lacksValues()}))
			continue
		}
		locate := locators[doc.template].forDocument(doc.parsed)
		if fetched == nil {
			r.unit.Files = append(r.unit.Files, doc.userFile())
		} else {
			locate = tracer{r.values, doc.owner.prefix, doc.text()}.forDocument(doc.parsed.Root, fetched, locate)
		}
		r.unit.Objects = append(r.unit.Objects, render.Object{
			Document: doc.parsed, Locate: locate, Unfinished: unfinished[doc.template] || doc.mayDiffer,
		})
	}
}

// mayBeUnfinished reports whether a template's output may rest on what is missing, refused or emptied.
func (r *rendering) mayBeUnfinished(t template, valuesRefused bool) bool {
	text := t.text()
	if !bytes.Contains(text, []byte("{{")) {
		return false
	}
	return valuesRefused || r.release.Unfinished || t.chart.fetched != nil && lookup().Match(text) ||
		r.gaps.affect(text) ||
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
