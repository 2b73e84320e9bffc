// Package defaulting turns the text of a Gardener component configuration, or a Go value, into the configuration
// that the component works with: strictly decoded, and with every default filled in.
//
// Defaulting is idempotent, and its results share no memory with each other or with the input.
package defaulting

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis"
	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/defaulting/strict"
)

// The Gardener releases that [ForRelease] accepts. A release is its minor version: 149 stands for 1.149.
const (
	OldestRelease = component.OldestRelease
	NewestRelease = component.NewestRelease
)

// ForRelease gives the fields and defaults of a Gardener release, such as 120 for 1.120, and not those of the newest.
func ForRelease(release int) component.Option {
	return component.ForRelease(release)
}

// StrictError lists the parts of a configuration that are left out of the result, which is returned along with it.
type StrictError struct {
	// Errors has an entry for each part. Its type is [field.ErrorTypeTypeInvalid] for a value that cannot be read,
	// [field.ErrorTypeForbidden] for a field that the release does not have, [field.ErrorTypeNotFound] for a key that
	// no release has, [field.ErrorTypeDuplicate] for a repeated key and [field.ErrorTypeTooMany] for a further document.
	Errors field.ErrorList
}

// Error returns one line for each part. It quotes no value.
func (e *StrictError) Error() string {
	lines := make([]string, len(e.Errors))
	for i, err := range e.Errors {
		lines[i] = strings.TrimSpace(err.Field + " " + err.Detail)
	}
	return strings.Join(lines, "\n")
}

// Decode reads a configuration of any known kind from YAML or JSON and fills in its defaults.
//
// Gardener ignores unknown, miscased and repeated keys and further documents. Decode reports them all at once, with
// any unreadable values, in a [*StrictError], and returns the rest. With any other error the result is nil.
func Decode(data []byte, options ...component.Option) (component.Configuration, error) {
	return decode(data, apis.Configurations(), options)
}

// DecodeAs is [Decode] for one kind, such as DecodeAs[v1alpha1.SchedulerConfiguration](data).
// As in Gardener, the text may then leave out apiVersion and kind.
//
// T may be a type of your own. Its fields are read by the rules of encoding/json, but with case-sensitive keys.
func DecodeAs[T any, P interface {
	*T
	component.Configuration
}](data []byte, options ...component.Option) (P, error) {
	config, err := decode(data, []component.Configuration{P(new(T))}, options)
	typed, _ := config.(P)
	return typed, err
}

// Default returns a copy of config with its defaults filled in. A nil config is an error.
//
// Fields that are newer than the release are left out of the copy, and a [*StrictError] lists those that were set.
func Default[T component.Configuration](config T, options ...component.Option) (T, error) {
	var none T
	copied, err := component.Copy(config)
	if err != nil {
		return none, err
	}
	release, err := copied.Describe().Product.Choose(options...)
	if err != nil {
		return none, err
	}
	return complete(copied, release, nil)
}

// complete fills in the defaults, and reports what was lost in reading along with what the release does not have.
func complete[T component.Configuration](config T, release int, lost field.ErrorList) (T, error) {
	errs := component.Complete(config, release)
	if len(errs) > 0 && errs[0].Type == field.ErrorTypeInternal {
		var none T
		return none, errors.New(errs[0].Detail)
	}
	if len(lost)+len(errs) > 0 {
		return config, &StrictError{Errors: slices.Concat(lost, errs)}
	}
	return config, nil
}

func decode(
	data []byte, candidates []component.Configuration, options []component.Option,
) (component.Configuration, error) {
	first, err := parse(data)
	if err != nil {
		return nil, err
	}
	config, err := choose(first.entries, candidates)
	if err != nil {
		return nil, err
	}
	release, err := config.Describe().Product.Choose(options...)
	if err != nil {
		return nil, err
	}
	leftOut, err := strict.Unmarshal(first.json, config)
	if err != nil {
		return nil, err
	}
	explainRemoved(leftOut, config.Describe())
	return complete(config, release, slices.Concat(first.lost, leftOut))
}

// explainRemoved replaces the error of each unknown key that Gardener once read.
func explainRemoved(errs field.ErrorList, kind component.Description) {
	removed := kind.Removed
	for i, err := range errs {
		at := slices.IndexFunc(removed, func(f component.RemovedField) bool { return f.Path == err.Field })
		if at >= 0 && err.Type == field.ErrorTypeNotFound {
			errs[i] = field.Forbidden(field.NewPath(err.Field), removed[at].Explanation(kind.Product))
		}
	}
}

// choose returns the one candidate that the document's apiVersion and kind do not rule out.
func choose(document map[string]any, candidates []component.Configuration) (component.Configuration, error) {
	allows := func(kind schema.GroupVersionKind) bool {
		is := func(key, want string) bool {
			return document[key] == nil || document[key] == "" || document[key] == want
		}
		return is("apiVersion", kind.GroupVersion().String()) && is("kind", kind.Kind)
	}
	var matches []component.Configuration
	var names []string
	for _, candidate := range candidates {
		kind := candidate.Describe().GroupVersionKind
		names = append(names, kind.GroupVersion().String()+" "+kind.Kind)
		if allows(kind) {
			matches = append(matches, candidate)
		}
	}
	if len(matches) != 1 {
		return nil, fmt.Errorf("apiVersion and kind must be %s", strings.Join(names, ", or "))
	}
	return matches[0], nil
}
