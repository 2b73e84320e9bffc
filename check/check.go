// Package check checks Kubernetes manifests, Kustomize overlays, Helm charts and Gardener component configurations, as
// the trellis command does. Package checktest makes a check one line of a test.
//
// Only [Checker.Fetch] uses the network. The package reads no settings file and runs no program unless the [Options]
// say so, and it changes nothing about the process.
package check

import (
	"context"
	"fmt"
	"time"

	"github.com/trellis/trellis/internal/load/workspace"
	"github.com/trellis/trellis/internal/output/filter"
	"github.com/trellis/trellis/internal/pipeline"
	"github.com/trellis/trellis/internal/policy/compiled"
	"github.com/trellis/trellis/internal/validate/config"
)

// Checker holds options that have been verified, and policies that have been compiled. It is safe for concurrent use.
type Checker struct {
	options Options
	files   *workspace.Workspace
	stages  *pipeline.Checker
}

// New reads the settings, policies and baseline that the options name. It fails if any of them is wrong.
func New(options Options) (*Checker, error) {
	files, err := options.workspace()
	if err != nil {
		return nil, err
	}
	return newChecker(files, options)
}

func newChecker(files *workspace.Workspace, options Options) (*Checker, error) {
	chosen, err := options.settings(files)
	if err != nil {
		return nil, err
	}
	stages, err := pipeline.New(files, chosen, compiled.Engine{})
	if err != nil {
		return nil, err
	}
	if stages.Kinds, err = config.NewKinds(options.Kinds); err != nil {
		return nil, err
	}
	if chosen.Baseline != "" && !options.IgnoreBaseline {
		text, err := files.ReadFile(chosen.Baseline)
		if err != nil {
			return nil, fmt.Errorf("baseline: %w", err)
		}
		if stages.Baseline, err = filter.ParseBaseline(chosen.Baseline, text); err != nil {
			return nil, err
		}
	}
	if options.Now == nil {
		options.Now = time.Now
	}
	return &Checker{options: options, files: files, stages: stages}, nil
}

// Run checks one input with a new [Checker].
func Run(ctx context.Context, input Input, options Options) (*Result, error) {
	checker, err := New(options)
	if err != nil {
		return nil, err
	}
	return checker.Check(ctx, input)
}

// Check returns the findings of an input. Text that does not parse is a finding. An error means that the run could not
// be done: a path is missing, a policy has failed, or the context has ended.
func (c *Checker) Check(ctx context.Context, input Input) (*Result, error) {
	request, release, err := c.request(ctx, input)
	if err != nil {
		return nil, err
	}
	defer release()
	report, err := c.stages.Run(ctx, request)
	if err != nil {
		return nil, err
	}
	return c.resultOf(report), nil
}
