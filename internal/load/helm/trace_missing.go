package helm

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/core/tree"
)

var printsDot = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`toYaml \.[ )]|\{\{-? \. \| toYaml`) })

// filling returns the key of the value that would give a missing field. The object has so many steps of its path, the
// last of which starts on the line. The value is the one that the template prints as that step, or as the next.
func (t tracer) filling(path tree.Path, depth int, line int32) tree.Path {
	lines := strings.Split("\n"+string(t.text)+"\n", "\n")
	start := int(line)
	if depth == 0 || start < 1 || start >= len(lines)-1 {
		return nil
	}
	if parent := path[depth-1]; parent.Index < 0 {
		if _, found := afterKey(lines[start], parent.Key); !found {
			return nil
		}
		if key := t.printedWhole(lines, start); key != nil {
			return slices.Concat(key, path[depth:])
		}
	} else if !strings.HasPrefix(strings.TrimSpace(lines[start]), "- ") {
		return nil
	}
	for _, i := range childLines(lines, start) {
		if _, found := afterKey(lines[i], path[depth].Key); found {
			if key := t.printedWhole(lines, i); key != nil {
				return slices.Concat(key, path[depth+1:])
			}
		}
	}
	return nil
}

// printedWhole returns the key of the value that toYaml prints under the key on a line.
func (t tracer) printedWhole(lines []string, at int) tree.Path {
	_, rest, _ := strings.Cut(lines[at], ":")
	action := cmp.Or(strings.TrimSpace(rest), lines[at+1])
	if !strings.Contains(action, "toYaml") || !strings.HasPrefix(strings.TrimSpace(action), "{{") {
		return nil
	}
	if printsDot().MatchString(action) {
		action = lines[at-1]
	}
	if named := t.references(action); len(named) == 1 {
		return named[0]
	}
	return nil
}

// childLines lists the lines with the keys of the map or the list item that starts on a line.
func childLines(lines []string, start int) (children []int) {
	indentOf := func(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
	own, inner := indentOf(lines[start]), 0
	for i := start + 1; i < len(lines)-1; i++ {
		if text := strings.TrimSpace(lines[i]); text == "" || text[0] == '{' || text[0] == '#' {
			continue
		}
		indent := indentOf(lines[i])
		if indent <= own {
			break
		}
		if inner = cmp.Or(inner, indent); indent == inner {
			children = append(children, i)
		}
	}
	return children
}
