package kustomize

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/trellis/trellis/defaulting/suggest"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
	"github.com/trellis/trellis/internal/load/render"
)

// patchTarget is the selector that says which objects a patch is for.
type patchTarget struct {
	at       render.Origin
	selector *tree.Node
}

// judgeMatches reports the targets and images that have found nothing, and returns the places of the others.
// The marks are those that the built objects had.
func (p *plan) judgeMatches(marks map[int]bool) (matched []render.Origin) {
	vanished := p.vanishedKinds()
	var missed []*write
	for _, w := range p.writes {
		var found bool
		switch {
		case (w.target != nil || w.action == kustomization.Image) && w.selectorPlace().Remote != "":
			continue
		case w.target != nil:
			found = len(w.node.Children) == 0 || marks[p.marks[w.node].number] || w.target.mayMeet(vanished)
		case w.action == kustomization.Image:
			found = p.hasImageFor(w)
		default:
			continue
		}
		// A target that may have met a deleted object gets no warning, but its patch has still not been checked.
		isIdle := w.target != nil && len(w.node.Children) > 0 && !marks[p.marks[w.node].number]
		if isIdle && w.mayMiss && !w.node.Get("$patch").IsSet() {
			p.passOver(w.origin(w.node), causeMissingObject)
		}
		// A patch may have rewritten the plugin's configuration.
		isRewritten := w.inPlugin && len(p.pluginFolders) > 0
		// A tool's patch that names no object is meant for whichever there are.
		isBlanket := w.inSpec && w.target != nil && !w.target.selector.Get("name").IsSet()
		if found || w.mayMiss || isRewritten || isBlanket {
			matched = append(matched, w.selectorPlace())
		} else {
			missed = append(missed, w)
		}
	}
	for _, w := range missed {
		// A component may be included twice, and match once.
		if !slices.Contains(matched, w.selectorPlace()) {
			p.report(p.noMatch(w))
		}
	}
	return matched
}

// selectorPlace is that of a patch's target, or of an entry of images.
func (w *write) selectorPlace() render.Origin {
	if w.target != nil {
		return w.target.at
	}
	return w.origin(w.node)
}

func (p *plan) noMatch(w *write) render.Problem {
	message := "the entry of images matches no image"
	if w.target != nil {
		message = "the patch's target matches no object"
	}
	const help = "correct or remove it: Kustomize passes over it without a word"
	problem := w.selectorPlace().Problem(finding.NoMatch, message+p.nearMiss(w), help)
	problem.InComponent = w.inComponent || w.inPlugin || w.inSpec
	return problem
}

// vanishedKinds lists the kinds of the objects that may have been deleted or replaced, and so have lost their marks.
// An empty one stands for any.
func (p *plan) vanishedKinds() (kinds []string) {
	for _, w := range p.writes {
		switch {
		case w.action == kustomization.Generator:
			if w.node.Get("behavior").IsSet() || mentionsLocalConfig(w.node) {
				kinds = append(kinds, "ConfigMap", "Secret")
			}
		case w.action == kustomization.Resource:
			if w.node.Get("metadata", "annotations", localConfig).IsSet() {
				kinds = append(kinds, w.node.Get("kind").Str())
			}
		case !w.node.Get("$patch").IsSet() && !mentionsLocalConfig(w.node) && !replacesRoot(w.node):
		case w.target != nil:
			kinds = append(kinds, w.target.kind())
		default:
			kinds = append(kinds, w.node.Get("kind").Str())
		}
	}
	return kinds
}

func mentionsLocalConfig(root *tree.Node) bool {
	for node := range root.Descendants() {
		if node.Key == localConfig || node.Key == "path" && strings.HasSuffix(node.Text, "~1local-config") {
			return true
		}
	}
	return false
}

func replacesRoot(patch *tree.Node) bool {
	return slices.ContainsFunc(patch.Items(), func(operation tree.Node) bool { return operation.Get("path").Str() == "" })
}

// kind returns the one kind that the target selects, or "" if it has none or a pattern.
func (t *patchTarget) kind() string {
	if kind := t.selector.Get("kind").Str(); regexp.QuoteMeta(kind) == kind {
		return kind
	}
	return ""
}

func (t *patchTarget) mayMeet(kinds []string) bool {
	own := t.kind()
	return slices.ContainsFunc(kinds, func(kind string) bool { return own == "" || kind == "" || kind == own })
}

// hasImageFor looks for the name in all that was written before, since replacements can make an image of any value.
func (p *plan) hasImageFor(entry *write) bool {
	name := entry.node.Get("name").Str()
	pattern, err := regexp.Compile("(?m)(^|=)" + name + `(\r?$|[:@])`)
	if err != nil {
		return true
	}
	for _, w := range p.writes[entry.firstSeen:entry.index] {
		if w.node.Get("kind").Str() == "CustomResourceDefinition" {
			continue
		}
		for node := range w.node.Descendants() {
			// A container is often called as its image is, and an earlier entry only asks for one.
			isName := node.Key == "name" && (w.action == kustomization.Image || !strings.ContainsAny(node.Text, "/:"))
			if !isName && pattern.MatchString(node.Text) {
				return true
			}
		}
	}
	for path := range p.inputs {
		if text, err := p.workspace.ReadFile(path); err == nil && pattern.Match(text) {
			return true
		}
	}
	return false
}

// nearMiss names the object or the image that an entry may have meant.
func (p *plan) nearMiss(entry *write) string {
	typed := entry.node.Get("name").Str()
	if entry.target != nil {
		typed = entry.target.selector.Get("name").Str()
	}
	var names []string
	for _, w := range p.writes[entry.firstSeen:entry.index] {
		switch {
		case w.action != kustomization.Resource:
		case entry.target != nil:
			names = append(names, w.node.Get("metadata", "name").Str())
		default:
			for node := range w.node.Descendants() {
				if node.Key == "image" && !strings.Contains(node.Text, "@") {
					names = append(names, withoutTag(node.Text))
				}
			}
		}
	}
	if meant, certain := suggest.Closest(typed, names); certain && meant != typed && typed != "" {
		return fmt.Sprintf("; did you mean %q?", meant)
	}
	return ""
}

func withoutTag(image string) string {
	if at := strings.LastIndexByte(image, ':'); at > strings.LastIndexByte(image, '/') {
		return image[:at]
	}
	return image
}
