package relate

import (
	"math"
	"path/filepath"
	"slices"
	"sort"
	"strings"
	"sync"
)

// sortKey puts the copies in one file, in one folder and under one folder next to each other.
func sortKey(path string) string {
	folder, file := filepath.Split(path)
	return filepath.ToSlash(folder) + "\x00" + file + "\x00"
}

// copies are the definitions of one object in a scope, in the order of their sort keys.
type copies struct {
	objects []*Object
	// budgeted says that a budget selects one of them.
	budgeted bool
	// posted holds the pod labels under which they are indexed.
	posted map[[2]string]bool
}

// nearest returns the copies in the same file, else in the same folder, else with the longest common path.
func (c *copies) nearest(from *Object) []*Object {
	if c == nil {
		return nil
	}
	start, end := nearestRange(from.place, len(c.objects), func(i int) string { return c.objects[i].place.key })
	return c.objects[start:end]
}

// nearestRange returns which of some sorted keys are nearest to a place.
func nearestRange(from Place, count int, keyAt func(i int) string) (start, end int) {
	for prefix := from.key; count > 1 && prefix != ""; {
		start = sort.Search(count, func(i int) bool { return keyAt(i) >= prefix })
		length := sort.Search(count-start, func(i int) bool { return !strings.HasPrefix(keyAt(start+i), prefix) })
		if length > 0 {
			return start, start + length
		}
		prefix = prefix[:strings.LastIndexAny(prefix[:len(prefix)-1], "/\x00")+1]
	}
	return 0, count
}

// Placed is a value that was read somewhere.
type Placed[T comparable] struct {
	Place Place
	Value T
}

// Nearby finds the nearest of some values as a scope finds the nearest copies. It is safe for concurrent use.
type Nearby[T comparable] struct {
	placed []Placed[T]
	// distinct remembers the answer for each range of placed.
	distinct sync.Map
}

// NewNearby takes the list over.
func NewNearby[T comparable](placed []Placed[T]) *Nearby[T] {
	slices.SortStableFunc(placed, func(a, b Placed[T]) int { return strings.Compare(a.Place.key, b.Place.key) })
	return &Nearby[T]{placed: placed}
}

// Nearest returns the values that are nearest to the place, each once.
func (n *Nearby[T]) Nearest(from Place) []T {
	start, end := nearestRange(from, len(n.placed), func(i int) string { return n.placed[i].Place.key })
	if known, found := n.distinct.Load([2]int{start, end}); found {
		return known.([]T)
	}
	var values []T
	seen := map[T]bool{}
	for _, placed := range n.placed[start:end] {
		if !seen[placed.Value] {
			seen[placed.Value] = true
			values = append(values, placed.Value)
		}
	}
	n.distinct.Store([2]int{start, end}, values)
	return values
}

// closeness grows as two objects are written nearer to each other, in the steps that nearest takes.
func closeness(a, b *Object) int {
	x, y := a.place.file, b.place.file
	if x == y {
		return math.MaxInt
	}
	x, y = x[:strings.LastIndexByte(x, filepath.Separator)+1], y[:strings.LastIndexByte(y, filepath.Separator)+1]
	if x == y {
		return math.MaxInt - 1
	}
	folders := 0
	for i := 0; i < min(len(x), len(y)) && x[i] == y[i]; i++ {
		if x[i] == filepath.Separator {
			folders++
		}
	}
	return folders
}
