// Package redact hides Secret data and the values of environment variables in source text that is shown.
package redact

import (
	"bytes"
	"encoding/base64"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/tree"
)

// Hidden stands in for what is not shown.
const Hidden = "<hidden>"

// Lines returns the lines of a document with their endings, and with secrets hidden.
func Lines(doc *tree.Document) []string {
	lines := slices.Collect(strings.Lines(string(doc.Text)))
	if doc.Root == nil || len(doc.Flaws) > 0 {
		// Some of the text is not in the tree, so only the words can tell.
		if mentionsSecrets(doc.Text) {
			for i := range lines {
				lines[i] = hideValue(lines[i])
			}
		}
		return lines
	}
	var s scanner
	s.scan(doc.Root, doc.Root.Get("kind").Str() == "Kustomization" || doc.Root.Get("metadata") == nil && doc.Root.Get("items") == nil)
	if len(s.secrets) == 0 {
		return lines
	}
	// A value's text runs up to whatever starts next, comments included.
	slices.SortFunc(s.starts, tree.Position.Compare)
	spans := make([][]span, len(lines))
	for _, secret := range s.secrets {
		end := tree.Position{Line: doc.Line + int32(len(lines)), Column: 1}
		if next, _ := slices.BinarySearchFunc(s.starts, secret.Pos, func(start, pos tree.Position) int { return 2*start.Compare(pos) - 1 }); next < len(s.starts) {
			end = s.starts[next]
		}
		for line := secret.Pos.Line; line <= end.Line && int(line-doc.Line) < len(lines); line++ {
			hidden := span{0, -1}
			if line == secret.Pos.Line {
				hidden.from = int(secret.Pos.Column) - 1
			}
			if line == end.Line {
				hidden.to = int(end.Column) - 1
			}
			spans[line-doc.Line] = append(spans[line-doc.Line], hidden)
		}
	}
	for i, line := range lines {
		if s.inSecret && strings.HasPrefix(strings.TrimSpace(line), "#") {
			spans[i] = []span{{0, -1}}
		}
		if spans[i] != nil {
			lines[i] = hide(line, spans[i])
		}
	}
	return lines
}

func mentionsSecrets(text []byte) bool {
	lower := bytes.ToLower(text)
	return slices.ContainsFunc([]string{"secret", "env", "stringdata", "password", "value"}, func(word string) bool {
		return bytes.Contains(lower, []byte(word))
	})
}

// hideValue keeps a line's indentation and, if it plainly is one, its key.
func hideValue(line string) string {
	content := strings.TrimLeft(line, " \t-")
	shown := len(line) - len(content)
	key, rest, found := strings.Cut(content, ":")
	if found && strings.Trim(strings.ToLower(key), "abcdefghijklmnopqrstuvwxyz") == "" && strings.TrimLeft(rest, " \r\n") != rest {
		shown += len(key) + 1
	}
	return hide(line, []span{{shown, -1}})
}

// span is a range of characters in a line. A negative end is the line's own.
type span struct{ from, to int }

// hide keeps the columns of whatever follows on the line.
func hide(line string, spans []span) string {
	content := strings.TrimRight(line, "\r\n")
	characters, tail := []rune(content), ""
	for _, hidden := range spans {
		from := min(hidden.from, len(characters))
		if hidden.to < 0 {
			for from < len(characters) && characters[from] == ' ' {
				from++
			}
			if strings.Trim(string(characters[from:]), " \t-{}[],") != "" {
				characters, tail = characters[:from], Hidden
			}
			continue
		}
		text := characters[from:max(from, min(hidden.to, len(characters)))]
		for len(text) > 0 && strings.ContainsRune(" \t-{}[],", text[len(text)-1]) {
			text = text[:len(text)-1]
		}
		for i := range text {
			text[i] = '*'
		}
	}
	return string(characters) + tail + line[len(content):]
}

// scanner finds the secret values of a tree, and where each piece of its text starts.
type scanner struct {
	starts   []tree.Position
	secrets  []*tree.Node
	inSecret bool
}

// scan treats more keys as secret in a patch or a kustomization, where a value's destination is not evident.
func (s *scanner) scan(node *tree.Node, patch bool) {
	s.starts = append(s.starts, node.KeyPos)
	isSecret := strings.EqualFold(node.Get("kind").Str(), "Secret")
	for i := range node.Children {
		switch child := &node.Children[i]; {
		case isSecret && !slices.Contains([]string{"apiVersion", "kind", "metadata", "type", "immutable", "name", "namespace", "group", "apiGroup"}, child.Key):
			s.inSecret = true
			s.conceal(child, false)
		case strings.EqualFold(child.Key, "env") || strings.EqualFold(child.Key, "envs") || strings.EqualFold(child.Key, "environment") && child.Kind >= tree.List:
			s.conceal(child, true)
		case child.Key == "stringData" || child.Key == "kubectl.kubernetes.io/last-applied-configuration",
			patch && slices.Contains([]string{"value", "literals", "patch", "patchesStrategicMerge"}, child.Key):
			s.conceal(child, false)
		case child.Kind == tree.String && strings.Contains(child.Text, "\n") &&
			(strings.Contains(child.Text, "kind: Secret") || strings.Contains(child.Text, "env:")):
			s.conceal(child, false)
		default:
			s.scan(child, patch)
		}
	}
}

func (s *scanner) conceal(node *tree.Node, isEnv bool) {
	if isEnv && (node.Key == "name" || node.Key == "valueFrom") {
		s.scan(node, false)
		return
	}
	s.starts = append(s.starts, node.KeyPos)
	if node.Kind == tree.String || node.Kind == tree.Int || node.Kind == tree.Float {
		s.secrets = append(s.secrets, node)
	}
	for i := range node.Children {
		s.conceal(&node.Children[i], isEnv)
	}
}

// Message hides the values in a text that a user's own policy wrote, also where it decoded them from base64.
func Message(message string, secrets []string) string {
	for _, secret := range secrets {
		decoded, _ := base64.StdEncoding.DecodeString(secret) // What is not base64 has only its own spelling.
		for _, spelling := range []string{secret, strings.TrimSpace(string(decoded))} {
			if len(spelling) >= 4 {
				message = strings.ReplaceAll(message, spelling, Hidden)
			}
		}
	}
	return message
}
