// Package defaulting turns the text of a Gardener component configuration, or a Go value, into the configuration
// that the component works with: strictly decoded, and with every default filled in.
//
// Defaulting is idempotent, and its results share no memory with each other or with the input.
package defaulting

import (
	"errors"
	"sync"

	"github.com/trellis/trellis/apis"
	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/defaulting/registry"
)

// The Gardener releases that [ForRelease] accepts. A release is its minor version: 149 stands for 1.149.
// Only the controller manager and the scheduler are known before [component.OldestFullRelease].
const (
	OldestRelease = component.OldestRelease
	NewestRelease = component.NewestRelease
)

// ForRelease gives the fields and defaults of a Gardener release, such as 120 for 1.120, and not those of the newest.
func ForRelease(release int) component.Option {
	return component.ForRelease(release)
}

// StrictError lists the parts of a configuration that are left out of the result, which is returned along with it.
type StrictError = registry.StrictError

var gardener = sync.OnceValues(func() (*registry.Registry, error) { return registry.New(apis.Configurations()...) })

// Decode reads a configuration of any known kind from YAML or JSON and fills in its defaults.
//
// Gardener ignores unknown, miscased and repeated keys and further documents. Decode reports them all at once, with
// any unreadable values, in a [*StrictError], and returns the rest. With any other error the result is nil.
func Decode(data []byte, options ...component.Option) (component.Configuration, error) {
	kinds, err := gardener()
	if err != nil {
		return nil, err
	}
	return kinds.Decode(data, options...)
}

// DecodeAs is [Decode] for one kind, such as DecodeAs[v1alpha1.SchedulerConfiguration](data).
// As in Gardener, the text may then leave out apiVersion and kind.
//
// T may be a type of your own. Its fields are read by the rules of encoding/json, but with case-sensitive keys.
func DecodeAs[T any, P interface {
	*T
	component.Configuration
}](data []byte, options ...component.Option) (P, error) {
	kinds, err := registry.New(P(new(T)))
	if err != nil {
		return nil, err
	}
	config, err := kinds.Decode(data, options...)
	typed, _ := config.(P)
	return typed, err
}

// Default returns a copy of config with its defaults filled in. A nil config is an error.
//
// Fields that the release does not have are left out of the copy, and a [*StrictError] lists those that were set.
func Default[T component.Configuration](config T, options ...component.Option) (T, error) {
	var none T
	copied, err := component.Copy(config)
	if err != nil {
		return none, err
	}
	err = registry.Complete(copied, options...)
	if _, isPartial := errors.AsType[*StrictError](err); err != nil && !isPartial {
		return none, err
	}
	return copied, err
}
