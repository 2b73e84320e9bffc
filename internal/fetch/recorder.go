package fetch

import (
	"errors"
	"sync"

	"github.com/trellis/trellis/internal/load/remote"
)

// need is a source that was asked for.
type need struct {
	remote.Source
	// lack says why it has no answer, and is nil if it has one.
	lack error
}

// recorder notes what it is asked.
type recorder struct {
	remote.Pinned
	mutex sync.Mutex
	needs map[remote.Key]need
}

// Lookup implements [remote.Pinned].
func (r *recorder) Lookup(source remote.Source) (string, error) {
	path, err := r.Pinned.Lookup(source)
	asked := need{Source: source}
	if !errors.Is(err, remote.ErrAbsent) {
		asked.lack = err
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if earlier, isKnown := r.needs[source.Key()]; !isKnown || asked.outranks(earlier) {
		r.needs[source.Key()] = asked
	}
	return path, err
}

// outranks chooses among the spellings of one source, whichever was asked for first. A longer URL has credentials.
func (n need) outranks(other need) bool {
	switch {
	case n.IsSchema != other.IsSchema:
		return other.IsSchema
	case n.MayBeAbsent != other.MayBeAbsent:
		return other.MayBeAbsent
	case len(n.URL) != len(other.URL):
		return len(n.URL) > len(other.URL)
	default:
		return n.URL < other.URL
	}
}
