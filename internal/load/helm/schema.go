package helm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
)

// valuesSchema is a chart's values.schema.json, less what cannot be had offline.
type valuesSchema struct {
	compiled *jsonschema.Schema
	// document is what was compiled, as JSON decodes it.
	document any
	// partial says that references to other files were left out.
	partial bool
}

func (p *part) hasSchema() bool {
	return p.isRendered() && p.chart.files.IsFile(p.chart.path(schemaFile))
}

// readSchema returns nil for an empty file, which Helm takes for none.
func readSchema(c *chart) (*valuesSchema, error) {
	text, err := c.files.ReadFile(c.path(schemaFile))
	if err != nil || len(text) == 0 {
		return nil, err
	}
	s := &valuesSchema{}
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(text, []byte("\ufeff"))))
	decoder.UseNumber()
	if err := decoder.Decode(&s.document); err != nil {
		return nil, err
	}
	s.partial = dropOutsideReferences(s.document)
	if text, err = json.Marshal(s.document); err != nil {
		return nil, err
	}
	const address = "file:///" + schemaFile
	compiler := jsonschema.NewCompiler()
	compiler.LoadURL = func(string) (io.ReadCloser, error) { return nil, errors.ErrUnsupported }
	if err := compiler.AddResource(address, bytes.NewReader(text)); err != nil {
		return nil, err
	}
	s.compiled, err = compiler.Compile(address)
	return s, err
}

// enforceSchemas judges the merged values by the schema of each chart that is switched on.
func (r *rendering) enforceSchemas(merged *tree.Node) (problems []render.Problem, unchecked []result.Unchecked) {
	if merged == nil || r.release.SkipSchema {
		return nil, nil
	}
	schemas := map[*chart]*valuesSchema{}
	reported := map[string]bool{}
	for _, p := range r.parts {
		values := merged.At(p.prefix)
		if !p.hasSchema() || values == nil {
			continue
		}
		if _, isRead := schemas[p.chart]; !isRead {
			schema, err := readSchema(p.chart)
			unchecked = append(unchecked, limitsOfSchema(p.chart, schema, err)...)
			if err != nil {
				schema = nil
			}
			schemas[p.chart] = schema
		}
		if schemas[p.chart] == nil {
			continue
		}
		for _, found := range schemas[p.chart].breaches(values, p.prefix, r.gaps) {
			if r.restsOnUnknown(found, merged) {
				continue
			}
			problem := r.place(found, p)
			// Several schemas may refuse one value, as they do a global one.
			if id := problem.File + "\n" + problem.Path.String(); !reported[id] {
				reported[id] = true
				problems = append(problems, problem)
			}
		}
	}
	return problems, unchecked
}

func limitsOfSchema(c *chart, schema *valuesSchema, err error) []result.Unchecked {
	entry := result.Unchecked{Kind: result.File, File: c.userFile(schemaFile), Partly: err == nil}
	if c.archive != "" || c.fetched != nil {
		entry.Kind, entry.Partly = result.Chart, true
	}
	switch {
	case err != nil:
		entry.Cause = "the values schema cannot be compiled, so the values are not checked; run helm lint to see why"
	case schema != nil && schema.partial:
		entry.Cause = "the values schema refers to other files, which are never loaded"
	default:
		return nil
	}
	return []result.Unchecked{entry}
}

// place reports a breach where its value was written, or else at the schema.
func (r *rendering) place(b breach, p *part) render.Problem {
	owner := p.chart
	found := r.values.find(b.path)
	at := render.StartOf(cmp.Or(found.file, owner.userFile(schemaFile)))
	path := b.path
	if found.node != nil {
		path = slices.Concat(found.within, found.path)
	}
	switch {
	case found.fetched != nil:
		at = found.fetched.Place(render.Origin{File: found.file, Pos: found.node.KeyPos})
	case found.isUsers():
		at = found.origin()
	case found.node == nil && owner.fetched != nil:
		at = p.fetched().Place(render.Origin{File: owner.path(schemaFile)})
	}
	problem := at.Problem(b.rule, b.message, "follow "+owner.userFile(schemaFile)+", or Helm refuses the release")
	problem.Path = path
	if found.mayBeOverridden && b.rule != finding.UnknownField {
		problem.Severity = finding.Warning
	}
	return problem
}
