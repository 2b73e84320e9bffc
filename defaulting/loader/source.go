package loader

import (
	"encoding/json"
	"reflect"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
)

// source tells where the value at a path comes from.
type source struct {
	name string
	text *yaml.Node
	// written and overridden are the configuration before and after the override. The second is nil without one.
	written, overridden *yaml.Node
}

func newSource(name string, data []byte, config component.Configuration) *source {
	return &source{name: name, text: parse(data), written: outline(config)}
}

func parse(data []byte) *yaml.Node {
	var document yaml.Node
	if yaml.Unmarshal(data, &document) != nil || len(document.Content) == 0 {
		return &yaml.Node{}
	}
	return document.Content[0]
}

func outline(config component.Configuration) *yaml.Node {
	text, _ := json.Marshal(config) // What cannot be written is taken for unchanged.
	return parse(text)
}

func (s *source) dropped(err *field.Error) Problem {
	key, _ := find(s.text, err.Field)
	class := component.Invalid
	if err.Type == field.ErrorTypeForbidden {
		class = component.Unsupported
	}
	return Problem{File: s.name, Line: key.Line, Column: key.Column, Class: class, Path: err.Field, Detail: err.Detail}
}

func (s *source) judged(judged component.Problem) Problem {
	problem := Problem{File: s.name, Class: judged.Class, Path: judged.Err.Field, Detail: judged.Err.Detail}
	cause := problem.Path
	// A default has no line, but the field that conflicts with it may have.
	if !s.isGiven(cause) && s.isGiven(judged.Against) {
		cause = judged.Against
	}
	if problem.Overridden = s.isOverridden(cause); !problem.Overridden {
		key, _ := find(s.text, cause)
		problem.Line, problem.Column = key.Line, key.Column
	}
	return problem
}

func (s *source) isGiven(path string) bool {
	_, value := find(s.text, path)
	return path != "" && (value != nil || s.isOverridden(path))
}

func (s *source) isOverridden(path string) bool {
	return s.overridden != nil && !reflect.DeepEqual(valueAt(s.written, path), valueAt(s.overridden, path))
}

// valueAt takes a zero for a missing value, since creating a section writes out zeros that nobody has given.
func valueAt(root *yaml.Node, path string) (value any) {
	if _, node := find(root, path); node == nil || node.Decode(&value) != nil || value == nil {
		return nil
	}
	if reflect.ValueOf(value).IsZero() || value == "0s" {
		return nil
	}
	return value
}

// find returns the value at a path or nil, and the last key on the way there.
func find(root *yaml.Node, path string) (key, value *yaml.Node) {
	key, value = &yaml.Node{}, root
	for rest := "." + path; path != "" && rest != "" && value != nil; {
		var next *yaml.Node
		if next, value, rest = step(value, rest); next != nil {
			key = next
		}
	}
	return key, value
}

// step follows the start of a path, which is .KEY, [KEY] or [INDEX]. A key may hold dots and brackets itself.
func step(node *yaml.Node, path string) (key, value *yaml.Node, rest string) {
	if node.Alias != nil {
		node = node.Alias
	}
	rest = path
	for i, child := range node.Content {
		name, entry := strconv.Itoa(i), child
		if node.Kind == yaml.MappingNode {
			if i%2 == 1 {
				continue
			}
			name, entry = child.Value, node.Content[i+1]
		}
		for _, spelling := range []string{"." + name, "[" + name + "]"} {
			if isWithin(path, spelling) && len(path)-len(spelling) <= len(rest) {
				key, value, rest = child, entry, path[len(spelling):]
			}
		}
	}
	return key, value, rest
}

func isWithin(path, outer string) bool {
	rest, found := strings.CutPrefix(path, outer)
	return found && (rest == "" || rest[0] == '.' || rest[0] == '[')
}
