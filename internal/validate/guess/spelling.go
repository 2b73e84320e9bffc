package guess

import (
	"strings"

	"github.com/trellis/trellis/defaulting/suggest"
	"github.com/trellis/trellis/internal/core/tree"
)

// spelling returns the field of the holder that the entry's key is a slip for, or "".
// It is certain when renaming the key is safe enough to offer as a fix.
func spelling(entry *tree.Node, holder Parent) (name string, certain bool) {
	names := holder.Type.FieldNames()
	for _, name := range names {
		if field, _ := holder.Type.Field(name); field.MistakenAs != "" && field.MistakenAs == entry.Key {
			return name, true
		}
	}
	name, certain = suggest.Closest(entry.Key, names)
	if name == "" {
		return sameEnding(entry, holder, names), false
	}
	field, _ := holder.Type.Field(name)
	return name, certain && field.Type.Resembles(entry)
}

// sameEnding returns a field that is not set yet and whose name ends with the entry's key, or the other way round.
// Like things have longer names in places: updateStrategy, containerPort, secretName. A required field is preferred.
func sameEnding(entry *tree.Node, holder Parent, names []string) (best string) {
	const shortestEnding = 4
	typed := strings.ToLower(entry.Key)
	for _, name := range names {
		known := strings.ToLower(name)
		alike := strings.HasSuffix(known, typed) || strings.HasSuffix(typed, known)
		if !alike || min(len(typed), len(known)) < shortestEnding {
			continue
		}
		switch field, _ := holder.Type.Field(name); {
		case !field.Type.Resembles(entry) || holder.Node.Get(name) != nil:
		case field.Required:
			return name
		case best == "":
			best = name
		}
	}
	return best
}
