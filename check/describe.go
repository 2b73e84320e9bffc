package check

import (
	"cmp"
	"context"
	"errors"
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

// ExplainInRepository is [Checker.Explain] that also knows the fields of custom resources, such as
// HelmRelease.spec.interval. It looks for their schemas in the current folder's repository and in the context.
func (c *Checker) ExplainInRepository(ctx context.Context, name string) (string, error) {
	text, notKnown := c.Explain(name)
	kind := explain.KindIn(name)
	if notKnown == nil || kind == "" {
		return text, notKnown
	}
	request, release, err := c.request(ctx, Input{Paths: []string{c.repository()}})
	if err != nil {
		return "", err
	}
	defer release()
	manuals, otherKinds, err := c.stages.Manuals(ctx, request, kind)
	if err != nil {
		return "", err
	}
	if len(manuals) == 0 && errors.Is(notKnown, explain.ErrNearMiss) {
		return "", notKnown
	}
	return explain.CustomField(name, manuals, otherKinds)
}

// repository returns the nearest folder that has .git, or else that of the settings.
func (c *Checker) repository() string {
	return cmp.Or(c.files.GitRoot(c.files.Dir()), c.stages.Settings.Base)
}

// WriteRules prints a table of the rules, with their severities under the options.
func (c *Checker) WriteRules(w io.Writer) error {
	return explain.List(w, c.stages.Catalogue, c.stages.Settings.Options(c.stages.Catalogue).Rules)
}
