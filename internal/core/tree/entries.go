package tree

import (
	"fmt"
	"slices"
)

// Up to this many entries a scan beats an index.
const smallMap = 16

// entries gathers a map's entries, where the last value of a key wins.
type entries struct {
	list  []Node
	index map[string]int
	// merged holds the keys whose current value came through `<<`, which a written key may override.
	merged map[string]bool
}

// put stores the entry, and returns the one that it replaces if it is a duplicate.
func (e *entries) put(entry Node, viaMerge bool) (earlier Node, duplicate bool) {
	overrides := e.merged[entry.Key]
	if viaMerge || overrides {
		if e.merged == nil {
			e.merged = map[string]bool{}
		}
		e.merged[entry.Key] = viaMerge
	}
	at := e.find(entry.Key)
	if at < 0 {
		if e.index != nil {
			e.index[entry.Key] = len(e.list)
		}
		e.list = append(e.list, entry)
		return Node{}, false
	}
	earlier = e.list[at]
	e.list[at] = entry
	return earlier, !viaMerge && !overrides
}

func (e *entries) find(key string) int {
	if len(e.list) <= smallMap {
		for i := range e.list {
			if e.list[i].Key == key {
				return i
			}
		}
		return -1
	}
	if e.index == nil {
		e.index = make(map[string]int, cap(e.list))
		for i := range e.list {
			e.index[e.list[i].Key] = i
		}
	}
	if at, found := e.index[key]; found {
		return at
	}
	return -1
}

// builder is what reading YAML and reading JSON have in common.
type builder struct {
	doc  *Document
	path Path
}

func (b *builder) flaw(pos Position, message string) {
	b.doc.Flaws = append(b.doc.Flaws, Flaw{Message: message, Path: slices.Clone(b.path), Pos: pos})
}

func (b *builder) put(into *entries, entry Node) {
	if earlier, duplicate := into.put(entry, false); duplicate {
		b.doc.Flaws = append(b.doc.Flaws, Flaw{
			Message:   fmt.Sprintf("key %q is repeated, so its value on line %d is lost", entry.Key, earlier.KeyPos.Line),
			Path:      b.path.Child(entry.Key),
			Pos:       entry.KeyPos,
			Duplicate: true,
			SameValue: Equal(&earlier, &entry),
		})
	}
}
