package apply

import (
	"github.com/trellis/trellis/internal/core/tree"
)

const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// AnnotationBytes returns what the object's annotations weigh once a client-side apply has added its copy to them.
// It is short by the few bytes that the client adds to the copy, such as a namespace.
func AnnotationBytes(root *tree.Node) int {
	size := len(lastApplied) + jsonBytes(root)
	for _, entry := range root.Get("metadata", "annotations").Entries() {
		if entry.Key == lastApplied {
			// The copy replaces it, and does not hold it.
			size -= quotedBytes(entry.Key) + len(":,") + jsonBytes(&entry)
		} else {
			size += len(entry.Key) + len(entry.Text)
		}
	}
	return size
}

// jsonBytes measures a value's JSON without writing it.
func jsonBytes(value *tree.Node) int {
	switch value.Kind {
	case tree.Null:
		return len("null")
	case tree.String:
		return quotedBytes(value.Text)
	case tree.List, tree.Map:
		size := len("[]") + max(len(value.Children)-1, 0)
		for i := range value.Children {
			size += jsonBytes(&value.Children[i])
			if value.Kind == tree.Map {
				size += quotedBytes(value.Children[i].Key) + len(":")
			}
		}
		return size
	default:
		return len(value.Text)
	}
}

// escapeBytes has what encoding/json adds to each byte of a string.
var escapeBytes = func() (added [256]uint8) {
	for control := range ' ' {
		added[control] = 5
	}
	for _, long := range "<>&" {
		added[long] = 5
	}
	for _, short := range "\"\\\b\f\n\r\t" {
		added[short] = 1
	}
	return added
}()

func quotedBytes(text string) int {
	size := len(text) + len(`""`)
	for i := range len(text) {
		size += int(escapeBytes[text[i]])
	}
	return size
}
