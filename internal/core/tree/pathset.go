package tree

import "strconv"

// PathSet holds paths, and tells how another lies to them in a time that does not grow with their number.
// A nil set is empty.
type PathSet struct {
	member   bool
	children map[string]*PathSet
}

// name lets an index and a key that is a number be the same step, since paths spell both alike.
func (s Step) name() string {
	if s.Index >= 0 {
		return strconv.Itoa(s.Index)
	}
	return s.Key
}

// With adds the paths, and returns the set or, in place of nil, a new one.
func (s *PathSet) With(paths ...Path) *PathSet {
	if s == nil && len(paths) > 0 {
		s = &PathSet{}
	}
	for _, path := range paths {
		at := s
		for _, step := range path {
			if at.children == nil {
				at.children = map[string]*PathSet{}
			}
			if at.children[step.name()] == nil {
				at.children[step.name()] = &PathSet{}
			}
			at = at.children[step.name()]
		}
		at.member = true
	}
	return s
}

// Clone returns a set that can be added to without changing this one.
func (s *PathSet) Clone() *PathSet {
	if s == nil {
		return nil
	}
	clone := &PathSet{member: s.member, children: make(map[string]*PathSet, len(s.children))}
	for name, child := range s.children {
		clone.children[name] = child.Clone()
	}
	return clone
}

// follow returns what the set has at the path, or the member that lies above it.
func (s *PathSet) follow(path Path) *PathSet {
	for _, step := range path {
		if s == nil || s.member {
			break
		}
		s = s.children[step.name()]
	}
	return s
}

// Covers reports whether the path is a member or lies inside one.
func (s *PathSet) Covers(path Path) bool {
	at := s.follow(path)
	return at != nil && at.member
}

// Touches reports whether the path is a member, lies inside one or holds one.
func (s *PathSet) Touches(path Path) bool {
	return s.follow(path) != nil
}
