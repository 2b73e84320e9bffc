package custom

import (
	"cmp"
	"slices"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/expect"
	"github.com/trellis/trellis/internal/validate/guess"
	constraints "github.com/trellis/trellis/validation/manifest"
)

// walker goes through a resource as it was written, beside the value that pruning and defaulting have left of it.
type walker struct {
	scope         constraints.Scope
	status        statusHandling
	droppedStatus any
	earlier       *earlier

	path    tree.Path
	parents []guess.Parent
	// inIdentity says that the walk is in apiVersion, kind or metadata, whose fields no schema has to declare.
	inIdentity bool

	guesser  guess.Guesser
	findings []finding.Finding
	// pruned counts the unknown fields so far.
	pruned int
	// ruled lists the values that have CEL rules, and blocked says that a finding keeps them from being evaluated.
	ruled   []ruledValue
	blocked bool
}

func (w *walker) child(step tree.Step, node *tree.Node, value any, s *schema) {
	w.path = append(w.path, step)
	w.visit(node, value, cmp.Or(s, anything()))
	w.path = w.path[:len(w.path)-1]
}

func (w *walker) visit(node *tree.Node, value any, s *schema) {
	if !node.IsSet() && value != nil {
		return // It is a default, which the definition answers for.
	}
	if !w.checkType(node, value, s) {
		return
	}
	findingsBefore, prunedBefore := len(w.findings), w.pruned
	switch value := value.(type) {
	case map[string]any:
		w.visitMap(node, value, s)
	case []any:
		w.visitList(node, value, s)
	}
	passes := w.checkKeywords(node, value, s, len(w.findings) > findingsBefore)
	isAtItem := func(found finding.Finding) bool { return node.Kind == tree.List && len(found.Path) == len(w.path)+1 }
	// A rule may only repeat a breach of the value or of an item, or miss what an unknown field was meant to be.
	isSound := passes && w.pruned == prunedBefore && !slices.ContainsFunc(w.findings[findingsBefore:], isAtItem)
	if s.rules != nil && value != nil && isSound {
		w.ruled = append(w.ruled, ruledValue{slices.Clone(w.path), node, value, s, w.earlier})
	}
}

var jsonTypes = [...]string{
	tree.Bool: "boolean", tree.Int: "integer", tree.Float: "number", tree.String: "string",
	tree.List: "array", tree.Map: "object",
}

func (w *walker) checkType(node *tree.Node, value any, s *schema) (passes bool) {
	if s.Allow(jsonTypes[node.Kind]) || s.keywords().typed.accepts(value) {
		return true
	}
	if w.earlier.forgives(w.path) {
		return false
	}
	found := s.Mismatch(w.path, node, "")
	if s.keywords().formatted.accepts(value) {
		// The server lets a list pass for a string that has a format, though no controller will read it.
		found.Severity = finding.Warning
	}
	w.report(found, node, true)
	return false
}

// checkKeywords reports the first breach. With flawed set, something inside the value has been reported.
func (w *walker) checkKeywords(node *tree.Node, value any, s *schema, flawed bool) (passes bool) {
	for _, keyword := range s.keywords().others {
		if (!flawed || keyword.onlyCounts()) && !keyword.accepts(value) && !w.earlier.forgivesBreach(w.path, keyword) {
			w.report(expect.Breach(w.path, keyword.demand), node, keyword.blocksRules())
			return false
		}
	}
	return true
}

// report lets no unknown value block the rules, since a finding about it may not be shown.
func (w *walker) report(found finding.Finding, about *tree.Node, blocks bool) {
	w.findings = append(w.findings, found)
	w.blocked = w.blocked || blocks && !isUnknown(about)
}

func (w *walker) visitMap(node *tree.Node, value map[string]any, s *schema) {
	before := len(w.findings)
	w.parents = append(w.parents, guess.Parent{Node: node, Type: s, Path: w.path})
	// excused lists the properties that need not be there: unknown keys were taken for them.
	var excused []string
	for i := range node.Children {
		entry := &node.Children[i]
		property := s.inside.entry(entry.Key)
		entryValue, kept := value[entry.Key]
		switch {
		case s.isResource && isIdentity(entry.Key):
			if entry.IsSet() {
				w.visitIdentity(entry, entryValue, s.inside.properties[entry.Key])
			}
		case kept:
			w.child(tree.Step{Key: entry.Key, Index: -1}, entry, entryValue, property)
		case len(w.path) == 0 && entry.Key == "status" && w.droppedStatus != nil:
			w.visitDroppedStatus(entry, property)
		case property == nil && !w.inIdentity && !w.isDroppedNull(entry, s):
			excused = append(excused, w.reportUnknown(entry))
		}
	}
	w.parents = w.parents[:len(w.parents)-1]
	if len(w.path) == 0 && w.status == statusIgnored {
		excused = append(excused, "status")
	}
	w.checkRequired(node, value, s, excused)
	if s.isResource {
		w.checkMetadata(node, w.findings[before:])
	}
}

// reportUnknown returns the key that the entry is a misspelling of, if any.
func (w *walker) reportUnknown(entry *tree.Node) (meant string) {
	result := w.guesser.Unknown(entry, w.parents)
	w.pruned++
	// A field that was meant for another place may be what a rule there misses.
	w.report(result.Finding, nil, !slices.Equal(result.Meant, result.Finding.Path))
	if result.Misspelt {
		return result.Meant[len(result.Meant)-1].Key
	}
	return ""
}

func (w *walker) checkRequired(node *tree.Node, value map[string]any, s *schema, excused []string) {
	required := s.props.Required
	if s.isResource {
		required = slices.Compact(slices.Sorted(slices.Values(append([]string{"apiVersion", "kind"}, required...))))
	}
	for _, name := range required {
		_, present := value[name]
		if s.isResource && isIdentity(name) {
			present = node.Get(name).IsSet() || value[name] != nil
		}
		if !present && !slices.Contains(excused, name) && !w.earlier.forgives(w.path) {
			w.report(expect.Required(w.path.Child(name)), nil, true)
		}
	}
}

// visitDroppedStatus keeps only what the server finds while it decodes.
func (w *walker) visitDroppedStatus(entry *tree.Node, s *schema) {
	aside := walker{parents: w.parents}
	aside.child(tree.Step{Key: entry.Key, Index: -1}, entry, w.droppedStatus, s)
	for _, found := range aside.findings {
		if found.Rule == finding.UnknownField {
			w.findings = append(w.findings, found)
		}
	}
}

func (w *walker) visitList(node *tree.Node, items []any, s *schema) {
	var flawed []int
	for i := range min(len(items), len(node.Children)) {
		before := len(w.findings)
		w.child(tree.Step{Index: i}, &node.Children[i], items[i], s.inside.items)
		if len(w.findings) > before {
			flawed = append(flawed, i)
		}
	}
	if w.earlier == nil || !w.earlier.hasRepetitions {
		w.findings = append(w.findings, repetitions(w.path, items, s, flawed)...)
	}
}

// isDroppedNull recognises `status: null` where the schema lets any field pass, and so has not pruned it.
func (w *walker) isDroppedNull(entry *tree.Node, s *schema) bool {
	return len(w.path) == 0 && entry.Key == "status" && s.structural.XPreserveUnknownFields
}
