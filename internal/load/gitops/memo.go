package gitops

import "sync"

// Memo keeps what the surveys of one comparison have learnt from single files. A nil one keeps nothing.
// It is safe for concurrent use.
type Memo struct {
	// isOwn reports whether a file may differ from the one that the other side has.
	isOwn       func(path string) bool
	own, common *sync.Map
}

// NewMemos returns one for each side.
func NewMemos(isOwn func(path string) bool) (first, second *Memo) {
	common := &sync.Map{}
	return &Memo{isOwn, &sync.Map{}, common}, &Memo{isOwn, &sync.Map{}, common}
}

// lesson is a key for what has been learnt of one type from one path.
type lesson[T any] string

func remember[T any](m *Memo, path string, learn func() T) T {
	if m == nil {
		return learn()
	}
	kept := m.common
	if m.isOwn(path) {
		kept = m.own
	}
	once, _ := kept.LoadOrStore(lesson[T](path), sync.OnceValue(learn))
	return once.(func() T)()
}
