package check

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/account"
	"github.com/trellis/trellis/internal/output/report"
)

// Rendered is what an input would deploy, with secrets masked.
type Rendered struct {
	Objects []RenderedObject
	// Result has only the findings, and the Unchecked entries, that say why objects are missing or may differ.
	Result *Result
}

// RenderedObject is one object, and where it comes from.
type RenderedObject struct {
	// Cluster is empty unless Flux or Argo CD deploys it. Via is as in a [Finding].
	Cluster string
	Via     []string
	File    string
	Line    int

	root *tree.Node
}

// JSON returns the object alone.
func (o RenderedObject) JSON() []byte {
	return o.root.JSON()
}

// Render returns the objects of an input's files, overlays, charts and clusters. It leaves out the context, and the
// files that their kustomization does not use.
func (c *Checker) Render(ctx context.Context, input Input) (*Rendered, error) {
	request, release, err := c.request(ctx, input)
	if err != nil {
		return nil, err
	}
	defer release()
	checked, deployed, err := c.stages.Deployed(ctx, request)
	if err != nil {
		return nil, err
	}
	rendered := &Rendered{Result: c.gapsOf(checked)}
	for _, d := range deployed {
		object := RenderedObject{Cluster: d.Cluster, Via: d.Via, File: d.File, Line: d.Line, root: d.Root}
		rendered.Objects = append(rendered.Objects, object)
	}
	return rendered, nil
}

// gapsOf returns what of a report says why objects are missing or may differ.
func (c *Checker) gapsOf(checked *account.Report) *Result {
	gaps := c.resultOf(checked).Only(isAboutRendering)
	gaps.Summary.WithoutCRD = 0
	gaps.Unchecked = slices.DeleteFunc(slices.Clone(checked.Unchecked), func(part Unchecked) bool {
		return part.Kind == result.Resource
	})
	return gaps
}

func isAboutRendering(f Finding) bool {
	causes := []string{
		finding.Unrendered, finding.UnusedFile, finding.NothingChecked, finding.MissingPath, finding.Reference,
		finding.Variable,
	}
	isNoObject := strings.HasPrefix(f.Rule, "schema/") &&
		(f.Object.APIVersion == "" || f.Object.Kind == "" || f.Path == "metadata" || f.Path == "items")
	return strings.HasPrefix(f.Rule, "input/") || slices.Contains(causes, f.Rule) || isNoObject
}

// YAML returns the objects as a stream, with sorted keys. A comment above each says where it comes from.
func (r *Rendered) YAML() ([]byte, error) {
	var stream []byte
	for _, o := range r.Objects {
		comment := fmt.Sprintf("%s:%d", o.File, o.Line)
		if len(o.Via) > 0 {
			comment += " via " + strings.Join(o.Via, ", ")
		}
		if o.Cluster != "" {
			comment += " in cluster " + o.Cluster
		}
		text, err := report.ObjectAsYAML(comment, o.root)
		if err != nil {
			return nil, err
		}
		stream = append(stream, text...)
	}
	return stream, nil
}

// JSON returns the objects as one List.
func (r *Rendered) JSON() ([]byte, error) {
	roots := make([]*tree.Node, len(r.Objects))
	for i := range r.Objects {
		roots[i] = r.Objects[i].root
	}
	var text bytes.Buffer
	err := report.WriteList(&text, roots)
	return text.Bytes(), err
}
