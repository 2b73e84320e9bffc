package render

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render/kustomization"
)

// ChartOptions describe one release of a chart.
type ChartOptions struct {
	// Values are files, as the command line would name them. Later ones win.
	Values []string
	// Namespace is "default" when empty.
	Namespace string
	// KubernetesMinor is helm's own choice when zero.
	KubernetesMinor int
}

type chart struct {
	ChartOptions
	dir string
	// manifest is the name of Chart.yaml, and metadata its content.
	manifest string
	metadata *tree.Node
}

// Chart renders the chart in a folder with the helm on PATH, which downloads nothing and reaches no cluster.
func Chart(ctx context.Context, dir string, opts ChartOptions) Unit {
	c := chart{ChartOptions: opts, dir: dir, manifest: filepath.Join(dir, "Chart.yaml")}
	unit := Unit{Name: dir, Files: []string{c.manifest}}
	if len(opts.Values) > 0 {
		unit.Name += " with " + strings.Join(opts.Values, " + ")
	}
	docs, problem := readSource(c.manifest, c.manifest)
	if problem != nil {
		unit.Findings = []finding.Finding{*problem}
		return unit
	}
	if c.metadata = kustomization.First(docs).Root; c.metadata.Get("type").Str() == "library" {
		return unit
	}
	unit.Files = append(unit.Files, c.valuesFiles()...)
	if output, err := c.template(ctx); err != nil {
		unit.Findings = []finding.Finding{c.explain(err)}
	} else {
		c.split(output, &unit)
	}
	slices.Sort(unit.Files)
	unit.Files = slices.Compact(unit.Files)
	return unit
}

func (c chart) split(output []byte, unit *Unit) {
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
			unit.Findings = append(unit.Findings, problem)
		}
		if err != nil || doc.Root == nil {
			continue
		}
		if outlines[file] == nil {
			outlines[file] = sync.OnceValue(func() []*outline { return readOutlines(file) })
		}
		read := outlines[file]
		unit.Objects = append(unit.Objects, Object{doc, func(path tree.Path) Origin {
			return Origin{File: file, Pos: locateInTemplate(read(), doc.Root, path)}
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
	return filepath.Join(c.dir, inside)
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
