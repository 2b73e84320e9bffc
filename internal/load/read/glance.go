package read

import "bytes"

// Glance reads a document's kind and namespace from its text, where they are written in the usual way.
// What it cannot be sure of is empty.
func Glance(text []byte) (kind, namespace string) {
	rest, found := topLevel(text, "kind:")
	if !found {
		return "", ""
	}
	kind = word(rest)
	rest, found = topLevel(text, "metadata:")
	if !found {
		return kind, ""
	}
	first, block, _ := bytes.Cut(rest, []byte("\n"))
	if len(bytes.TrimSpace(first)) > 0 {
		return kind, ""
	}
	indent := 0
	for line := range bytes.Lines(block) {
		content := bytes.TrimLeft(line, " ")
		if trimmed := bytes.TrimSpace(content); len(trimmed) == 0 || trimmed[0] == '#' {
			continue
		}
		depth := len(line) - len(content)
		if indent == 0 {
			indent = depth
		}
		if depth == 0 {
			break
		}
		if value, named := bytes.CutPrefix(content, []byte("namespace:")); named && depth == indent {
			return kind, word(value)
		}
	}
	return kind, ""
}

func topLevel(text []byte, key string) (after []byte, found bool) {
	after, found = bytes.CutPrefix(text, []byte(key))
	if !found {
		_, after, found = bytes.Cut(text, []byte("\n"+key))
	}
	return after, found
}

// word returns the rest of a line if it is one name, quoted or not.
func word(text []byte) string {
	line, _, _ := bytes.Cut(text, []byte("\n"))
	line = bytes.Trim(line, " \t\r\"'")
	if bytes.ContainsAny(line, " \t#*&!|>{[\\~") || bytes.EqualFold(line, []byte("null")) {
		return ""
	}
	return string(line)
}
