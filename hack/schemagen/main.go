// Command schemagen writes the JSON Schema of each component configuration, and the field reference.
// Run it from the root of the repository.
//
// It takes the structure from the Go types, the defaults from running the defaulters, the descriptions from the
// fields' comments, and the rest from these struct tags:
//
//	since:"1.103"           the first release with the field, if that is later than its parent's
//	fieldsSince:"1.52"      the same for all the fields of a shared type, which cannot say it themselves
//	enum:"json,text"        the allowed values
//	minimum:"0" maximum:"9" the range that works
//	mistakenAs:"strategy"   a key that people write instead
//
// In a comment, a paragraph that starts with "Pitfall:" is a pitfall, and one that starts with "Default:" describes
// a default that depends on other fields.
package main

import (
	"encoding/json"
	"log"
	"os"
	"path/filepath"

	"github.com/trellis/trellis/apis"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	page := pageIntroduction
	for _, config := range apis.Configurations() {
		root, err := schemaOf(config)
		if err != nil {
			return err
		}
		text, err := json.MarshalIndent(root, "", "  ")
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join("schemas", root.Title+".json"), append(text, '\n'), 0o644); err != nil {
			return err
		}
		page += chapter(config.Describe(), root)
	}
	return os.WriteFile(filepath.Join("docs", "configuration-fields.md"), []byte(page), 0o644)
}
