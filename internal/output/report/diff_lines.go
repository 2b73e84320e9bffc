package report

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/tree"
)

const (
	// An added or removed object with more lines is only named, and a longer value is cut.
	longestValue = 40
	// Two values that are longer together get a line each.
	longestPair = 40
)

// repeats names, for the lines of a change, the first object that has them.
type repeats map[string]*result.Change

// describe returns the lines of a change. Each starts with a sign or a space, and is yet to be made printable.
func (r repeats) describe(c *result.Change, limit int) (head string, body []string) {
	sign := map[result.Action]string{result.Added: "+", result.Removed: "-", result.Changed: "~"}[c.Action]
	head = fmt.Sprintf("%s %s (%s:%d)", sign, nameOf(c), c.File, c.Line)
	if c.RestartsPods {
		head += ": restarts pods"
	} else if c.NoRestart != "" {
		head += ": restarts no pods, since " + c.NoRestart
	}
	if c.Action != result.Changed {
		content := yamlLines(withoutIdentity(nodeOf(c.Content)))
		if len(content) > longestValue {
			return head + ": " + counted(len(content), "line"), nil
		}
		body = indented(sign+"   ", content)
	}
	for i := range c.Fields {
		body = append(body, fieldLines(&c.Fields[i])...)
	}
	if len(body) > 1 {
		key := strings.Join(body, "\n")
		if first := r[key]; first != nil {
			return head, []string{"    as " + nameOf(first) + elsewhere(first.Group, c.Group)}
		}
		r[key] = c
	}
	return head, cut(body, limit, "    ")
}

func elsewhere(first, own result.Group) string {
	if first == own {
		return " above"
	}
	return " under " + groupTitle(first, func(text string) string { return text })
}

func nameOf(c *result.Change) string {
	return subject(&result.Finding{Object: c.Object})
}

// withoutIdentity leaves out what the first line says.
func withoutIdentity(root *tree.Node) *tree.Node {
	rest := root.Without("apiVersion", "kind", "metadata")
	if metadata := root.Get("metadata"); metadata.Is(tree.Map) {
		if more := metadata.Without("name", "namespace"); len(more.Children) > 0 {
			rest.Children = append(rest.Children, *more)
		}
	}
	if len(rest.Children) == 0 {
		return nil
	}
	return rest
}

func fieldLines(f *result.FieldChange) []string {
	title := "    " + f.Path + ":"
	if len(f.Lines) > 0 {
		lines := []string{title}
		for _, line := range f.Lines {
			if line[0] == '@' || line[0] == '\\' {
				line = " " + line
			}
			lines = append(lines, line[:1]+"     "+line[1:])
		}
		return lines
	}
	old, current := valueLines(f.Before), valueLines(f.After)
	switch {
	case f.Action == result.Added:
		return oneSided("+", f.Path, nodeOf(f.After), current)
	case f.Action == result.Removed:
		return oneSided("-", f.Path, nodeOf(f.Before), old)
	case f.Action == result.Reordered:
		title += " the order changes"
	case string(f.Before) == string(f.After) && len(old) == 1:
		return []string{title + " " + old[0] + " changes"}
	case len(old) == 1 && len(current) == 1 && len(old[0])+len(current[0]) <= longestPair:
		return []string{title + " " + old[0] + " -> " + current[0]}
	}
	return append(append([]string{title}, indented("-     ", old)...), indented("+     ", current)...)
}

func oneSided(sign, path string, value *tree.Node, lines []string) []string {
	title := sign + "   " + path + ":"
	if len(lines) == 1 && len(value.Children) == 0 {
		return []string{title + " " + lines[0]}
	}
	return append([]string{title}, indented(sign+"     ", lines)...)
}

func valueLines(value json.RawMessage) []string {
	if value == nil {
		return nil
	}
	return cut(yamlLines(nodeOf(value)), longestValue, "")
}

// nodeOf takes JSON that cannot be read for a text.
func nodeOf(value json.RawMessage) *tree.Node {
	node, err := tree.From(value)
	if err != nil || node == nil {
		return &tree.Node{Kind: tree.String, Text: string(value)}
	}
	return node
}

func yamlLines(value *tree.Node) []string {
	if value == nil {
		return nil
	}
	text, err := asYAML(value)
	if err != nil {
		text = string(value.JSON())
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

func indented(prefix string, lines []string) []string {
	all := make([]string, len(lines))
	for i, line := range lines {
		all[i] = prefix + line
	}
	return all
}

func cut(lines []string, limit int, indent string) []string {
	if len(lines) <= limit+1 {
		return lines
	}
	return append(lines[:limit:limit], fmt.Sprintf("%s... %d more lines; --format json has all", indent, len(lines)-limit))
}
