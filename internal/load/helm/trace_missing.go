package helm

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/core/tree"
)

// filling returns the key of the value that would give a missing field: the one that the template prints as the first
// step that is missing, or else as that step's parent.
func (t tracer) filling(path tree.Path, depth int) tree.Path {
	lines := strings.Split(string(t.text), "\n")
	for step := depth; step >= max(depth-1, 1) && path[step].Index < 0; step-- {
		var keys []tree.Path
		for i := 1; i < len(lines)-1; i++ {
			rest, found := afterKey(lines[i], path[step].Key)
			if !found || !fitsDepth(lines[:i+1], path[:step]) {
				continue
			}
			action := cmp.Or(strings.TrimSpace(rest), lines[i+1])
			if printsDot().MatchString(action) {
				action = lines[i-1]
			} else if !strings.Contains(action, "toYaml") {
				action = ""
			}
			named := t.references(action)
			if len(named) != 1 {
				return nil
			}
			keys = append(keys, named[0])
		}
		if keys = slices.CompactFunc(keys, slices.Equal); len(keys) == 1 {
			return slices.Concat(keys[0], path[step+1:])
		} else if len(keys) > 1 {
			return nil
		}
	}
	return nil
}

var printsDot = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`toYaml \.[ )]|\{\{-? \. \| toYaml`) })

// fitsDepth reports whether the last of the lines stands under the last key of the path, as a pod's securityContext
// does under spec and a container's under containers.
func fitsDepth(lines []string, parent tree.Path) bool {
	for len(parent) > 0 && parent[len(parent)-1].Index >= 0 {
		parent = parent[:len(parent)-1]
	}
	indentOf := func(line string) int { return len(line) - len(strings.TrimLeft(line, " -")) }
	own := indentOf(lines[len(lines)-1])
	for _, line := range slices.Backward(lines) {
		if text := strings.TrimSpace(line); indentOf(line) < own && text != "" && text[0] != '{' && text[0] != '#' {
			_, found := afterKey(line, parent[len(parent)-1].Key)
			return found
		}
	}
	return false
}
