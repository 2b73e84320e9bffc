package fix

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/trellis/trellis/internal/core/edit"
)

// original is a file as it was checked.
type original struct {
	text     []byte
	readOnly bool
}

// originals reads each file once. It is safe for concurrent use.
type originals struct {
	started time.Time
	known   sync.Map // name → original
}

func newOriginals(given map[string][]byte, started time.Time) *originals {
	o := &originals{started: started}
	for name, text := range given {
		o.known.Store(name, original{text: text})
	}
	return o
}

// read fails for a file that has changed since the start, because its edits were worked out on other text.
func (o *originals) read(name string) (original, error) {
	if known, found := o.known.Load(name); found {
		return known.(original), nil
	}
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return original{}, fmt.Errorf("%s is not a regular file; use - to fix a stream", name)
	}
	text, err := os.ReadFile(name)
	if err != nil {
		return original{}, err
	}
	info, err := os.Stat(name)
	if err != nil {
		return original{}, err
	}
	if info.ModTime().After(o.started) && info.ModTime().Before(time.Now()) {
		return original{}, fmt.Errorf("%s: %w", name, edit.ErrChanged)
	}
	file := original{text: text, readOnly: info.Mode().Perm()&0o200 == 0}
	o.known.Store(name, file)
	return file, nil
}
