package tree

import (
	"hash/maphash"
	"sync"
)

// mostRepeatedBytes bounds the texts whose trees a [Repeats] keeps.
const mostRepeatedBytes = 16 << 20

// Repeats spares the parser the documents that keep coming back, as a chart's do under each of its values files, or
// those that all clusters get. It keeps a tree from the second time on, so that other documents cost only a hash.
// Its zero value is ready, and it is safe for concurrent use.
type Repeats struct {
	mutex     sync.Mutex
	seen      map[uint64]bool
	kept      map[string]repeated
	keptBytes int
}

type repeated struct {
	root            Packed
	line            int32
	json, ambiguous bool
}

var repeatSeed = maphash.MakeSeed()

// Parse does what the document's own Parse does.
func (r *Repeats) Parse(d *Document) error {
	known, isKept, isWorthKeeping := r.meet(d.Text)
	if isKept {
		d.Root, d.JSON, d.Ambiguous = known.root.unpackBelow(d.Line-known.line), known.json, known.ambiguous
		return nil
	}
	err := d.Parse()
	// The message of a flaw may name a line.
	if err != nil || !isWorthKeeping || d.Root == nil || len(d.Flaws) > 0 {
		return err
	}
	if root, ok := Pack(d.Root); ok {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.kept[string(d.Text)] = repeated{root: root, line: d.Line, json: d.JSON, ambiguous: d.Ambiguous}
		r.keptBytes += len(d.Text)
	}
	return nil
}

func (r *Repeats) meet(text []byte) (known repeated, isKept, isWorthKeeping bool) {
	hash := maphash.Bytes(repeatSeed, text)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.seen == nil {
		r.seen, r.kept = map[uint64]bool{}, map[string]repeated{}
	}
	if !r.seen[hash] {
		r.seen[hash] = true
		return repeated{}, false, false
	}
	known, isKept = r.kept[string(text)]
	return known, isKept, r.keptBytes+len(text) <= mostRepeatedBytes
}
