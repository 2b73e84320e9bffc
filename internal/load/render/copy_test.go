package render

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWithoutCredentials(t *testing.T) {
	for text, want := range map[string]string{
		"https://u:p@ss@h.example/a@1/b.yaml?token=t#f": "https://h.example/a@1/b.yaml",
		"token@github.com:o/r":                          "github.com:o/r",
	} {
		assert.Equal(t, want, WithoutCredentials(text))
	}
}
