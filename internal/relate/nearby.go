package relate

import (
	"slices"
	"strings"
	"sync"
)

// Placed is a value that was read somewhere.
type Placed[T comparable] struct {
	Place Place
	Value T
}

// Nearby finds the nearest of some values as a graph finds the nearest definitions. It is safe for concurrent use.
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
