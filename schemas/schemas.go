// Package schemas holds the JSON Schemas of the files that trellis checks by their kind. Editors can use them too.
package schemas

import (
	"embed"
	"io/fs"
	"strings"
)

const extension = ".json"

//go:embed *.json
var files embed.FS

// For returns the schema of a kind, such as "SchedulerConfiguration".
func For(kind string) ([]byte, bool) {
	data, err := files.ReadFile(kind + extension)
	return data, err == nil
}

// Kinds returns the kinds that have a schema, sorted.
func Kinds() []string {
	kinds, _ := fs.Glob(files, "*"+extension) // The pattern is well-formed.
	for i, name := range kinds {
		kinds[i] = strings.TrimSuffix(name, extension)
	}
	return kinds
}
