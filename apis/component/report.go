package component

import (
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Class says how bad a problem is, and whether Gardener notices it.
type Class string

// The classes. Gardener's own validation finds only the first.
const (
	// Invalid values are rejected by Gardener's validation.
	Invalid Class = "invalid"
	// Harmful values pass it; then the component does not start, a feature never works or data is destroyed.
	Harmful Class = "harmful"
	// Unsupported fields are unknown to the release, which ignores them.
	Unsupported Class = "unsupported"
	// Suspicious values work, but probably not as intended.
	Suspicious Class = "suspicious"
	// Noteworthy values work, with a side effect that is worth knowing.
	Noteworthy Class = "noteworthy"
)

// Problem is one thing that is wrong with a configuration.
type Problem struct {
	Class Class
	// Err holds the path and the value. Its Detail is a sentence that lacks the field as its subject; it quotes
	// numbers and durations of the configuration, but never its strings.
	Err *field.Error
	// Against is the path of the field that this one conflicts with, or "".
	Against string
}

// Problems lists the problems of a configuration. The invalid ones are in the order in which Gardener reports them.
type Problems []Problem

// Of returns the problems of the given classes.
func (p Problems) Of(classes ...Class) field.ErrorList {
	var list field.ErrorList
	for _, problem := range p {
		if slices.Contains(classes, problem.Class) {
			list = append(list, problem.Err)
		}
	}
	return list
}

// Errors returns what must be corrected: the invalid, harmful and unsupported problems.
func (p Problems) Errors() field.ErrorList { return p.Of(Invalid, Harmful, Unsupported) }

// Warnings returns the suspicious problems.
func (p Problems) Warnings() field.ErrorList { return p.Of(Suspicious) }

// Notes returns the noteworthy problems.
func (p Problems) Notes() field.ErrorList { return p.Of(Noteworthy) }

// Report collects problems while a configuration is checked.
type Report struct {
	// Product and Release say whose behaviour is judged.
	Product  Product
	Release  int
	Problems Problems
}

// Add records a problem with one field. The detail is formatted as by [fmt.Sprintf].
func (r *Report) Add(class Class, path *field.Path, value any, detail string, args ...any) {
	r.AddConflict(class, path, nil, value, detail, args...)
}

// AddConflict records a problem with one field that depends on the field at against.
func (r *Report) AddConflict(class Class, path, against *field.Path, value any, detail string, args ...any) {
	if duration, ok := value.(time.Duration); ok {
		value = duration.String()
	}
	problem := Problem{Class: class, Err: field.Invalid(path, value, fmt.Sprintf(detail, args...))}
	if against != nil {
		problem.Against = against.String()
	}
	r.Problems = append(r.Problems, problem)
}

// Refuse records a value for which the product's own validation refuses to start. The detail is as for [Report.Add],
// such as "must not be empty", and gets the consequence appended.
func (r *Report) Refuse(path *field.Path, value any, detail string, args ...any) {
	r.Add(Invalid, path, value, "%s, or %s refuses to start", fmt.Sprintf(detail, args...), r.Product)
}

// InvalidSince returns the class of a fatal value that Gardener's validation has rejected since the given release.
// Earlier releases accept it and fail later.
func (r *Report) InvalidSince(release int) Class {
	if r.Release >= release || !r.Product.IsGardener() {
		return Invalid
	}
	return Harmful
}
