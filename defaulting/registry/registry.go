// Package registry holds kinds of configuration, Gardener's or your own, and decodes them strictly. It imports none of
// Gardener's API groups.
package registry

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/trellis/trellis/apis/component"
)

// Registry is a set of kinds. It never changes, and nil is the empty one.
type Registry struct {
	kinds []component.Configuration
}

// New registers the types of the given pointers, such as New(&Config{}). It fails for a kind that lacks a group, a
// version or a name, and for one that is given twice.
func New(kinds ...component.Configuration) (*Registry, error) {
	r := &Registry{}
	seen := map[schema.GroupVersionKind]bool{}
	for _, config := range kinds {
		typ := reflect.TypeOf(config)
		if typ == nil || typ.Kind() != reflect.Pointer || typ.Elem().Kind() != reflect.Struct {
			return nil, fmt.Errorf("%T is no pointer to a struct", config)
		}
		empty := component.Empty(config)
		kind := empty.Describe().GroupVersionKind
		if kind.Group == "" || kind.Version == "" || kind.Kind == "" {
			return nil, fmt.Errorf("the Describe method of %T must give a group, a version and a kind", config)
		}
		if seen[kind] {
			return nil, fmt.Errorf("%s is registered twice", nameOf(kind))
		}
		seen[kind] = true
		r.kinds = append(r.kinds, empty)
	}
	return r, nil
}

// Kinds returns a new, empty configuration of every kind.
func (r *Registry) Kinds() (kinds []component.Configuration) {
	if r == nil {
		return nil
	}
	for _, config := range r.kinds {
		kinds = append(kinds, component.Empty(config))
	}
	return kinds
}

// Decode reads a configuration of any of the kinds from YAML or JSON, and fills in its defaults. If there is only one
// kind, the text may leave out apiVersion and kind.
//
// Unknown, miscased and repeated keys, unreadable values and further documents come back together in a
// [*StrictError], along with the rest. With any other error the result is nil.
func (r *Registry) Decode(data []byte, options ...component.Option) (component.Configuration, error) {
	written, err := r.DecodeWritten(data)
	dropped, isPartial := errors.AsType[*StrictError](err)
	if err != nil && !isPartial {
		return nil, err
	}
	err = Complete(written, options...)
	unsupported, hasUnsupported := errors.AsType[*StrictError](err)
	switch {
	case err != nil && !hasUnsupported:
		return nil, err
	case isPartial && hasUnsupported:
		return written, &StrictError{Errors: slices.Concat(dropped.Errors, unsupported.Errors)}
	case isPartial:
		return written, dropped
	}
	return written, err
}

// choose returns the one kind that the document's apiVersion and kind do not rule out.
func (r *Registry) choose(document map[string]any) (component.Configuration, error) {
	is := func(key, want string) bool {
		return document[key] == nil || document[key] == "" || document[key] == want
	}
	var matches []component.Configuration
	var names []string
	for _, candidate := range r.Kinds() {
		kind := candidate.Describe().GroupVersionKind
		names = append(names, nameOf(kind))
		if is("apiVersion", kind.GroupVersion().String()) && is("kind", kind.Kind) {
			matches = append(matches, candidate)
		}
	}
	if len(names) == 0 {
		return nil, errors.New("no kind is registered")
	}
	if len(matches) != 1 {
		return nil, fmt.Errorf("apiVersion and kind must be %s", strings.Join(names, ", or "))
	}
	return matches[0], nil
}

func nameOf(kind schema.GroupVersionKind) string {
	return kind.GroupVersion().String() + " " + kind.Kind
}
