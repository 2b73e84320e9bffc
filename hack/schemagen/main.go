// Command schemagen writes the JSON Schema of each component configuration, and the field reference.
// Run it from the root of the repository.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/trellis/trellis/apis"
	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/internal/validate/schema"
	"github.com/trellis/trellis/schemas/generate"
	"github.com/trellis/trellis/schemas/generate/comments"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	page := pageIntroduction
	options := generate.Options{Comment: comments.FromSource()}
	for _, config := range apis.Configurations() {
		kind := config.Describe()
		options.Fields = foreignFields(kind.Product)
		options.Origin = "1.0"
		if kind.Product.Oldest == component.OldestFullRelease {
			options.Origin = component.ReleaseName(kind.Product.Oldest) + " or earlier"
		}
		text, err := generate.Schema(config, options)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join("schemas", kind.Kind+".json"), text, 0o644); err != nil {
			return err
		}
		root, err := schema.Parse(text)
		if err != nil {
			return err
		}
		page += chapter(kind, root)
	}
	return os.WriteFile(filepath.Join("docs", "configuration-fields.md"), []byte(page), 0o644)
}
