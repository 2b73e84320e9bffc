package postbuild

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
)

// use is an expression in a key or a value of an object.
type use struct {
	expression
	path tree.Path
	// holder is that key or value.
	holder string
}

func usesIn(node *tree.Node, path tree.Path) (uses []use) {
	for _, text := range []string{node.Key, node.Str()} {
		for _, e := range expressionsIn(text) {
			uses = append(uses, use{e, path, text})
		}
	}
	for i := range node.Items() {
		uses = append(uses, usesIn(&node.Children[i], path.Item(i))...)
	}
	for i, entry := range node.Entries() {
		uses = append(uses, usesIn(&node.Children[i], path.Child(entry.Key))...)
	}
	return uses
}

// place finds the line of the use, also inside a block of text.
func (u use) place(object render.Object) render.Origin {
	at := object.Locate(u.path)
	if at.Document == nil || at.Remote != "" || !strings.Contains(u.holder, "\n") {
		return at
	}
	number := at.Pos.Line + 1 + int32(strings.Count(u.holder[:u.start], "\n"))
	start, _, _ := strings.Cut(u.text, "\n")
	if before, _, found := bytes.Cut(at.Document.LineText(number), []byte(start)); found {
		at.Pos = tree.Position{Line: number, Column: int32(utf8.RuneCount(before)) + 1}
	}
	return at
}

// traced returns the object with a new document, whose substituted values stand at their definitions.
func (v Variables) traced(before render.Object, doc *tree.Document) render.Object {
	after, written := before, before.Document.Root
	after.Document, after.LocateKey = doc, before.Locate
	after.Locate = func(path tree.Path) render.Origin {
		node, _ := written.Nearest(path)
		if defined, found := v.culprit(node.Str()); found {
			return defined.at()
		}
		return before.Locate(path)
	}
	if before.Written != nil {
		after.Written = func(path tree.Path) (render.Origin, tree.Path, bool) {
			// An edit would put a value in the place of a variable.
			node, depth := written.Nearest(path)
			if _, reached := doc.Root.Nearest(path); reached != depth || strings.Contains(node.Str(), "$") {
				return render.Origin{}, nil, false
			}
			return before.Written(path)
		}
	}
	return after
}

// harmless matches what is fit for nearly any name, host or path.
var harmless = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([a-z0-9]([-./a-z0-9]*[a-z0-9])?)?$`)
})

// culprit returns the variable that is more likely to be at fault for a field than the text round it. That is one
// which gives all of the value or an image's tag, or else one with unusual characters.
func (v Variables) culprit(text string) (_ variable, found bool) {
	if strings.Contains(text, "\n") {
		return variable{}, false
	}
	for _, e := range expressionsIn(text) {
		if e.isMalformed || slices.ContainsFunc(e.names, v.isUnknown) {
			continue
		}
		defined := v.byName[e.names[0]]
		isLast := e.start+len(e.text) == len(text)
		isWhole := isLast && (e.start == 0 || text[e.start-1] == ':')
		if defined.value != "" && (isWhole || !harmless().MatchString(defined.value)) {
			return defined, true
		}
	}
	return variable{}, false
}
