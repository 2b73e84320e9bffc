package relate

import (
	"iter"
	"strings"
)

// environments are the files and folders that are alternatives to others, since each holds a copy of some object.
// Each is the start of the sort keys of its places. What is in none of them is in "", and belongs to all.
type environments map[namespaced]bool

// namespaced is a text that holds within one namespace.
type namespaced struct {
	namespace, text string
}

// addCopies notes where the paths to two definitions of one object part.
func (e environments) addCopies(first, second *node) {
	if first.place.key == second.place.key {
		return
	}
	shared := 0
	for start := range keyStarts(first.place.key) {
		if strings.HasPrefix(second.place.key, start) {
			shared = len(start)
			break
		}
	}
	for _, key := range [...]string{first.place.key, second.place.key} {
		end := shared + strings.IndexAny(key[shared:], keySeparators) + 1
		e[namespaced{first.namespace, key[:end]}] = true
	}
}

// of returns the innermost environment of an object.
func (e environments) of(n *node) string {
	for start := range keyStarts(n.place.key) {
		if e[namespaced{n.namespace, start}] {
			return start
		}
	}
	return ""
}

// together reports whether two objects can be deployed together: one's environment is, or is inside, the other's.
func (e environments) together(first, second *node) bool {
	x := e.of(first)
	y := e.of(second)
	return strings.HasPrefix(x, y) || strings.HasPrefix(y, x)
}

const keySeparators = "/\x00"

// keyStarts yields a sort key, the starts of it that stand for the folders round it, and last "".
func keyStarts(key string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(key) && key != "" {
			key = key[:strings.LastIndexAny(key[:len(key)-1], keySeparators)+1]
		}
	}
}
