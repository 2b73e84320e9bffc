package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/config/reference"
)

// Explain describes the field at a path, for each kind that has it or once had it. List indices may be left out.
func (k Kinds) Explain(name string) (text string, ok bool) {
	var entries []string
	name = withoutIndices(name)
	for _, each := range k.all() {
		for _, field := range reference.Fields(each.schema()) {
			if withoutIndices(field.Path) == name {
				entries = append(entries, describe(each.Description, field))
			}
		}
		for _, removed := range each.Removed {
			if name == removed.Path || strings.HasPrefix(name, removed.Path+".") {
				entries = append(entries,
					fmt.Sprintf("%s (%s)\n\nIt %s.\n", removed.Path, each.Kind, removed.Explanation(each.Product)))
			}
		}
	}
	return strings.Join(entries, "\n"), len(entries) > 0
}

// FieldNames returns the paths of the current fields of all kinds, sorted and without list indices.
func (k Kinds) FieldNames() []string {
	var names []string
	for _, each := range k.all() {
		for _, field := range reference.Fields(each.schema()) {
			names = append(names, withoutIndices(field.Path))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// withoutIndices drops whatever stands in brackets: list indices and the keys of maps.
func withoutIndices(path string) string {
	var keys []string
	for _, step := range tree.ParsePath(path) {
		if step.Index < 0 && !strings.Contains(path, "["+step.Key+"]") {
			keys = append(keys, step.Key)
		}
	}
	return strings.Join(keys, ".")
}

func describe(kind component.Description, field reference.Field) string {
	text := fmt.Sprintf("%s (%s)\n\n", field.Path, kind.Kind)
	if field.Description != "" {
		text += field.Description + "\n\n"
	}
	text += "Type:     " + field.Type + "\n"
	if field.Default != "" || len(field.Keys) == 0 {
		text += "Default:  " + cmp.Or(field.Default, "none") + "\n"
	}
	if field.Since != "" {
		text += "Since:    " + strings.TrimSpace(kind.Product.Name+" "+field.Since) + "\n"
	}
	if len(field.Keys) > 0 {
		text += "Fields:   " + strings.Join(field.Keys, ", ") + "\n"
	}
	if len(field.Pitfalls) > 0 {
		text += "\nPitfalls:\n  - " + strings.Join(field.Pitfalls, "\n  - ") + "\n"
	}
	return text
}
