package registry

import (
	"errors"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/defaulting/strict"
)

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

func strictError(errs field.ErrorList) error {
	if len(errs) == 0 {
		return nil
	}
	return &StrictError{Errors: errs}
}

// DecodeWritten is [Registry.Decode] without the defaults, and without regard to releases.
func (r *Registry) DecodeWritten(data []byte) (component.Configuration, error) {
	first, err := parse(data)
	if err != nil {
		return nil, err
	}
	config, err := r.choose(first.entries)
	if err != nil {
		return nil, err
	}
	leftOut, err := strict.Unmarshal(first.json, config)
	if err != nil {
		return nil, err
	}
	kind := config.Describe()
	for i, err := range leftOut {
		if removed, found := kind.RemovedAt(err.Field); found && err.Type == field.ErrorTypeNotFound {
			leftOut[i] = field.Forbidden(field.NewPath(err.Field), removed.Explanation(kind.Product))
		}
	}
	return config, strictError(slices.Concat(first.lost, leftOut))
}

// Complete fills in the defaults of config itself. It clears the fields that the release does not have, and a
// [*StrictError] lists those that were set.
func Complete(config component.Configuration, options ...component.Option) error {
	release, err := config.Describe().Product.Choose(options...)
	if err != nil {
		return err
	}
	errs := component.Complete(config, release)
	if len(errs) > 0 && errs[0].Type == field.ErrorTypeInternal {
		return errors.New(errs[0].Detail)
	}
	return strictError(errs)
}
