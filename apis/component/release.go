package component

import (
	"errors"
	"reflect"
	"strconv"
	"strings"
)

// A Gardener release is its minor version: 149 stands for 1.149.
const (
	// OldestRelease is the first release for which the controller manager and the scheduler are known.
	OldestRelease = 56
	// OldestFullRelease is the first for which every component is.
	OldestFullRelease = 110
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
	// Release is the one whose fields, defaults and rules apply.
	Release int
}

// ForRelease selects a release.
func ForRelease(release int) Option {
	return func(options *Options) { options.Release = release }
}

var errNilOption = errors.New("an option is nil")

// Since returns the release in a field's `since:"1.103"` tag, or 0 for a field that is as old as its parent.
func Since(tag reflect.StructTag) int {
	return ParseRelease(tag.Get("since"))
}

// Until returns the release in a field's `until:"1.142"` tag, which is the last to read the field, or else 0.
func Until(tag reflect.StructTag) int {
	return ParseRelease(tag.Get("until"))
}

// ParseRelease is the reverse of [ReleaseName]. It returns 0 for any other text.
func ParseRelease(name string) int {
	if name == "" {
		return 0
	}
	release, _ := strconv.Atoi(strings.TrimPrefix(name, "1."))
	return release
}
