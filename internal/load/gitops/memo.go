package gitops

import "github.com/trellis/trellis/internal/core/parallel"

// Memo keeps what the surveys of one comparison have learnt from single files. A nil one keeps nothing.
// It is safe for concurrent use.
type Memo struct {
	// isOwn reports whether a file may differ from the one that the other side has.
	isOwn       func(path string) bool
	own, common *lessons
}

// lessons are kept by the file's path.
type lessons struct {
	signs    parallel.Once[string, Signs]
	outlines parallel.Once[string, outline]
}

// NewMemos returns one for each side.
func NewMemos(isOwn func(path string) bool) (first, second *Memo) {
	common := &lessons{}
	return &Memo{isOwn, &lessons{}, common}, &Memo{isOwn, &lessons{}, common}
}

func (m *Memo) about(path string) *lessons {
	switch {
	case m == nil:
		return &lessons{}
	case m.isOwn(path):
		return m.own
	}
	return m.common
}
