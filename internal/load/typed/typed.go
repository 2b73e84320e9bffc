// Package typed turns Go values into the manifests that they stand for.
package typed

import (
	"fmt"
	"reflect"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/internal/core/kinds"
)

// Stream writes the objects as YAML, with the apiVersion and kind that Go programs mostly leave empty.
func Stream(objects []runtime.Object) ([]byte, error) {
	var stream []byte
	for i, object := range objects {
		if value := reflect.ValueOf(object); !value.IsValid() || value.Kind() == reflect.Pointer && value.IsNil() {
			return nil, fmt.Errorf("object %d is nil", i)
		}
		if written := object.GetObjectKind().GroupVersionKind(); written.Kind == "" || written.Version == "" {
			kind, known := kindOf(object)
			if !known {
				return nil, fmt.Errorf("object %d, a %T, needs its apiVersion and kind", i, object)
			}
			object = object.DeepCopyObject()
			object.GetObjectKind().SetGroupVersionKind(kind)
		}
		text, err := yaml.Marshal(object)
		if err != nil {
			return nil, fmt.Errorf("object %d: %w", i, err)
		}
		stream = fmt.Appendf(stream, "---\n%s", text)
	}
	return stream, nil
}

func kindOf(object runtime.Object) (schema.GroupVersionKind, bool) {
	if config, ok := object.(component.Configuration); ok {
		return config.Describe().GroupVersionKind, true
	}
	for kind := range kinds.All() {
		if reflect.TypeOf(kind.New()) == reflect.TypeOf(object) {
			return schema.FromAPIVersionAndKind(kind.APIVersion, kind.Name), true
		}
	}
	return schema.GroupVersionKind{}, false
}
