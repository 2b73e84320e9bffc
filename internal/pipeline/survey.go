package pipeline

import (
	"bytes"
	"context"

	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/workspace"
)

// Survey is a run for the sake of what it asks of the fetched sources. It reports whether it has seen all objects,
// since those that it has not may need more. If only schemas are new, the renderings of the last one are used again.
type Survey func(files *workspace.Workspace, pinned remote.Pinned, onlySchemasAreNew bool) (isComplete bool, err error)

// Survey returns the request, without the user's policies, as a run that can be repeated. It sets the request's files
// to those that the survey is to be given.
func (c *Checker) Survey(ctx context.Context, request *Request) (Survey, error) {
	stdin, err := recordStreams(request, c.Settings.Context)
	lean := *c
	lean.own = nil
	var rendered *renderings
	return func(files *workspace.Workspace, pinned remote.Pinned, onlySchemasAreNew bool) (bool, error) {
		if !onlySchemasAreNew {
			rendered = &renderings{sameKubernetes: true}
		}
		again := *request
		again.Files, again.Remote, again.Stdin, again.Excerpts = files, pinned, bytes.NewReader(stdin), false
		r := lean.start(ctx, again)
		defer r.fail(nil)
		r.reuse = rendered.render
		inputs, err := r.load()
		if err != nil {
			return false, err
		}
		isComplete := len(inputs.Problems) == 0
		for _, s := range inputs.scopes {
			for doc := range s.documents() {
				isComplete = isComplete && !doc.hidesObjects && (doc.problem == nil || !doc.problem.LeavesOut)
			}
		}
		_, err = r.ledger(inputs)
		return isComplete, err
	}, err
}
