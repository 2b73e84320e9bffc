package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/pipeline"
)

// maxHeldBytes is the limit on a stream that a command must hold whole, because it prints it again.
const maxHeldBytes = 2 * tree.MaxBytes

// readInput reads a file or standard input. It stops at a document that is past the size limit, which checking the
// text then reports.
func readInput(command *cobra.Command, name string) (text []byte, whole bool, err error) {
	stream := command.InOrStdin()
	if name != pipeline.Stdin {
		file, err := os.Open(name)
		if err != nil {
			return nil, false, err
		}
		defer file.Close()
		stream = file
	}
	text, err = io.ReadAll(io.LimitReader(stream, maxHeldBytes+1))
	if err != nil || len(text) <= tree.MaxBytes {
		return text, true, err
	}
	tooLong := fmt.Errorf("%s: the input is larger than the limit of %d MiB; split it", name, maxHeldBytes>>20)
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
