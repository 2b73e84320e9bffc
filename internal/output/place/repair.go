package place

import (
	"slices"

	"github.com/trellis/trellis/internal/core/edit"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// offerFix marks the finding as fixable if its edits can be applied.
func (d *document) offerFix(placed *Placed, o *object, f *finding.Finding) {
	if len(f.Edits) == 0 {
		return
	}
	edits := f.Edits
	if len(o.Prefix) > 0 {
		edits = moved(edits, func(path tree.Path) tree.Path { return slices.Concat(o.Prefix, path) })
	}
	var obstacle string
	switch {
	case placed.Rendered || len(placed.Via) > 0 && d.unit.Host == nil:
		obstacle = "the object is rendered from other files"
	case d.unit.Host != nil:
		obstacle = "the object is inside another"
	case o.Encrypted:
		obstacle = "a change would break the SOPS file's checksum"
	case o.unknown.Obstruct(f.Edits):
		obstacle = "it would replace a value that cannot be read"
	default:
		obstacle = edit.Obstacle(&d.Document.Document, edits)
	}
	if obstacle == "" {
		placed.Fixable = UnsafeFix
		if f.Fix == finding.Safe {
			placed.Fixable = SafeFix
		}
		placed.AddsObject = slices.ContainsFunc(edits, func(e finding.Edit) bool { return e.Op == finding.AddDocument })
	}
	if d.Repairs {
		repair := &Repair{Safety: f.Fix, Edits: moved(edits, d.PathInFile), Document: d.Index, Obstacle: obstacle}
		placed.Extra = &Extra{Repair: repair}
	}
}

func moved(edits []finding.Edit, move func(tree.Path) tree.Path) []finding.Edit {
	edits = slices.Clone(edits)
	for i := range edits {
		edits[i].Path = move(edits[i].Path)
	}
	return edits
}

// WithoutFix returns the finding with its fix declined.
func (p Placed) WithoutFix(obstacle string) *Placed {
	p.Fixable = NoFix
	if p.Extra != nil && p.Extra.Repair != nil {
		repair := *p.Extra.Repair
		repair.Obstacle = obstacle
		p.Extra = &Extra{Help: p.Extra.Help, Repair: &repair}
	}
	return &p
}
