package defaulting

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

// parse returns the first document as Gardener reads it, and what that reading loses.
func parse(data []byte) (document map[string]any, lost field.ErrorList, err error) {
	if !json.Valid(data) {
		source := data
		if data, err = yaml.YAMLToJSON(source); err != nil {
			return nil, nil, err
		}
		lost = lostInYAML(source)
	}
	var value any
	duplicates, err := kjson.UnmarshalStrict(data, &value, kjson.DisallowDuplicateFields)
	if err != nil {
		return nil, nil, err
	}
	for _, duplicate := range duplicates {
		var located kjson.FieldError
		if errors.As(duplicate, &located) {
			lost = append(lost, &field.Error{Type: field.ErrorTypeDuplicate, Field: located.FieldPath(), Detail: "is repeated"})
		}
	}
	document, ok := value.(map[string]any)
	if !ok && value != nil {
		return nil, nil, errors.New("a configuration must be a mapping")
	}
	return document, lost, nil
}

// lostInYAML finds repeated keys and further documents. The strict mode of sigs.k8s.io/yaml cannot: it also refuses
// a key that overrides a merged one, and stops after the first document.
func lostInYAML(data []byte) (lost field.ErrorList) {
	further := func(detail string) field.ErrorList {
		return append(lost, &field.Error{Type: field.ErrorTypeTooMany, Detail: detail + ", but Gardener reads only the first"})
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
