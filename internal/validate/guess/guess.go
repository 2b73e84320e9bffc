// Package guess reports an unknown field together with what its author probably meant: a field that is spelt alike,
// or the same field in another place. It works on any [Type], so Go types and schemas give the same hints.
package guess

import (
	"fmt"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// Type is what a Go type or a schema says about a value.
type Type interface {
	// FieldNames lists the fields of a map of this type. Of two equally good guesses, the earlier one is taken.
	FieldNames() []string
	// Field looks up one of them.
	Field(name string) (Field, bool)
	// Item returns the type of a list's items, or nil if this is no list.
	Item() Type
	// Resembles reports whether the value is a map, a list or a scalar, as the type is. Null resembles every type.
	Resembles(value *tree.Node) bool
	// Reach returns how many levels away a key that is unknown in this type may belong.
	Reach(key string) int
}

// Field is a key that a [Type] declares.
type Field struct {
	Type     Type
	Required bool
	// EasilyForgotten says that people leave this level out, and write its fields in the map above it.
	EasilyForgotten bool
	// MistakenAs is a key that people write for this field, however unlike its name.
	MistakenAs string
}

// Parent is a map that holds an unknown field, directly or further down.
type Parent struct {
	Node *tree.Node
	Type Type
	Path tree.Path
}

// mostGuesses keeps the time linear for an object that is nothing but mistakes.
const mostGuesses = 100

// Guesser guesses at the unknown fields of one object. Its zero value is ready for use.
type Guesser struct {
	guesses int
	// renamed holds the paths that fixes rename a key to, so that no two keys get the same name.
	renamed *tree.PathSet
}

// Result is the report of one unknown field.
type Result struct {
	Finding finding.Finding
	// Meant is the field that the author meant to set. Without a guess, it is the unknown field itself.
	Meant tree.Path
	// Misspelt says that Meant is another key of the same map.
	Misspelt bool
}

// Plain returns the finding about the unknown field at a path, with no guess.
func Plain(path tree.Path) finding.Finding {
	message := fmt.Sprintf("unknown field %q", path[len(path)-1].Key)
	return finding.Finding{Rule: finding.UnknownField, Path: path, Message: message}
}

// Unknown reports an entry of the last of the parents, which are listed from the outermost inwards.
func (g *Guesser) Unknown(entry *tree.Node, parents []Parent) Result {
	holder := parents[len(parents)-1]
	found := Plain(holder.Path.Child(entry.Key))
	g.guesses++
	if g.guesses > mostGuesses {
		return Result{Finding: found, Meant: found.Path}
	}
	name, certain := spelling(entry, holder)
	if !certain {
		if home, misplaced := findHome(entry, parents); misplaced {
			belongs, moveTo := home.describe()
			found.Message += " here; it belongs " + belongs
			found.Help = "move it " + moveTo
			return Result{Finding: found, Meant: home.path.Child(entry.Key)}
		}
	}
	if name == "" {
		return Result{Finding: found, Meant: found.Path}
	}
	meant := holder.Path.Child(name)
	found.Message += fmt.Sprintf("; did you mean %q?", name)
	found.Help = "rename it to " + name
	if certain && holder.Node.Get(name) == nil && !g.renamed.Covers(meant) {
		g.renamed = g.renamed.With(meant)
		found.Fix = finding.Unsafe
		found.Edits = []finding.Edit{finding.RenameKey(found.Path, name)}
	}
	return Result{Finding: found, Meant: meant, Misspelt: true}
}
