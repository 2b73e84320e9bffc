package redact

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/finding"
	"github.com/trellis/trellis/internal/tree"
)

// Hiding shorter values would garble numbers and common words, of which an environment has many.
const (
	shortestData = 4
	shortestEnv  = 6
)

// Replacer hides an object's secrets in a text that a user's own policy wrote, also where it quoted them or decoded
// them from base64. A variable that only repeats what the object shows elsewhere, such as its name, is no secret.
func Replacer(object *tree.Node) *strings.Replacer {
	s := scan(object)
	slices.Sort(s.public)
	var hidden []string
	for _, secret := range s.secrets {
		if _, public := slices.BinarySearch(s.public, secret.text); secret.isEnv && (public || len(secret.text) < shortestEnv) {
			continue
		}
		hidden = append(hidden, spellings(secret.text)...)
		if decoded, err := base64.StdEncoding.DecodeString(secret.text); err == nil {
			hidden = append(hidden, spellings(string(decoded))...)
		}
	}
	// Of two that start alike, the replacer takes the one listed first.
	slices.SortFunc(hidden, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, text := range hidden {
		if len(text) >= shortestData {
			pairs = append(pairs, text, placeholder)
		}
	}
	return strings.NewReplacer(pairs...)
}

// spellings returns the text as it is and as %q writes it.
func spellings(text string) []string {
	text = strings.TrimSpace(text)
	quoted := strconv.Quote(text)
	return []string{text, quoted[1 : len(quoted)-1]}
}

// Finding hides a value that has slipped into a key or a variable's name, which messages and paths do spell out.
// The node is the one at the finding's path.
func Finding(f *finding.Finding, node *tree.Node) {
	inEnv := slices.ContainsFunc(f.Path, func(step tree.Step) bool { return isEnvKey(step.Key) })
	if !inEnv && (f.Object.Kind != "Secret" || len(f.Path) == 0 || describesSecret(f.Path[0].Key)) {
		return
	}
	hide := func(name string) string {
		value := joined(name)
		if value == "" {
			return name
		}
		shown := strings.TrimSuffix(name, value) + placeholder
		f.Message = strings.NewReplacer(name, shown, strconv.Quote(name), strconv.Quote(shown)).Replace(f.Message)
		return shown
	}
	if inEnv {
		hide(node.Get("name").Str())
		if node.Key == "name" {
			hide(node.Str())
		}
	}
	f.Path = slices.Clone(f.Path)
	for i := range f.Path {
		f.Path[i].Key = hide(f.Path[i].Key)
	}
}
