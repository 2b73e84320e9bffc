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
	target := &d.Document.Document
	obstacle := d.obstacle(placed, o, f)
	if obstacle == "" && d.Written != nil {
		target, edits, obstacle = d.inSource(placed.File, edits)
	}
	if obstacle == "" {
		obstacle = edit.Obstacle(target, edits)
	}
	if obstacle == "" {
		placed.Fixable = UnsafeFix
		if f.Fix == finding.Safe {
			placed.Fixable = SafeFix
		}
		placed.AddsObject = slices.ContainsFunc(edits, addsDocument)
	}
	if d.Repairs {
		edits = moved(edits, target.PathInFile)
		repair := &Repair{Safety: f.Fix, Edits: edits, Document: target.Index, Obstacle: obstacle}
		placed.Extra = &Extra{Repair: repair}
	}
}

// obstacle says why the object cannot be edited, wherever its fields are written.
func (d *document) obstacle(placed *Placed, o *object, f *finding.Finding) string {
	switch {
	case d.unit.Host != nil:
		return "the object is inside another"
	case o.Encrypted:
		return "a change would break the SOPS file's checksum"
	case d.Written == nil && (placed.Rendered || len(placed.Via) > 0):
		return "the object is rendered from a chart's templates"
	case o.unknown.Obstruct(f.Edits):
		return "it would replace a value that cannot be read"
	default:
		return ""
	}
}

// inSource moves the edits of an overlay's object to the document of the file that has their fields.
// With an obstacle it returns them unmoved.
func (d *document) inSource(file string, edits []finding.Edit) (_ *tree.Document, _ []finding.Edit, obstacle string) {
	rendered := &d.Document.Document
	switch {
	case slices.ContainsFunc(edits, addsDocument):
		return rendered, edits, "it would add an object to an overlay; choose a file for it, and add it by hand"
	case d.unit.Rendering.Incomplete:
		return rendered, edits, "the overlay cannot be built in full, so the result cannot be confirmed"
	}
	var source *tree.Document
	written := slices.Clone(edits)
	for i, e := range edits {
		at, path, found := d.Written(e.Path)
		switch {
		case !found && d.Locate(e.Path).Remote != "":
			return rendered, edits, "the field comes from a fetched source; change it with a patch"
		case !found:
			return rendered, edits, "the field comes from a kustomization, a JSON patch or a chart"
		case at.File != file || source != nil && at.Document != source:
			return rendered, edits, "it would edit another file or document than that of the finding"
		case isOverridden(e, rendered.Root.At(e.Path), at.Document.Root.At(path)):
			return rendered, edits, "the overlay changes the field"
		}
		source = at.Document
		written[i].Path = path
	}
	if obstacle := edit.Obstacle(rendered, edits); obstacle != "" {
		return rendered, edits, obstacle
	}
	return source, written, ""
}

// isOverridden reports whether the edit is meant for another value than the file has. A list can grow all the same.
func isOverridden(e finding.Edit, rendered, written *tree.Node) bool {
	return e.Op != finding.Append && (rendered.IsSet() || written.IsSet()) && !tree.Equal(rendered, written)
}

func addsDocument(e finding.Edit) bool {
	return e.Op == finding.AddDocument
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
