package pipeline

import (
	"context"

	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/output/account"
)

// Rendering is one source, rendered and checked with no other in sight.
type Rendering struct {
	*load.Rendering
	// Rendered are the documents that it yields.
	Rendered []*load.Document
	Report   *account.Report
}

// Render checks the source in place of the request's paths.
func (c *Checker) Render(ctx context.Context, request Request, source render.Source) (*Rendering, error) {
	request.Paths = []string{source.Describe().Folder}
	request.Progress = nil
	r := c.start(ctx, request)
	defer r.fail(nil)
	r.keepsTrees = true
	scopes := r.loadScopes([]load.Source{load.Rendered(source)}, nil, r.Progress)
	if err := context.Cause(r.ctx); err != nil {
		return nil, err
	}
	own := scopes[1].units[0]
	rendering := &Rendering{Rendering: own.Rendering}
	for _, doc := range own.documents {
		if opened := doc.shelf.open(); opened.Problem == nil {
			rendering.Rendered = append(rendering.Rendered, opened)
		}
	}
	var err error
	rendering.Report, err = r.report(&loaded{scopes: scopes})
	return rendering, err
}
