// Package loader reads a program's configuration at start-up: strictly, with overrides ahead of the defaults, and with
// the line of each problem. It imports none of Gardener's API groups.
package loader

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/component/validation"
	"github.com/trellis/trellis/defaulting/registry"
)

// Options say what happens between reading a configuration and returning it. The zero value does nothing.
type Options[T any] struct {
	// Override changes what the file says, as flags do. It runs before the defaults, so derived ones follow.
	Override func(*T)
	// Warn is given each problem that does not stop the program.
	Warn func(Problem)
	// Release is the one whose fields and defaults apply, and by default the newest.
	Release int
}

// Load returns the defaulted and valid configuration in a YAML or JSON file, as in Load[Config](path, options).
// If the configuration is wrong, the error is an [*Error] with all that is.
func Load[T any, P interface {
	*T
	component.Configuration
}](path string, options Options[T]) (*T, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse[T, P](path, data, options)
}

// Parse is [Load] for a text, which problems call by the given name. An empty text gives overrides and defaults.
func Parse[T any, P interface {
	*T
	component.Configuration
}](name string, data []byte, options Options[T]) (*T, error) {
	kinds, err := registry.New(P(new(T)))
	if err != nil {
		return nil, err
	}
	decoded, err := kinds.DecodeWritten(data)
	config, isDecoded := decoded.(P)
	if !isDecoded {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var dropped field.ErrorList
	if partial, isPartial := errors.AsType[*registry.StrictError](err); isPartial {
		dropped = partial.Errors
	}
	file := newSource(name, data, config)
	if options.Override != nil {
		options.Override(config)
		file.overridden = outline(config)
	}
	var release []component.Option
	if options.Release != 0 {
		release = append(release, component.ForRelease(options.Release))
	}
	if err := judge(file, dropped, validation.Inspect(config, release...), options.Warn); err != nil {
		return nil, err
	}
	return config, registry.Complete(config, release...)
}

func judge(file *source, dropped field.ErrorList, problems component.Problems, warn func(Problem)) error {
	var failure Error
	for _, err := range dropped {
		failure.Problems = append(failure.Problems, file.dropped(err))
	}
	for _, problem := range problems {
		if problem.Err.Type == field.ErrorTypeInternal {
			return errors.New(problem.Err.Detail)
		}
		// The default that stands in for an unreadable value is not what the user asked for.
		involves := func(err *field.Error) bool {
			return err.Type == field.ErrorTypeTypeInvalid &&
				(isWithin(problem.Err.Field, err.Field) || isWithin(problem.Against, err.Field))
		}
		switch {
		case slices.ContainsFunc(dropped, involves):
		case len(component.Problems{problem}.Errors()) > 0:
			failure.Problems = append(failure.Problems, file.judged(problem))
		case warn != nil:
			warn(file.judged(problem))
		}
	}
	if len(failure.Problems) == 0 {
		return nil
	}
	slices.SortStableFunc(failure.Problems, func(a, b Problem) int { return a.Line - b.Line })
	return &failure
}
