package tree

import (
	"encoding/json"
	"strings"
	"unicode/utf8"
)

// jsonReader walks text that encoding/json has accepted, to add the positions that it does not give.
type jsonReader struct {
	builder
	// text is what is left to read. Keys and values are slices of it.
	text string
	pos  Position
	// children is a stack, with those of each collection that is being read.
	children []Node
}

func (d *Document) parseJSON(text []byte, line int32) error {
	reader := jsonReader{builder: builder{doc: d}, text: string(text), pos: Position{line, 1}}
	root, err := reader.value()
	if err != nil {
		return err
	}
	d.Root = &root
	return nil
}

func (d *Document) parseJSONItem() error {
	d.JSON = true
	reader := jsonReader{
		builder: builder{doc: d, path: Path{{Index: 0}}}, text: string(d.Text), pos: Position{d.Line, d.Part.column},
	}
	item, err := reader.value()
	if err != nil {
		return err
	}
	d.Root = &Node{Kind: List, Style: Flow, KeyPos: item.Pos, Pos: item.Pos, Children: []Node{item}}
	return nil
}

// peek moves past blanks and punctuation to the next token and returns its first byte.
func (r *jsonReader) peek() byte {
	for ; ; r.text = r.text[1:] {
		switch r.text[0] {
		case '\n':
			r.pos = Position{r.pos.Line + 1, 1}
		case ' ', '\t', '\r', ',', ':':
			r.pos.Column++
		default:
			return r.text[0]
		}
	}
}

func (r *jsonReader) take(length int) string {
	token := r.text[:length]
	r.text = r.text[length:]
	r.pos.Column += int32(utf8.RuneCountInString(token))
	return token
}

func (r *jsonReader) value() (Node, error) {
	first := r.peek()
	node := Node{KeyPos: r.pos, Pos: r.pos}
	switch first {
	case '{', '[':
		return r.collection(node)
	case '"':
		node.Kind = String
		node.Style = Quoted
		node.Text = r.quoted()
		return node, nil
	}
	end := strings.IndexAny(r.text, " \t\r\n,]}")
	if end < 0 {
		end = len(r.text)
	}
	token := r.take(end)
	node.Kind, node.Text = resolve(token)
	if node.Kind == String {
		r.flaw(node.Pos, "the number is out of range")
	}
	return node, nil
}

func (r *jsonReader) quoted() string {
	end := 1 + strings.IndexByte(r.text[1:], '"')
	if text := r.text[1:end]; !strings.Contains(text, `\`) && utf8.ValidString(text) {
		r.take(end + 1)
		return text
	}
	for end = 1; r.text[end] != '"'; end++ {
		if r.text[end] == '\\' {
			end++
		}
	}
	var text string
	_ = json.Unmarshal([]byte(r.take(end+1)), &text) // The whole text is known to be valid.
	return text
}

func (r *jsonReader) collection(node Node) (Node, error) {
	if len(r.path) >= MaxDepth {
		return node, tooDeep(node.Pos)
	}
	node.Kind = List
	node.Style = Flow
	if r.take(1)[0] == '{' {
		node.Kind = Map
	}
	first := len(r.children)
	for r.peek() != '}' && r.peek() != ']' {
		step := Step{Index: len(r.children) - first}
		keyPos := r.pos
		if node.Kind == Map {
			step = Step{Key: r.quoted(), Index: -1}
		}
		r.path = append(r.path, step)
		child, err := r.value()
		if err != nil {
			return node, err
		}
		r.path = r.path[:len(r.path)-1]
		child.Key = step.Key
		child.KeyPos = keyPos
		r.children = append(r.children, child)
	}
	r.take(1)
	children := entries{list: make([]Node, 0, len(r.children)-first)}
	for _, child := range r.children[first:] {
		if node.Kind == Map {
			r.put(&children, child)
		} else {
			children.list = append(children.list, child)
		}
	}
	r.children = r.children[:first]
	node.Children = children.list
	return node, nil
}
