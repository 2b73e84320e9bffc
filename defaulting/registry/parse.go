package registry

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	yamlnode "go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/validation/field"
	kjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"
)

// document is the first document of a text, as a component reads it.
type document struct {
	json    []byte
	entries map[string]any
	// lost lists what that reading loses.
	lost field.ErrorList
}

func parse(data []byte) (*document, error) {
	first := &document{json: data}
	if !json.Valid(data) {
		converted, err := yaml.YAMLToJSON(data)
		if err != nil {
			return nil, err
		}
		first = &document{json: converted, lost: lostInYAML(data)}
	}
	var value any
	duplicates, err := kjson.UnmarshalStrict(first.json, &value, kjson.DisallowDuplicateFields)
	if err != nil {
		return nil, err
	}
	for _, duplicate := range duplicates {
		if located, ok := errors.AsType[kjson.FieldError](duplicate); ok {
			repeated := &field.Error{Type: field.ErrorTypeDuplicate, Field: located.FieldPath(), Detail: "is repeated"}
			first.lost = append(first.lost, repeated)
		}
	}
	entries, isMapping := value.(map[string]any)
	if !isMapping && value != nil {
		return nil, errors.New("a configuration must be a mapping")
	}
	first.entries = entries
	return first, nil
}

// lostInYAML finds repeated keys and further documents. The strict mode of sigs.k8s.io/yaml cannot: it also refuses
// a key that overrides a merged one, and stops after the first document.
func lostInYAML(data []byte) (lost field.ErrorList) {
	further := func(detail string) field.ErrorList {
		return append(lost, &field.Error{
			Type: field.ErrorTypeTooMany, Detail: detail + ", but only the first is read",
		})
	}
	decoder := yamlnode.NewDecoder(bytes.NewReader(data))
	for first := true; ; first = false {
		var document yamlnode.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return lost
		case err != nil:
			return further(fmt.Sprintf("there is text after the document (%v)", err))
		case first:
			lost = repeatedKeys(document.Content[0], nil)
		case document.Content[0].ShortTag() != "!!null":
			lost = further(fmt.Sprintf("there is a further document on line %d", document.Content[0].Line))
		}
	}
}

func repeatedKeys(node *yamlnode.Node, path *field.Path) (repeated field.ErrorList) {
	switch node.Kind {
	case yamlnode.SequenceNode:
		for i, item := range node.Content {
			repeated = append(repeated, repeatedKeys(item, path.Index(i))...)
		}
	case yamlnode.MappingNode:
		seen := map[string]bool{}
		for i := 0; i+1 < len(node.Content); i += 2 {
			key := node.Content[i]
			name := key.Value
			if key.Alias != nil {
				name = key.Alias.Value
			}
			if seen[name] && key.ShortTag() != "!!merge" {
				err := field.Duplicate(path.Child(name), field.OmitValueType{})
				err.Detail = fmt.Sprintf("is repeated on line %d, which discards the earlier value", key.Line)
				repeated = append(repeated, err)
			}
			seen[name] = true
			repeated = append(repeated, repeatedKeys(node.Content[i+1], path.Child(name))...)
		}
	}
	return repeated
}
