package postbuild

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// FuzzExpand holds that a text without a marker is what Flux makes of it, whatever the unknown variable's value.
func FuzzExpand(f *testing.F) {
	for _, text := range []string{
		"a: ${KNOWN}", "${SECRET}", "$${SECRET} $KNOWN", "${GONE:=${SECRET}}", "${KNOWN/a/${GONE:-b}}", "${#KNOWN}",
		"${KNOWN:1:2}", "${KNOWN^^}${SECRET%a}", "${KNOWN", "}${}",
		"${KNOWN:3:-9}", "${KNOWN: -9}", "${KNOWN:9:1}", "${KNOWN: -9:-1}",
	} {
		f.Add(text, "value")
	}
	f.Fuzz(func(t *testing.T, text, value string) {
		known := variable{value: value}
		got, markers, err := Variables{byName: map[string]variable{"KNOWN": known, "SECRET": {isUnknown: true}}}.expand(text)
		if err != nil {
			return
		}
		if len(markers) > 0 {
			assert.Contains(t, text, "SECRET")
			return
		}
		want, _, err := Variables{byName: map[string]variable{"KNOWN": known, "SECRET": {value: "sesame"}}}.expand(text)
		if assert.NoError(t, err) {
			assert.Equal(t, want, got)
		}
	})
}
