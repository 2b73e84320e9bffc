package component

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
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

// NewOptions applies the options in order. It fails for an unknown release.
func NewOptions(list ...Option) (Options, error) {
	options := Options{Release: NewestRelease}
	for _, apply := range list {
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

// JSONName returns the key under which a field is written, or "" for an inlined struct.
func JSONName(tag reflect.StructTag) string {
	name, _, _ := strings.Cut(tag.Get("json"), ",")
	return name
}

// Complete makes config what the component of a release works with: it sets apiVersion, kind and the defaults, and
// clears the fields that the release does not have. It returns an error for each of those that was set.
func Complete(config Configuration, release int) field.ErrorList {
	tooNew := clearNewer(reflect.ValueOf(config), nil, release)
	config.GetObjectKind().SetGroupVersionKind(config.Describe().GroupVersionKind)
	config.SetDefaults(release)
	clearNewer(reflect.ValueOf(config), nil, release)
	return tooNew
}

func clearNewer(value reflect.Value, path *field.Path, release int) (cleared field.ErrorList) {
	if release == NewestRelease {
		return nil
	}
	switch value = reflect.Indirect(value); value.Kind() {
	case reflect.Slice:
		for i := range value.Len() {
			cleared = append(cleared, clearNewer(value.Index(i), path.Index(i), release)...)
		}
	case reflect.Struct:
		for member, child := range value.Fields() {
			name := JSONName(member.Tag)
			if name == "" || child.IsZero() {
				continue
			}
			if since := Since(member.Tag); since > release {
				child.SetZero()
				cleared = append(cleared, field.Forbidden(path.Child(name),
					fmt.Sprintf("is new in Gardener %s, so %s ignores it", ReleaseName(since), ReleaseName(release))))
				continue
			}
			cleared = append(cleared, clearNewer(child, path.Child(name), release)...)
		}
	}
	return cleared
}
