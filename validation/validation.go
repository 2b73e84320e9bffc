// Package validation finds what is wrong with a Gardener component configuration: what Gardener rejects, and what
// it accepts and then breaks on.
//
// Both calls judge a defaulted copy, so they take a configuration with or without its defaults and never change it.
package validation

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/validation"
)

// ForRelease judges as the given Gardener release behaves, such as 120 for 1.120, and not as the newest does.
func ForRelease(release int) component.Option {
	return component.ForRelease(release)
}

// Validate returns the errors for which Gardener's own validation rejects config, in Gardener's order.
// An empty list does not mean that the configuration works: see [Inspect].
func Validate(config component.Configuration, options ...component.Option) field.ErrorList {
	return Inspect(config, options...).Of(component.Invalid)
}

// Inspect returns every problem of config, which the result's methods split into errors, warnings and notes.
// For a kind of your own, they include the breaches of its enum, minimum and maximum tags, and the problems of its
// sections for leader election, listeners, client connections and debugging.
// An unknown release or a nil config is an invalid problem of type [field.ErrorTypeInternal].
func Inspect(config component.Configuration, options ...component.Option) component.Problems {
	return shared.Inspect(config, options...)
}
