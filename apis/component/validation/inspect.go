package validation

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
)

// Inspect returns every problem of a defaulted copy of config.
func Inspect(config component.Configuration, options ...component.Option) component.Problems {
	config, err := component.Copy(config)
	if err != nil {
		return failure(err)
	}
	report := component.Report{Product: config.Describe().Product}
	if report.Release, err = report.Product.Choose(options...); err != nil {
		return failure(err)
	}
	for _, err := range component.Complete(config, report.Release) {
		if err.Type == field.ErrorTypeInternal {
			return component.Problems{{Class: component.Invalid, Err: err}}
		}
		report.Problems = append(report.Problems, component.Problem{Class: component.Unsupported, Err: err})
	}
	if err := config.Check(&report); err != nil {
		return failure(err)
	}
	if report.Product.IsGardener() {
		return report.Problems
	}
	declared := component.Report{Product: report.Product, Release: report.Release}
	if err := checkDeclared(&declared, config); err != nil {
		return failure(err)
	}
	return addUnreported(report.Problems, declared.Problems)
}

// addUnreported gives a field that the kind's own check has refused no second problem.
func addUnreported(problems, more component.Problems) component.Problems {
	refused := map[string]bool{}
	for _, err := range problems.Errors() {
		refused[err.Field] = true
	}
	said := map[string]bool{}
	for _, problem := range problems {
		said[problem.Err.Field+" "+problem.Err.Detail] = true
	}
	for _, problem := range more {
		if !refused[problem.Err.Field] && !said[problem.Err.Field+" "+problem.Err.Detail] {
			problems = append(problems, problem)
			refused[problem.Err.Field] = problem.Class == component.Invalid || problem.Class == component.Harmful
		}
	}
	return problems
}

func failure(err error) component.Problems {
	return component.Problems{{Class: component.Invalid, Err: field.InternalError(nil, err)}}
}
