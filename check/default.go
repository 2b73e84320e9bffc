package check

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/output/admit"
	"github.com/trellis/trellis/internal/output/redact"
	"github.com/trellis/trellis/internal/output/report"
)

// Defaulted is a stream whose configurations and custom resources have their defaults, and whose workloads have what
// Gardener's HA webhook adds.
type Defaulted struct {
	// Result has the findings on the stream's values, and none of policies.
	Result *Result
	// Loss is set, and there are no objects, if something in the stream would be lost.
	Loss *Loss

	name          string
	before, after []*tree.Node
}

// Loss says what of a stream cannot be passed on.
type Loss struct {
	Line   int
	Reason string
}

// Default reads the one file of an input.
func (c *Checker) Default(ctx context.Context, input Input) (*Defaulted, error) {
	request, release, err := c.request(ctx, input)
	if err != nil {
		return nil, err
	}
	defer release()
	if len(request.Paths) != 1 {
		return nil, errors.New("the input must be one file")
	}
	name := request.Paths[0]
	text, err := load.HoldFile(request.Files, name, request.Stdin)
	if err != nil {
		return nil, err
	}
	request.Files = request.Files.With(map[string][]byte{name: text})
	request.Stdin = bytes.NewReader(text)
	request.AsIs = true
	checked, documents, err := c.stages.Inspect(ctx, request)
	if err != nil {
		return nil, err
	}
	defaulted := &Defaulted{name: name, Result: c.resultOf(checked).Only(isAboutValues)}
	options := c.stages.Settings.Profiles(c.stages.Catalogue).For(name, "")
	defaulted.before, defaulted.after, err = admit.Stream(documents, options.Settings, c.stages.Kinds)
	if lost, ok := errors.AsType[*tree.Error](err); ok {
		defaulted.Loss = &Loss{Line: int(lost.Pos.Line), Reason: lost.Message}
		return defaulted, nil
	}
	return defaulted, err
}

func isAboutValues(f Finding) bool {
	family, _, _ := strings.Cut(f.Rule, "/")
	return slices.Contains([]string{"input", "schema", "config", "api"}, family)
}

// YAML returns the objects as a stream, with sorted keys. Secrets are passed through.
func (d *Defaulted) YAML() ([]byte, error) {
	return admit.YAML(d.after)
}

// JSON returns one object as it is, and any other number as a List. Secrets are passed through.
func (d *Defaulted) JSON() ([]byte, error) {
	return admit.JSON(d.after)
}

// Diff returns what defaulting has changed, with secrets hidden.
func (d *Defaulted) Diff() (string, error) {
	before, err := admit.YAML(d.before)
	if err != nil {
		return "", err
	}
	after, err := d.YAML()
	if err != nil {
		return "", err
	}
	name := report.Printable(d.name)
	return redact.Diff(name, name+" (defaulted)", before, after)
}
