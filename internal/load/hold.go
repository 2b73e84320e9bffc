package load

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/workspace"
)

// maxHeldBytes is the limit on a stream that must be held whole, because it is printed again.
const maxHeldBytes = 2 * tree.MaxBytes

// Hold reads a stream into memory. One with a document past the size limit is not whole, and checking it says so.
func Hold(name string, stream io.Reader) (text []byte, whole bool, err error) {
	text, err = io.ReadAll(io.LimitReader(stream, maxHeldBytes+1))
	if err != nil || len(text) <= tree.MaxBytes {
		return text, true, err
	}
	tooLong := fmt.Errorf("%s: the input is larger than the limit of %d MiB; split it", name, maxHeldBytes>>20)
	// Cutting millions of small documents would take long.
	if len(text) > maxHeldBytes && bytes.Contains(text[:tree.MaxBytes], []byte("\n---")) {
		return nil, false, tooLong
	}
	for _, err := range tree.Split(bytes.NewReader(text)) {
		if _, isLimit := errors.AsType[*tree.Error](err); isLimit {
			return text, false, nil
		}
	}
	if len(text) > maxHeldBytes {
		return nil, false, tooLong
	}
	return text, true, nil
}

// HoldFile is Hold for a file, or for Stdin.
func HoldFile(files *workspace.Workspace, name string, stdin io.Reader) ([]byte, error) {
	stream := stdin
	if name != Stdin {
		file, err := files.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		stream = file
	}
	text, _, err := Hold(name, stream)
	return text, err
}
