package load

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/kustomize"
)

// workAhead does what the builds of a cluster will need, since it starts with one build, beside which a core is idle.
func (f Following) workAhead(ctx context.Context, candidates []candidate) {
	var checked []string
	hasOverlays := false
	for _, c := range candidates {
		if c.Source == nil || c.Source.Describe().IsChart {
			continue
		}
		hasOverlays = true
		if !c.source.Context && f.Foresee != nil {
			checked = append(checked, c.origins...)
		}
	}
	if hasOverlays {
		// Nearly every cluster has a patch.
		kustomize.Prepare()
	}
	var objects []*tree.Node
	for _, path := range slices.Compact(slices.Sorted(slices.Values(checked))) {
		if filepath.Ext(path) == ".yaml" && ctx.Err() == nil {
			objects = append(objects, f.parseAhead(path)...)
		}
	}
	if len(objects) > 0 {
		f.Foresee(ctx, objects)
	}
}

// parseAhead leaves it to the build to report what cannot be read.
func (f Following) parseAhead(path string) (roots []*tree.Node) {
	if !f.Files.IsFile(path) {
		return nil
	}
	stream, err := f.Files.Open(path)
	if err != nil {
		return nil
	}
	defer stream.Close()
	for doc, err := range tree.Split(stream) {
		if err == nil {
			doc, err = f.Parsed.Parse(path, doc)
		}
		if err == nil && doc.Root != nil {
			roots = append(roots, doc.Root)
		}
	}
	return roots
}
