package settings

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Covers reports whether the glob matches the path from Base, or a folder above it.
func Covers(glob, relative string) bool {
	glob = path.Clean(glob)
	return glob == "." || doublestar.MatchUnvalidated(glob, relative) || doublestar.MatchUnvalidated(glob+"/**", relative)
}

// IsLiteral reports whether a glob matches only itself.
func IsLiteral(glob string) bool {
	return !strings.ContainsAny(glob, `*?[{\`)
}

// GlobIndex narrows down which of many globs can cover a path, so that a path is not tried against them all.
// The zero value is empty.
type GlobIndex struct {
	// A glob is listed under the folders that it starts with, and its last part that has no wildcard.
	listed map[globKey][]int
}

type globKey struct{ start, part string }

// Add lists a glob under a number.
func (x *GlobIndex) Add(glob string, number int) {
	parts := strings.Split(path.Clean(glob), "/")
	literal := 0
	for literal < len(parts) && IsLiteral(parts[literal]) && parts[literal] != "." {
		literal++
	}
	key := globKey{start: strings.Join(parts[:literal], "/")}
	for _, part := range parts[literal:] {
		// Braces may hold slashes, and then a part is only one of the alternatives.
		if IsLiteral(part) && part != "." && !strings.Contains(glob, "{") {
			key.part = part
		}
	}
	if x.listed == nil {
		x.listed = map[globKey][]int{}
	}
	x.listed[key] = append(x.listed[key], number)
}

// Candidates returns, in order, numbers among which are those of all globs that cover the path.
func (x *GlobIndex) Candidates(relative string) []int {
	if x.listed == nil {
		return nil
	}
	parts := strings.Split(relative, "/")
	var numbers []int
	for length := 0; length <= len(parts); length++ {
		start := strings.Join(parts[:length], "/")
		numbers = append(numbers, x.listed[globKey{start: start}]...)
		for _, part := range parts[length:] {
			numbers = append(numbers, x.listed[globKey{start, part}]...)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}
