package component

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// A Gardener release is its minor version: 149 stands for 1.149.
const (
	// OldestRelease is the first release whose fields and defaults are known.
	OldestRelease = 56
	// NewestRelease is the last one, and applies unless another is asked for.
	NewestRelease = 149
)

// ReleaseName returns a release as people write it, such as "1.149".
func ReleaseName(release int) string {
	return "1." + strconv.Itoa(release)
}

// Option changes how a configuration is defaulted or validated.
type Option func(*Options)

// Options is the outcome of a list of [Option] values.
type Options struct {
	// Release is the Gardener release whose fields, defaults and rules apply.
	Release int
}

// ForRelease selects a Gardener release.
func ForRelease(release int) Option {
	return func(options *Options) { options.Release = release }
}

// NewOptions applies the options in order. It fails for an unknown release and for a nil option.
func NewOptions(list ...Option) (Options, error) {
	options := Options{Release: NewestRelease}
	for _, apply := range list {
		if apply == nil {
			return options, errors.New("an option is nil")
		}
		apply(&options)
	}
	if options.Release < OldestRelease || options.Release > NewestRelease {
		return options, fmt.Errorf("unknown Gardener release %s: choose one from %s to %s",
			ReleaseName(options.Release), ReleaseName(OldestRelease), ReleaseName(NewestRelease))
	}
	return options, nil
}

// Since returns the release in a field's `since:"1.103"` tag, or 0 for a field that is as old as its parent.
func Since(tag reflect.StructTag) int {
	release, _ := strconv.Atoi(strings.TrimPrefix(tag.Get("since"), "1."))
	return release
}
