// Package helm renders charts with the helm program, which downloads nothing and reaches no cluster.
package helm

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/load/render"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// Release is a chart with one set of values.
type Release struct {
	Dir string
	// Values are files. Later ones win.
	Values    []string
	Namespace string
}

// Describe implements [render.Source].
func (r Release) Describe() render.Description {
	return render.Description{Folder: r.Dir, Values: r.Values, Namespace: r.Namespace}
}

// chart is a release that is being rendered.
type chart struct {
	render.Target
	Dir    string
	Values []string
	// manifest is the name of Chart.yaml, and metadata its content.
	manifest string
	metadata *tree.Node
}

// Render runs helm template.
func (r Release) Render(ctx context.Context, target render.Target) render.Unit {
	c := chart{Target: target, Dir: r.Dir, Values: r.Values, manifest: filepath.Join(r.Dir, "Chart.yaml")}
	unit := render.Unit{Name: r.Dir, Files: []string{c.manifest}, FromTemplates: true}
	if len(r.Values) > 0 {
		unit.Name += " with " + strings.Join(r.Values, " + ")
	}
	docs, err := render.Parse(c.Files, c.manifest)
	if err != nil {
		unit.Problems = []render.Problem{render.Unreadable(c.manifest, err)}
		return unit
	}
	c.metadata = render.First(docs).Root
	if c.metadata.Get("type").Str() == "library" {
		return unit
	}
	unit.Files = append(unit.Files, c.valuesFiles()...)
	if output, err := c.template(ctx); err != nil {
		unit.Problems = []render.Problem{c.explain(err)}
	} else {
		c.split(output, &unit)
	}
	slices.Sort(unit.Files)
	unit.Files = slices.Compact(unit.Files)
	return unit
}

func (c chart) split(output []byte, unit *render.Unit) {
	outlines := map[string]func() []*outline{}
	template := c.manifest
	for doc, err := range tree.Split(bytes.NewReader(output)) {
		if err == nil {
			// In a file under crds, only the first document names its source.
			if named := TemplateOf(doc); named != "" {
				template = c.fileOf(named)
			}
			err = doc.Parse()
		}
		file := template
		if syntax, ok := errors.AsType[*tree.Error](err); ok {
			problem := finding.FromError(file, syntax)
			problem.Message, problem.Line, problem.Column = "in the template's output, "+problem.Message, 1, 1
			unit.Problems = append(unit.Problems, render.Problem{Finding: problem})
		}
		if err != nil || doc.Root == nil {
			continue
		}
		if outlines[file] == nil {
			outlines[file] = sync.OnceValue(func() []*outline { return readOutlines(c.Files, file) })
		}
		read := outlines[file]
		unit.Objects = append(unit.Objects, render.Object{Document: doc, Locate: func(path tree.Path) render.Origin {
			return render.Origin{File: file, Pos: locateInTemplate(read(), doc.Root, path)}
		}})
	}
	unit.Files = slices.AppendSeq(unit.Files, maps.Keys(outlines))
}

// fileOf turns helm's name of a template, which starts with the chart's name, into its file's.
func (c chart) fileOf(template string) string {
	_, inside, _ := strings.Cut(template, "/")
	if !filepath.IsLocal(inside) {
		return c.manifest
	}
	return filepath.Join(c.Dir, inside)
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
