package finding

import "github.com/trellis/trellis/internal/core/tree"

// Operation is what an edit does.
type Operation string

// The operations.
const (
	// Set writes Value at Path, replacing what is there and creating the maps that lead to it.
	Set Operation = "set"
	// Append adds Value to the end of the list at Path, creating the list as Set would.
	Append Operation = "append"
	// Remove deletes the map entry or list item at Path.
	Remove Operation = "remove"
	// Rename changes the key at Path to the string in Value.
	Rename Operation = "rename"
	// Quote turns the scalar at Path into the string that its author typed.
	Quote Operation = "quote"
	// AddDocument writes Value as a new document after this one.
	AddDocument Operation = "add-document"
)

// Edit is one change to an object, as data: the editor decides how it is spelt.
type Edit struct {
	Op    Operation
	Path  tree.Path
	Value *tree.Node
}

// RenameKey returns the edit that gives the key at the path another name.
func RenameKey(path tree.Path, name string) Edit {
	return Edit{Op: Rename, Path: path, Value: &tree.Node{Kind: tree.String, Text: name}}
}
