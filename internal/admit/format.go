package admit

import (
	"bytes"
	"encoding/json"

	"sigs.k8s.io/yaml"

	"github.com/trellis/trellis/internal/tree"
)

// YAML writes the objects as a stream, with sorted keys.
func YAML(objects []*tree.Node) ([]byte, error) {
	docs := make([][]byte, len(objects))
	for i, object := range objects {
		var err error
		if docs[i], err = yaml.JSONToYAML(object.JSON()); err != nil {
			return nil, err
		}
	}
	return bytes.Join(docs, []byte("---\n")), nil
}

// JSON writes one object as it is, and any other number as a List.
func JSON(objects []*tree.Node) ([]byte, error) {
	var value any = struct {
		APIVersion string       `json:"apiVersion"`
		Kind       string       `json:"kind"`
		Items      []*tree.Node `json:"items"`
	}{"v1", "List", objects}
	if len(objects) == 1 {
		value = objects[0]
	}
	text, err := json.MarshalIndent(value, "", "  ")
	return append(text, '\n'), err
}
