package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/trellis/trellis/internal/finding"
)

func writeJSON(w io.Writer, r *Report) error {
	findings := r.Findings
	if findings == nil {
		findings = []finding.Finding{}
	}
	return encodeJSON(w, struct {
		Findings []finding.Finding `json:"findings"`
		Summary  Summary           `json:"summary"`
	}{findings, r.Summary})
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
