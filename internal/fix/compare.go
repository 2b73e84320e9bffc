package fix

import (
	"fmt"
	"slices"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/edit"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/pipeline"
)

// harm is something that fixes would do to an overlay besides mending it.
type harm struct {
	// complaint goes on from the overlay's name.
	complaint string
	suspects  []offer
}

// harms is empty if the overlay's objects are as before, but for exactly the edits that its own findings ask for.
func (t *trial) harms(before, after *pipeline.Rendering, fixes []offer) []harm {
	if after.Incomplete {
		return []harm{{"would no longer build", fixes}}
	}
	results := pair(before.Rendered, after.Rendered)
	if results == nil {
		return []harm{{"would gain, lose or rename an object", fixes}}
	}
	offered := offersByObject(before)
	nearby := t.byDocument(fixes)
	var harms []harm
	for i, doc := range before.Rendered {
		own := offered[finding.Identify(doc.Root)]
		if len(own) == 0 && tree.Equal(doc.Root, results[i]) {
			continue
		}
		// The fixes of its own documents nearly always explain an object, which saves trying all others on it.
		near := t.nearTo(doc, own, nearby)
		found, explained := t.harmsToObject(doc, results[i], own, near)
		if !explained {
			found, _ = t.harmsToObject(doc, results[i], own, fixes)
		}
		harms = append(harms, found...)
	}
	// One search among all fixes is enough at a time, since the overlay is tried again after it.
	if i := slices.IndexFunc(harms, func(h harm) bool { return len(h.suspects) == len(fixes) }); i >= 0 {
		return harms[i : i+1]
	}
	if added := addedErrors(before.Report, after.Report); len(harms) == 0 && len(added) > 0 {
		return []harm{{"would get an error of " + added[0].rule, fixes}}
	}
	return harms
}

// pair returns what has become of each object, or nil if they are no longer the same ones.
func pair(before, after []*load.Document) []*tree.Node {
	if len(before) != len(after) {
		return nil
	}
	identify := func(doc *load.Document) result.Object {
		id := finding.Identify(doc.Root)
		id.APIVersion = ""
		return id
	}
	namesakes := map[result.Object][]*tree.Node{}
	for _, doc := range after {
		id := identify(doc)
		namesakes[id] = append(namesakes[id], doc.Root)
	}
	results := make([]*tree.Node, len(before))
	for i, doc := range before {
		id := identify(doc)
		if len(namesakes[id]) == 0 {
			return nil
		}
		results[i] = namesakes[id][0]
		namesakes[id] = namesakes[id][1:]
	}
	return results
}

func offersByObject(rendering *pipeline.Rendering) map[result.Object][]offer {
	offered := map[result.Object][]offer{}
	for i, repair := range rendering.Report.Repairs {
		if f := &rendering.Report.Findings[i]; repair != nil {
			offered[f.Object] = append(offered[f.Object], offer{i, f, repair, f.File})
		}
	}
	return offered
}

// harmsToObject takes the fixes that the object's own findings offer, and those that were applied to the files.
// The object is explained if it is as intended, or if it is plain which fixes are to blame.
func (t *trial) harmsToObject(doc *load.Document, after *tree.Node, own, fixes []offer) (_ []harm, explained bool) {
	id := finding.Identify(doc.Root)
	name := fmt.Sprintf("%s %q", id.Kind, id.Name)
	var harms []harm
	var reaching []offer
	var wanted []edit.Change
	for _, fix := range fixes {
		edits, reaches := t.renderedEdits(doc, fix)
		if !reaches {
			continue
		}
		reaching = append(reaching, fix)
		shows := func(e finding.Edit) bool { return !tree.Equal(doc.Root.At(e.Path), after.At(e.Path)) }
		if t.asksFor(own, fix) {
			wanted = append(wanted, edit.Change{Edits: withQuotesAs(after, edits)})
		} else if slices.ContainsFunc(edits, shows) {
			harms = append(harms, harm{"does not need the same fix, and its " + name + " would change", []offer{fix}})
		}
	}
	if len(harms) > 0 {
		return harms, true
	}
	path, differs := difference(intended(doc.Root, wanted), after)
	if !differs {
		return nil, true
	}
	if len(reaching) == 0 {
		reaching = fixes
	}
	if tree.Equal(doc.Root.At(path), after.At(path)) {
		return []harm{{fmt.Sprintf("would undo it at %s of %s", path, name), reaching}}, false
	}
	return []harm{{fmt.Sprintf("would get an unintended change at %s of %s", path, name), reaching}}, false
}

// asksFor reports whether an object that offers its own fixes needs this one.
func (t *trial) asksFor(own []offer, fix offer) bool {
	hasRule := false
	for _, other := range own {
		if other.finding.Rule != fix.finding.Rule {
			continue
		}
		hasRule = true
		if other.repair.Obstacle == "" && other.repair.Document == fix.repair.Document &&
			slices.EqualFunc(other.repair.Edits, fix.repair.Edits, isSameEdit) &&
			t.realPath(other.file) == t.realPath(fix.file) {
			return true
		}
	}
	// The run may have a CRD that the overlay alone lacks, and so findings that only the run knows.
	isThis := func(folder string) bool { return t.realPath(folder) == t.realPath(string(t.overlay)) }
	return !hasRule && slices.ContainsFunc(fix.finding.Via, isThis)
}

func isSameEdit(a, b finding.Edit) bool {
	return a.Op == b.Op && slices.Equal(a.Path, b.Path) && tree.Equal(a.Value, b.Value)
}
