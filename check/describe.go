package check

import (
	"io"

	"github.com/trellis/trellis/internal/output/explain"
)

// Names lists what [Checker.Explain] knows: the IDs of the rules, and the fields of the configurations.
func (c *Checker) Names() []string {
	return append(c.stages.Catalogue.IDs(), c.stages.Kinds.FieldNames()...)
}

// Explain describes a rule, or a field of a configuration.
func (c *Checker) Explain(name string) (string, error) {
	return explain.Name(name, c.stages.Catalogue, c.stages.Kinds)
}

// WriteRules prints a table of the rules, with their severities under the options.
func (c *Checker) WriteRules(w io.Writer) error {
	return explain.List(w, c.stages.Catalogue, c.stages.Settings.Options(c.stages.Catalogue).Rules)
}
