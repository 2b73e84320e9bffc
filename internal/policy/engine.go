// Package policy loads Rego rules and runs them with OPA's interpreter.
package policy

import (
	"context"
	"errors"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/policy/plan"
)

// Input is one object, in the two shapes that policies take.
type Input struct {
	// Facts is the input of trellis rules: the object and what is known about it.
	Facts *tree.Node
	// Object is the input of conftest policies: the object as written.
	Object *tree.Node
	// File is where the object was written.
	File string
}

// Engine runs a set of rules. It is safe for concurrent use.
type Engine interface {
	Rules() []*rules.Rule
	// Evaluate runs the rules at the chosen indices of Rules.
	Evaluate(ctx context.Context, input Input, chosen []int) ([]finding.Finding, error)
}

// AppendFindings reads the set that a rule has yielded.
func AppendFindings(findings []finding.Finding, id string, results plan.Value) ([]finding.Finding, error) {
	if results != nil && !plan.IsSet(results) && !results.Is(tree.List) {
		return nil, errors.New("the result is not a set")
	}
	items := plan.Items(results)
	for i := range items {
		result := &items[i]
		f := finding.Finding{
			Rule:      id,
			Message:   result.Get("message").Str(),
			Severity:  finding.Severity(result.Get("severity").Str()),
			Help:      result.Get("help").Str(),
			Container: result.Get("container").Str(),
			Path:      readPath(result.Get("path")),
		}
		if f.Message == "" {
			return nil, errors.New("a finding has no message")
		}
		if f.Severity != "" && f.Severity.Rank() == 0 {
			return nil, errors.New("a finding's severity is not error, warning or note")
		}
		if err := readFix(&f, result); err != nil {
			return nil, err
		}
		findings = append(findings, f)
	}
	return findings, nil
}

func readFix(f *finding.Finding, result *tree.Node) error {
	edits := result.Get("edits").Items()
	for i := range edits {
		edit := finding.Edit{
			Op:    finding.Operation(edits[i].Get("op").Str()),
			Path:  readPath(edits[i].Get("path")),
			Value: plan.JSON(edits[i].Get("value")),
		}
		if edit.Op != finding.Remove && edit.Op != finding.Quote && edit.Value == nil {
			return errors.New("an edit has no value, or one that holds a set")
		}
		f.Edits = append(f.Edits, edit)
		f.Fix = finding.Unsafe
	}
	if len(edits) > 0 && result.Get("fix").Str() == string(finding.Safe) {
		f.Fix = finding.Safe
	}
	return nil
}

func readPath(steps *tree.Node) tree.Path {
	items := steps.Items()
	path := make(tree.Path, len(items))
	for i := range items {
		path[i] = tree.Step{Key: items[i].Text, Index: -1}
		if index, ok := items[i].Int(); ok {
			path[i] = tree.Step{Index: int(index)}
		}
	}
	return path
}
