package kustomize

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/trellis/trellis/internal/load/read"

	"sigs.k8s.io/kustomize/api/resource"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"
	"sigs.k8s.io/yaml"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
)

// Kustomize does not say which patches met an object. So each resource, patch and generator that it is given
// also writes a numbered key, and the keys are taken off the result. Annotations with this prefix outlive JSON patches.
const markPrefix = "internal.config.kubernetes.io/trellis-"

type mark struct {
	number    int
	generator bool
}

func (m mark) key() string {
	return markPrefix + strconv.Itoa(m.number)
}

// note records a write, and marks it if it concerns particular objects.
func (p *plan) note(f *folder, w *write) {
	if f.pluginsOf != nil {
		return
	}
	w.index, w.firstSeen = len(p.writes), f.firstWrite
	w.mayMiss = len(p.gaps) > f.firstGap || len(p.encrypted) > 0
	w.inComponent = f.isComponent()
	if w.target != nil || w.action == kustomization.Image {
		w.inSpec = w.isLaid() || f.source.laid[w.node] != nil
		w.inPlugin = !w.inSpec && w.selectorPlace().Document != f.source.origin(f.source.doc.Root).Document
	}
	p.writes = append(p.writes, w)
	if !w.creates() && w.action != kustomization.PatchFile {
		p.shared = append(p.shared, w)
		return
	}
	m, known := p.marks[w.node]
	if !known {
		m = mark{len(p.marked), w.action == kustomization.Generator}
		p.marks[w.node], p.marked = m, append(p.marked, nil)
	}
	p.marked[m.number] = append(p.marked[m.number], w)
}

// serve returns the text that Kustomize reads in place of a file.
func (p *plan) serve(f *file) []byte {
	var text []byte
	for _, doc := range f.docs {
		if doc.Root == nil || read.IsSealed(doc.Root) || p.omitted[doc.Root] {
			continue
		}
		// Objects keep their text, since Kustomize reads `yes` unlike kubectl. What steers it is written anew,
		// so that it can load nothing that the plan did not see.
		body, kept := []byte(nil), false
		if !f.steers && len(doc.Flaws) == 0 && doc.Text != nil && !p.abridged[doc] {
			body, kept = p.markText(doc)
		}
		if !kept {
			body = new(p.markTree(doc.Root)).JSON()
		}
		if p.abridged[doc] && !doc.JSON {
			// Inside braces, Kustomize writes an empty value that a patch has brought as an empty string.
			body, _ = yaml.JSONToYAML(body) // It is valid JSON.
		}
		// A line break after the last document would become part of a block scalar.
		if len(text) > 0 && !bytes.HasSuffix(text, []byte("\n")) {
			text = append(text, '\n')
		}
		if len(text) > 0 && !bytes.HasPrefix(body, []byte("---")) {
			text = append(text, "---\n"...)
		}
		text = append(text, body...)
	}
	return text
}

// markText writes the mark of each of the document's objects in front of its kind, if all of them allow it.
func (p *plan) markText(doc *tree.Document) ([]byte, bool) {
	var text []byte
	copied, offset, at := 0, 0, tree.Position{Line: doc.Line, Column: 1}
	for _, object := range kustomization.Objects(doc.Root) {
		m, marked := p.marks[object]
		if !marked {
			continue
		}
		kind := object.Get("kind")
		if kind == nil || kind.Shared || object.Shared {
			return nil, false
		}
		for offset < len(doc.Text) && at.Compare(kind.KeyPos) < 0 {
			r, size := utf8.DecodeRune(doc.Text[offset:])
			offset, at.Column = offset+size, at.Column+1
			if r == '\n' {
				at = tree.Position{Line: at.Line + 1, Column: 1}
			}
		}
		if !bytes.HasPrefix(bytes.TrimLeft(doc.Text[offset:], `"'`), []byte("kind")) ||
			bytes.HasSuffix(doc.Text[:offset], []byte("? ")) {
			return nil, false
		}
		separator := ", "
		if object.Style != tree.Flow {
			separator = "\n" + strings.Repeat(" ", int(at.Column)-1)
		}
		text = append(append(text, doc.Text[copied:offset]...), `"`+m.key()+`": "1"`+separator...)
		copied = offset
	}
	return append(text, doc.Text[copied:]...), true
}

