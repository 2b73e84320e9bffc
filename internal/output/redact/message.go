package redact

import (
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// Finding hides what a built-in rule says of the keys on a finding's path and of the value at its end, unless they
// are harmless. The trail is the values from the root along the path, as far as they exist.
func Finding(f *finding.Finding, trail []*tree.Node) {
	at := placeOf(trail[0])
	for depth, child := range trail[1:] {
		holder := trail[depth]
		if at.zone == environment {
			// A rule names the variable whichever of its fields it points at.
			hideName(f, holder, at)
		}
		at = at.enter(holder, child)
		// The name of a required field comes from its schema.
		isRequired := f.Missing && strings.HasSuffix(f.Message, " is required") && depth == len(f.Path)-1
		if holder.Kind != tree.Map || isRequired && !at.isSecret() && isPlainName(child.Key) {
			continue
		}
		if visible := at.visibleKey(holder, child); visible != child.Key {
			hideIn(f, child.Key, visible)
			f.Path = slices.Clone(f.Path)
			f.Path[depth] = tree.Step{Key: visible + placeholder, Index: -1}
		}
	}
	switch last := trail[len(trail)-1]; {
	case last.Kind == tree.String:
		if visible := at.visibleValue(last); visible != last.Text {
			hideIn(f, last.Text, visible)
		}
	case at.zone == environment:
		hideName(f, last, at)
	case at.zone == secretData:
		// The message may quote a key of a map that is too large to search.
		f.Message = replaceQuoted(f.Message, func(quoted string) string {
			if isPlainName(quoted) || strings.HasSuffix(quoted, placeholder) {
				return quoted
			}
			return placeholder
		})
	}
}

func hideName(f *finding.Finding, variable *tree.Node, at place) {
	if name := peek(variable, "name"); name.Is(tree.String) {
		if visible := at.enter(variable, name).visibleValue(name); visible != name.Text {
			hideIn(f, name.Text, visible)
		}
	}
}

// hideIn replaces a text, and any quoted piece of it, by its visible start.
func hideIn(f *finding.Finding, text, visible string) {
	shown := visible + placeholder
	hide := func(message string) string {
		message = replaceQuoted(message, func(quoted string) string {
			isName := quoted == f.Object.Name || quoted == f.Container
			if isName || strings.Contains(visible, quoted) || !strings.Contains(text, quoted) {
				return quoted
			}
			return shown
		})
		if len(text) >= shortestData {
			return strings.ReplaceAll(message, text, shown)
		}
		if rest, found := strings.CutPrefix(message, text+" "); found {
			return shown + " " + rest
		}
		return message
	}
	f.Message = hide(f.Message)
	f.Help = hide(f.Help)
}

// replaceQuoted maps the content of each part that %q has written.
func replaceQuoted(message string, replace func(quoted string) string) string {
	var out strings.Builder
	for {
		start := strings.IndexByte(message, '"')
		if start < 0 {
			return out.String() + message
		}
		literal, err := strconv.QuotedPrefix(message[start:])
		if err != nil {
			return out.String() + message
		}
		content, _ := strconv.Unquote(literal) // QuotedPrefix has accepted it.
		out.WriteString(message[:start] + strconv.Quote(replace(content)))
		message = message[start+len(literal):]
	}
}

// StoredPath returns a finding's path as fingerprints hold it: without a secret that a slip has made part of a key.
func StoredPath(kind string, path tree.Path) tree.Path {
	inEnv := slices.ContainsFunc(path, func(step tree.Step) bool { return isEnvKey(step.Key) })
	if !inEnv && (kind != "Secret" || len(path) == 0 || describesSecret(path[0].Key)) {
		return path
	}
	path = slices.Clone(path)
	for i, step := range path {
		if value := joined(step.Key); value != "" {
			path[i].Key = strings.TrimSuffix(step.Key, value) + placeholder
		}
	}
	return path
}

// joined returns the value that a slip has made part of a key or a name, as in `{value:x}` or `name: A=x`.
func joined(name string) string {
	if at := strings.IndexAny(name, ":="); at >= 0 {
		return name[at+1:]
	}
	return ""
}
