package edit

import (
	"bytes"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// encoderFor returns what joins UTF-8 texts in the encoding of the source, with its byte order mark.
func encoderFor(source []byte) func(texts [][]byte) []byte {
	target := encoding.Nop
	switch {
	case bytes.HasPrefix(source, []byte("\xef\xbb\xbf")):
		return func(texts [][]byte) []byte { return slices.Concat(source[:3], bytes.Join(texts, nil)) }
	case bytes.HasPrefix(source, []byte("\xff\xfe")):
		target = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(source, []byte("\xfe\xff")):
		target = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return func(texts [][]byte) []byte {
		encoded, _ := target.NewEncoder().Bytes(bytes.Join(texts, nil)) // UTF-16 has every character.
		return encoded
	}
}
