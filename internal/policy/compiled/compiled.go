// Package compiled runs the built-in Rego rules as the Go that `make generate` writes from them.
package compiled

import (
	"context"
	"fmt"
	"sync"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/policy"
	"github.com/trellis/trellis/internal/policy/plan"
)

type rule struct {
	rules.Rule
	findings func(*evaluation) plan.Value
}

// evaluation holds one input, and the values of the helper rules that have been asked for.
type evaluation struct {
	plan.Heap
	input plan.Value
	memo  [memoCount]plan.Value
	known [memoCount]bool
}

var evaluations = sync.Pool{New: func() any { return new(evaluation) }}

// Engine is the policy.Engine of the built-in rules.
type Engine struct{}

// Rules lists the built-in Rego rules.
func (Engine) Rules() []*rules.Rule {
	list := make([]*rules.Rule, len(builtIn))
	for i := range builtIn {
		list[i] = &builtIn[i].Rule
	}
	return list
}

// Evaluate runs the chosen rules on one object.
func (Engine) Evaluate(_ context.Context, input policy.Input, chosen []int) (findings []finding.Finding, err error) {
	var current *rule
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case plan.Failure:
			err = fmt.Errorf("rule %s: %s", current.ID, failure)
		default:
			panic(failure)
		}
	}()
	e := evaluations.Get().(*evaluation)
	defer func() {
		e.Reset()
		*e = evaluation{Heap: e.Heap}
		evaluations.Put(e)
	}()
	e.input = input.Facts
	for _, index := range chosen {
		current = &builtIn[index]
		findings, err = policy.AppendFindings(findings, current.ID, current.findings(e))
		if err != nil {
			return nil, fmt.Errorf("rule %s: %w", current.ID, err)
		}
	}
	return findings, nil
}
