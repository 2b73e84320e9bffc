package load

import (
	"bytes"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
)

// helmAction is what only a template of Helm's has.
var helmAction = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\{\{-|\{\{[^}]*(\.(Values|Release|Chart|Capabilities)\b|\b(include|template|end)\b)`)
})

// IsForeign reports whether a document that does not parse is JSON for some other program, which may allow
// comments. In any other file it is a fault.
func (d *Document) IsForeign() bool {
	if d.Problem == nil || len(d.Text) == 0 || d.Unit.Host != nil || d.Unit.Rendering != nil {
		return false
	}
	return strings.HasPrefix(strings.ToLower(filepath.Ext(d.Unit.Name)), ".json") && !d.LooksLikeManifest()
}

// LooksLikeManifest goes by the words in the text.
func (d *Document) LooksLikeManifest() bool {
	has := func(word string) bool { return bytes.Contains(d.Text, []byte(word)) }
	// Azure's templates have an apiVersion too, and name their schema.
	return (has("apiVersion") || has("kind") && has("metadata")) && !has("deploymentTemplate.json")
}

// IsTemplate reports whether the text is for Helm to fill in.
func (d *Document) IsTemplate() bool {
	return helmAction().Match(d.Text)
}
