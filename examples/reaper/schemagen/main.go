// Command schemagen prints the JSON Schema of the reaper's configuration.
package main

import (
	"fmt"
	"log"

	"github.com/trellis/trellis/examples/reaper/config"
	"github.com/trellis/trellis/schemas/generate"
	"github.com/trellis/trellis/schemas/generate/comments"
)

func main() {
	schema, err := generate.Schema(&config.ReaperConfiguration{}, generate.Options{Comment: comments.FromSource()})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(schema))
}
