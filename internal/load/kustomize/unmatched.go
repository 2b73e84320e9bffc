package kustomize

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/suggest"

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
	var vanished []*write
	for _, w := range p.writes {
		if w.node.Get("$patch").IsSet() || w.node.Get("metadata", "annotations", localConfig).IsSet() {
			vanished = append(vanished, w)
		}
	}
	for _, w := range p.writes {
		var at render.Origin
		var found bool
		var message string
		switch {
		case w.target != nil:
			at = w.target.at
			found = len(w.node.Children) == 0 || marks[p.marks[w.node].number] || mayHaveVanished(w.target.selector, vanished)
			message = "the patch's target matches no object"
		case w.action == kustomization.Image:
			at = w.origin(w.node)
			found = p.hasImageFor(w)
			message = "the entry of images matches no image"
		default:
			continue
		}
		if !found && w.mayMiss && w.target != nil {
			p.passOver(w.origin(w.node), causeMissingObject)
		}
		if found || w.mayMiss {
			matched = append(matched, at)
			continue
		}
		problem := at.Problem(finding.NoMatch, message+p.nearMiss(w), "")
		problem.InComponent = w.inComponent
		p.report(problem)
	}
	return matched
}

// mayHaveVanished reports whether the selector may have met an object that was then deleted or replaced.
func mayHaveVanished(selector *tree.Node, vanished []*write) bool {
	kind := selector.Get("kind").Str()
	return slices.ContainsFunc(vanished, func(w *write) bool {
		return kind == "" || w.node.Get("kind").Str() == kind || w.target != nil || regexp.QuoteMeta(kind) != kind
	})
}

// hasImageFor looks for the name in all that was written before, since other fields can become images.
func (p *plan) hasImageFor(entry *write) bool {
	name := entry.node.Get("name").Str()
	pattern, err := regexp.Compile("^" + name + "($|[:@])")
	if err != nil {
		return true
	}
	for _, w := range slices.Backward(p.writes[entry.firstSeen:entry.index]) {
		if w.node.Get("kind").Str() == "CustomResourceDefinition" {
			continue
		}
		for node := range w.node.Descendants() {
			_, assigned, _ := strings.Cut(node.Text, "=")
			if node.Key != "name" && (pattern.MatchString(node.Text) || pattern.MatchString(assigned)) {
				return true
			}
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
