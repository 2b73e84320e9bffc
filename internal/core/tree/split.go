package tree

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// gitCryptMark starts a file that a clone without the key has.
const gitCryptMark = "\x00GITCRYPT\x00"

// Locked returns an *Error for the text of a file that git-crypt has encrypted, and else nil.
func Locked(text []byte) error {
	if !bytes.HasPrefix(text, []byte(gitCryptMark)) {
		return nil
	}
	return &Error{Message: "the file is encrypted with git-crypt", Pos: Position{1, 1}, Encrypted: true}
}

type splitter struct {
	reader *bufio.Reader
	text   []byte
}

var splitters = sync.Pool{New: func() any { return &splitter{reader: bufio.NewReaderSize(nil, 64<<10)} }}

// Split yields the unparsed documents of a YAML or JSON stream in UTF-8, or in UTF-16 with a byte order mark.
// Like kubectl it cuts by lines, so that a broken document spares the others. An error ends the stream:
// it is an *Error for a document past the size limit or an encrypted file, or else the reader's own.
func Split(stream io.Reader) iter.Seq2[*Document, error] {
	return func(yield func(*Document, error) bool) {
		s := splitters.Get().(*splitter)
		defer splitters.Put(s)
		s.reader.Reset(stream)
		s.text = s.text[:0]
		reader := s.reader
		if start, _ := reader.Peek(len(gitCryptMark)); Locked(start) != nil {
			yield(nil, Locked(start))
			return
		}
		// The decoder's buffers weigh more than most files, and one that starts in ASCII has no mark.
		if first, _ := reader.Peek(1); len(first) == 0 || first[0] >= utf8.RuneSelf {
			reader = bufio.NewReader(transform.NewReader(reader, unicode.BOMOverride(transform.Nop)))
		}

		doc := &Document{Line: 1}
		line := int32(1)
		mayBeJSON := true
		for ; ; line++ {
			start := len(s.text)
			err := s.readLine(reader, start)
			if err != nil && !errors.Is(err, io.EOF) {
				yield(nil, err)
				return
			}
			before := s.text[:start]
			current := s.text[start:]
			cut := start > 0 && startsDocument(current) && !endsInDirective(before)
			if start > 0 && mayBeJSON && bytes.HasPrefix(current, []byte("{")) && len(bytes.TrimSpace(before)) > 0 {
				cut = opensJSON(before) && json.Valid(before)
				mayBeJSON = false // One try a document keeps the time linear.
			}
			if cut {
				doc.Text = bytes.Clone(before)
				next := &Document{Index: doc.Index + 1, Line: line}
				if !yield(doc, nil) {
					return
				}
				doc = next
				s.text = append(s.text[:0], current...)
				mayBeJSON = true
			}
			if len(s.text) > MaxBytes {
				message := fmt.Sprintf("the document is larger than the limit of %d MiB, so reading stopped here", MaxBytes>>20)
				yield(nil, &Error{Message: message, Pos: Position{doc.Line, 1}, Limit: true})
				return
			}
			if err != nil {
				doc.Text = bytes.Clone(s.text)
				doc.Alone = doc.Index == 0
				if len(doc.Text) > 0 {
					yield(doc, nil)
				}
				return
			}
		}
	}
}

// readLine appends the next line, giving up once that line alone is past the limit.
func (s *splitter) readLine(reader *bufio.Reader, start int) error {
	for {
		part, err := reader.ReadSlice('\n')
		if len(part) > cap(s.text)-len(s.text) {
			// Left to append, a large document would be copied four times over.
			s.text = slices.Grow(s.text, len(s.text)+len(part))
		}
		s.text = append(s.text, part...)
		if !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
		if len(s.text)-start > MaxBytes {
			return nil
		}
	}
}

func startsDocument(line []byte) bool {
	rest, found := bytes.CutPrefix(line, []byte("---"))
	return found && (len(rest) == 0 || bytes.IndexByte([]byte(" \t\r\n#"), rest[0]) >= 0)
}

func isBareSeparator(line []byte) bool {
	if !startsDocument(line) {
		return false
	}
	rest := bytes.TrimSpace(line[len("---"):])
	return len(rest) == 0 || rest[0] == '#'
}

// endsInDirective reports whether the last line is one such as `%YAML 1.1`, which belongs to the next document.
func endsInDirective(text []byte) bool {
	text = bytes.TrimSpace(text)
	last := text[bytes.LastIndexByte(text, '\n')+1:]
	return bytes.HasPrefix(last, []byte("%YAML ")) || bytes.HasPrefix(last, []byte("%TAG "))
}

func opensJSON(text []byte) bool {
	text = bytes.TrimLeft(text, " \t\r\n")
	return len(text) > 0 && (text[0] == '{' || text[0] == '[')
}
