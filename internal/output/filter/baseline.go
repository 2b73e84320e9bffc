package filter

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/check/result"

	"github.com/trellis/trellis/internal/core/tree"
)

const baselineVersion = 1

// Baseline holds the fingerprints of accepted findings.
type Baseline map[Fingerprint]bool

// ParseBaseline reads what FormatBaseline wrote, in any order and with repeats, as a merge may leave it.
func ParseBaseline(file string, text []byte) (Baseline, error) {
	fail := func(pos tree.Position, message string) (Baseline, error) {
		return nil, fmt.Errorf("%s:%d: %s", file, pos.Line, message)
	}
	docs, err := tree.ParseAll(text)
	if failure := (*tree.Error)(nil); errors.As(err, &failure) {
		return fail(failure.Pos, failure.Message)
	} else if err != nil {
		return nil, err
	}
	docs = slices.DeleteFunc(docs, func(doc *tree.Document) bool { return doc.Root == nil })
	if len(docs) != 1 || !docs[0].Root.Get("version").Is(tree.Int) || docs[0].Root.Get("accepted") == nil {
		return fail(tree.Position{Line: 1}, "this is not a baseline; `trellis check --write-baseline` writes one")
	}
	version, accepted := docs[0].Root.Get("version"), docs[0].Root.Get("accepted")
	switch {
	case version.Text != strconv.Itoa(baselineVersion):
		return fail(version.Pos, "version "+version.Text+" of the baseline needs a newer trellis")
	case len(docs[0].Flaws) > 0:
		return fail(docs[0].Flaws[0].Pos, docs[0].Flaws[0].Message)
	case accepted.IsSet() && accepted.Kind != tree.List:
		return fail(accepted.KeyPos, "accepted must be a list")
	}
	baseline := Baseline{}
	for _, entry := range accepted.Items() {
		fingerprint := entry.Str()[strings.LastIndexByte(entry.Str(), ' ')+1:]
		number, err := strconv.ParseUint(fingerprint, 16, 64)
		if err != nil || Fingerprint(number).String() != fingerprint {
			return fail(entry.Pos, "the entry does not end in a fingerprint")
		}
		baseline[Fingerprint(number)] = true
	}
	return baseline, nil
}

// FormatBaseline writes one sorted line a finding, without line numbers, so that it diffs and merges well.
// Only the fingerprint counts; the rest is for reviewers.
func FormatBaseline(findings iter.Seq[result.Finding], relative func(file string) string) []byte {
	var lines []string
	for f := range findings {
		words := []string{
			relative(f.File), f.Rule, strings.Trim(f.Object.Kind+"/"+f.Object.Name, "/"), f.Container, f.Fingerprint,
		}
		words = slices.DeleteFunc(words, func(word string) bool { return word == "" })
		lines = append(lines, "- "+strconv.Quote(strings.ToValidUTF8(strings.Join(words, " "), "?"))+"\n")
	}
	slices.Sort(lines)
	var text bytes.Buffer
	fmt.Fprintf(&text, "# Findings that trellis does not report. Written by `trellis check --write-baseline`.\n"+
		"version: %d\naccepted:\n", baselineVersion)
	text.WriteString(strings.Join(lines, ""))
	return text.Bytes()
}

// LooksLikeBaseline also knows a baseline that a merge conflict has left unreadable.
func LooksLikeBaseline(text []byte) bool {
	return bytes.Contains(text, []byte("\naccepted:")) && bytes.Contains(text, []byte("version: "))
}
