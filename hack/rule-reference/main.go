// Command rule-reference writes the manual's page on the rules to standard output.
package main

import (
	"fmt"
	"log"

	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/output/explain"
	"github.com/trellis/trellis/internal/policy/compiled"
)

func main() {
	catalogue, err := rules.NewCatalogue(compiled.Engine{}.Rules())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(explain.Reference(catalogue))
}
