package tree

import (
	"bytes"
	"encoding/base64"
	"errors"
	"io"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"
)

// Aliases may add this many times a document's size, and a small document some slack on top.
const (
	aliasFactor = 100
	aliasSlack  = 256 << 10
	nodeWeight  = 8
)

// yamlReader turns the YAML library's nodes into a tree.
type yamlReader struct {
	builder
	lines lineMap
	// anchors has an entry for each node that an alias names: nil while that node is being read.
	anchors map[*yaml.Node]*anchored
	// weight estimates the size of what was read with aliases expanded, and deepest its depth.
	weight, maxWeight, deepest int
}

type anchored struct {
	node          Node
	weight, depth int
}

func (d *Document) parseYAML(text []byte, line int32) error {
	reader := yamlReader{builder: builder{doc: d, path: make(Path, 0, 16)}, lines: newLineMap(text, line)}
	if !bytes.HasSuffix(text, []byte("\n")) {
		// kubectl ends the last line too, which shows in a block scalar.
		text = append(slices.Clip(text), '\n')
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	var parsed, surplus yaml.Node
	if err := decoder.Decode(&parsed); errors.Is(err, io.EOF) {
		return nil
	} else if err != nil {
		return syntaxError(err, text, reader.lines)
	}
	if err := decoder.Decode(&surplus); err == nil {
		return &Error{Message: "a second document starts without a line of --- before it", Pos: reader.position(&surplus)}
	} else if !errors.Is(err, io.EOF) {
		return syntaxError(err, text, reader.lines)
	}
	reader.maxWeight = nodeWeight*len(text) + min(aliasFactor*len(text)+aliasSlack, MaxBytes)
	if bytes.IndexByte(text, '&') >= 0 {
		reader.findAnchors(&parsed)
	}
	root, err := reader.read(parsed.Content[0])
	if err != nil {
		return err
	}
	if root.Kind != Null {
		d.Root = &root
	}
	return nil
}

func (r *yamlReader) position(source *yaml.Node) Position {
	return r.lines.position(source.Line, source.Column)
}

func (r *yamlReader) findAnchors(source *yaml.Node) {
	if source.Kind == yaml.AliasNode {
		if r.anchors == nil {
			r.anchors = map[*yaml.Node]*anchored{}
		}
		r.anchors[source.Alias] = nil
	}
	for _, child := range source.Content {
		r.findAnchors(child)
	}
}

func (r *yamlReader) read(source *yaml.Node) (Node, error) {
	if source.Kind == yaml.AliasNode {
		return r.alias(source)
	}
	if _, inUse := r.anchors[source]; !inUse {
		return r.value(source)
	}
	weight := r.weight
	deepest := r.deepest
	r.deepest = len(r.path)
	node, err := r.value(source)
	node.Shared = true
	r.anchors[source] = &anchored{node: node, weight: r.weight - weight, depth: r.deepest - len(r.path)}
	r.deepest = max(r.deepest, deepest)
	return node, err
}

func (r *yamlReader) alias(source *yaml.Node) (Node, error) {
	r.doc.Ambiguous = true
	pos := r.position(source)
	target := r.anchors[source.Alias]
	if target == nil {
		return Node{}, &Error{Message: "the alias stands inside its own anchor", Pos: pos}
	}
	r.weight += target.weight
	r.deepest = max(r.deepest, len(r.path)+target.depth)
	if r.weight > r.maxWeight {
		return Node{}, &Error{Message: "aliases expand the document out of proportion to its size", Pos: pos, Limit: true}
	}
	if r.deepest > MaxDepth {
		return Node{}, tooDeep(pos)
	}
	node := target.node
	node.KeyPos = pos
	return node, nil
}

func (r *yamlReader) value(source *yaml.Node) (node Node, err error) {
	node.Pos = r.position(source)
	node.KeyPos = node.Pos
	r.weight += nodeWeight + len(source.Value)
	if source.Kind == yaml.ScalarNode {
		r.scalar(source, &node)
		return node, nil
	}
	r.deepest = max(r.deepest, len(r.path)+1)
	if r.deepest > MaxDepth {
		return node, tooDeep(node.Pos)
	}
	if source.Style&yaml.FlowStyle != 0 {
		node.Style = Flow
	}
	if source.Kind == yaml.MappingNode {
		node.Kind = Map
		node.Children, err = r.mapping(source)
		return node, err
	}
	node.Kind = List
	node.Children = make([]Node, len(source.Content))
	for i := 0; i < len(source.Content) && err == nil; i++ {
		node.Children[i], err = r.child(source.Content[i], Step{Index: i})
	}
	return node, err
}

func (r *yamlReader) child(source *yaml.Node, step Step) (Node, error) {
	r.path = append(r.path, step)
	node, err := r.read(source)
	r.path = r.path[:len(r.path)-1]
	return node, err
}

func (r *yamlReader) scalar(source *yaml.Node, node *Node) {
	node.Kind = String
	node.Text = source.Value
	switch {
	case source.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		node.Style = Quoted
	case source.Style&yaml.LiteralStyle != 0:
		node.Style = Literal
	case source.Style&yaml.FoldedStyle != 0:
		node.Style = Folded
	}
	if source.Style&yaml.TaggedStyle != 0 {
		r.tagged(source, node)
	} else if node.Style == Plain {
		node.Kind, node.Text = resolve(source.Value)
	}
	if source.Style&yaml.TaggedStyle != 0 || source.Tag != tagOf(node.Kind) {
		r.doc.Ambiguous = true
	}
	if node.Kind == Float && node.Text == "" {
		node.Kind = Null
		r.flaw(node.Pos, "JSON has no infinity and no NaN; quote the value")
	}
}

func tagOf(scalar Kind) string {
	return [...]string{"!!null", "!!bool", "!!int", "!!float", "!!str"}[scalar]
}

func (r *yamlReader) tagged(source *yaml.Node, node *Node) {
	fits := true
	switch source.Tag {
	case "!!binary":
		decoded, err := base64.StdEncoding.DecodeString(source.Value)
		node.Text = string(decoded)
		fits = err == nil
	case "!!null", "!!bool", "!!int", "!!float":
		node.Kind, node.Text = resolve(source.Value)
		fits = source.Tag == tagOf(node.Kind) || source.Tag == "!!float" && node.Kind == Int
	}
	if !fits {
		r.flaw(node.Pos, "the value does not fit its tag "+source.Tag)
	}
}

func (r *yamlReader) mapping(source *yaml.Node) ([]Node, error) {
	children := entries{list: make([]Node, 0, len(source.Content)/2)}
	for i := 0; i < len(source.Content); i += 2 {
		written := source.Content[i]
		key, err := r.read(written)
		if err != nil {
			return nil, err
		}
		entry, err := r.child(source.Content[i+1], Step{Key: key.Text, Index: -1})
		if err != nil {
			return nil, err
		}
		r.doc.Ambiguous = r.doc.Ambiguous || key.Kind != String
		entry.Key = key.Text
		entry.KeyPos = key.KeyPos
		switch {
		case written.Value == "<<" && (written.Style == 0 || written.Tag == "!!merge"):
			r.merge(&children, entry)
		case key.Kind == Null || key.Kind == List || key.Kind == Map:
			r.flaw(key.KeyPos, "a key is "+key.Kind.String()+"; if this is a template, render it first")
		default:
			if key.Kind == Float {
				value, _ := strconv.ParseFloat(key.Text, 64) // resolve wrote this text.
				entry.Key = strconv.FormatFloat(value, 'g', -1, 32)
			}
			r.put(&children, entry)
		}
	}
	return children.list, nil
}

// merge follows kubectl, where `<<` also overrides the keys written above it, and earlier maps beat later ones.
func (r *yamlReader) merge(into *entries, value Node) {
	sources := []Node{value}
	if value.Kind == List {
		sources = value.Children
	}
	for _, source := range slices.Backward(sources) {
		if source.Kind != Map {
			r.flaw(value.KeyPos, "<< needs a map or a list of maps")
		}
		for _, entry := range source.Entries() {
			entry.Shared = true
			into.put(entry, true)
		}
	}
}
