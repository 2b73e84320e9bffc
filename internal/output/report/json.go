package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/trellis/trellis/check/result"
)

// writeJSON gives each finding a line, which suits grep and diff and is faster than indenting.
func writeJSON(t terminal, r *Report) error {
	var line bytes.Buffer
	encoder := json.NewEncoder(inertJSON{&line})
	encoder.SetEscapeHTML(false)
	put := func(before string, value any) error {
		line.Reset()
		err := encoder.Encode(value)
		t.print(before, strings.TrimSuffix(line.String(), "\n"))
		return err
	}
	t.print("{\n  \"findings\": [")
	before, end := "\n    ", "]"
	for i := range r.Findings {
		if err := put(before, &r.Findings[i]); err != nil {
			return err
		}
		before, end = ",\n    ", "\n  ]"
	}
	before = end + ",\n  \"unchecked\": [\n    "
	for i := range r.Unchecked {
		// There can be one for each object, and the summary counts them.
		if r.Unchecked[i].Kind == result.Resource {
			continue
		}
		if err := put(before, &r.Unchecked[i]); err != nil {
			return err
		}
		before, end = ",\n    ", "\n  ]"
	}
	defer t.print("\n}\n")
	return put(end+",\n  \"summary\": ", r.Summary)
}

func encodeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(inertJSON{w})
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// inertJSON escapes what JSON allows in a string and a terminal or a CI runner would act on. Values keep their
// meaning. An encoder writes a whole value at once, so no character is split.
type inertJSON struct{ io.Writer }

func (w inertJSON) Write(text []byte) (int, error) {
	copied := 0
	for i, c := range text {
		if c <= '~' && c != '#' || !utf8.RuneStart(c) {
			continue
		}
		r, size := utf8.DecodeRune(text[i:])
		if unicode.IsGraphic(r) && !bytes.HasPrefix(text[i:], []byte("##")) {
			continue
		}
		escape := ""
		for _, unit := range utf16.AppendRune(nil, r) {
			escape += fmt.Sprintf(`\u%04x`, unit)
		}
		if _, err := fmt.Fprintf(w.Writer, "%s%s", text[copied:i], escape); err != nil {
			return copied, err
		}
		copied = i + size
	}
	n, err := w.Writer.Write(text[copied:])
	return copied + n, err
}