// markTree returns a copy of the tree with its marks.
func (p *plan) markTree(node *tree.Node) tree.Node {
	if ticket := p.tickets[node]; ticket != "" {
		return tree.Node{Key: node.Key, Kind: tree.String, Text: ticket}
	}
	marked := *node
	if inline := p.inline[node]; inline != nil {
		marked.Text = string(p.serve(inline))
	}
	if name := p.replaced[node]; name != "" {
		marked.Text = name
	}
	marked.Children = make([]tree.Node, 0, len(node.Children))
	for i := range node.Children {
		if child := &node.Children[i]; !p.omitted[child] && !p.dropped[child] {
			marked.Children = append(marked.Children, p.markTree(child))
		}
	}
	if added, isKustomization := p.added[node]; isKustomization && len(added)+len(node.Children) > len(marked.Children) {
		addResources(&marked, added)
	}
	if p.pluginAnnotations[node] {
		marked = *marked.Without(localConfig)
	}
	switch m, found := p.marks[node]; {
	case !found || len(node.Children) == 0:
	case m.generator:
		set(&marked, "1", "options", "annotations", m.key())
	case node.Kind == tree.Map:
		set(&marked, "1", m.key())
	default:
		var operation tree.Node
		set(&operation, "add", "op")
		set(&operation, "/"+strings.ReplaceAll(m.key(), "/", "~1"), "path")
		set(&operation, "1", "value")
		marked.Children = append(marked.Children, operation)
	}
	return marked
}

// addResources also keeps a kustomization from being empty, which Kustomize refuses.
func addResources(kustomization *tree.Node, names []string) {
	if !kustomization.Get("resources").IsSet() {
		*kustomization = *kustomization.Without("resources")
		kustomization.Children = append(kustomization.Children, tree.Node{Key: "resources", Kind: tree.List})
	}
	resources := kustomization.Get("resources")
	for _, name := range names {
		resources.Children = append(resources.Children, tree.Node{Kind: tree.String, Text: name})
	}
}

// set writes a string under the keys. It leaves a value of the wrong kind for Kustomize to refuse.
func set(node *tree.Node, text string, keys ...string) {
	for _, key := range keys {
		if node.Kind == tree.Null {
			node.Kind = tree.Map
		}
		if node.Kind != tree.Map {
			return
		}
		if node.Get(key) == nil {
			node.Children = append(node.Children, tree.Node{Key: key})
		}
		node = node.Get(key)
	}
	node.Kind, node.Text = tree.String, text
}

// takeMarks removes an object's marks and returns their numbers.
func takeMarks(built *resource.Resource) []int {
	numbers := takeKeys(built.YNode())
	annotations, _ := built.Pipe(kyaml.Lookup(kyaml.MetadataField, kyaml.AnnotationsField))
	if generators := takeKeys(annotations.YNode()); len(generators) > 0 {
		// It fails only on metadata that is not a map, and this one held the marks.
		_ = kyaml.ClearEmptyAnnotations(&built.RNode)
		numbers = append(numbers, generators...)
	}
	return numbers
}

func takeKeys(node *kyaml.Node) []int {
	if node == nil || node.Kind != kyaml.MappingNode {
		return nil
	}
	var numbers []int
	for i := len(node.Content) - 2; i >= 0; i -= 2 {
		if digits, found := strings.CutPrefix(node.Content[i].Value, markPrefix); found {
			if number, err := strconv.Atoi(digits); err == nil {
				numbers, node.Content = append(numbers, number), slices.Delete(node.Content, i, i+2)
			}
		}
	}
	return numbers
}
