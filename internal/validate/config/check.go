package config

import (
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/decode"
	"github.com/trellis/trellis/validation"
)

// Verdict is what is wrong with a configuration, or with those inside an object.
type Verdict struct {
	Findings []finding.Finding
	// Unchecked says why nothing could be judged, if that is so.
	Unchecked string
}

// Check returns everything that is wrong with a configuration under a Gardener release: its structure, and then the
// defaulted values of all that can be read.
func (k Kinds) Check(root *tree.Node, gardener int) Verdict {
	meant, found := k.of(root)
	if !found {
		return broken(errNoConfiguration)
	}
	if cause := meant.unknownUnder(gardener); cause != "" {
		return unchecked(cause, tree.Keys("kind"))
	}
	r, err := meant.read(root, gardener)
	if err != nil {
		return broken(err)
	}
	ignored := ""
	if meant.Product.IsGardener() {
		ignored = ignoredByGardener
	}
	findings := slices.Concat(r.wrongIdentity(root, r.refusal()), r.structure(ignored), r.values(r.inspect()))
	return Verdict{Findings: findings}
}

var errNoConfiguration = errors.New("this is no known configuration")

const ignoredByGardener = " (stricter than Gardener, which accepts and ignores it)"

func broken(err error) Verdict {
	return Verdict{Findings: []finding.Finding{{Rule: finding.SchemaInvalid, Message: err.Error()}}}
}

func unchecked(cause string, path tree.Path) Verdict {
	return Verdict{Unchecked: cause, Findings: []finding.Finding{{
		Rule: finding.NoSchema, Path: path, Message: cause, Help: "set --gardener-version to a newer release",
	}}}
}

func (r *reading) inspect() component.Problems {
	return validation.Inspect(r.config, validation.ForRelease(r.release))
}

// structure reports each part that the decoder dropped, in the schema's words where the schema sees it too.
// The schema's enums and ranges are for editors: here, validation reports those values, with their consequence.
func (r *reading) structure(unknownFieldNote string) (findings []finding.Finding) {
	unreported := map[string]*field.Error{}
	var unsupported *tree.PathSet
	for _, err := range r.dropped {
		if err.Type == field.ErrorTypeForbidden {
			found := fromError(finding.UnsupportedField, err)
			found.Help = "remove it, or set --gardener-version to the release that you run"
			removed, isRemoved := r.RemovedAt(err.Field)
			if isRemoved && removed.Release <= r.Product.Oldest || !r.Product.IsGardener() {
				found.Help = "remove it"
			}
			findings = append(findings, found)
			unsupported = unsupported.With(found.Path)
		} else {
			unreported[tree.ParsePath(err.Field).String()] = err
		}
	}
	for _, found := range r.schema().Validate(r.root) {
		key := tree.ParsePath(found.Path.String()).String()
		_, dropped := unreported[key]
		delete(unreported, key)
		switch {
		case unsupported.Covers(found.Path):
		case found.Rule == finding.UnknownField:
			found.Message += unknownFieldNote
			findings = append(findings, found)
		case dropped || found.Rule == finding.WrongType:
			findings = append(findings, found)
		}
	}
	// The schema cannot tell that a duration overflows, and ends where a type contains itself.
	for _, err := range r.dropped {
		path := tree.ParsePath(err.Field)
		switch {
		case unreported[path.String()] == nil, unsupported.Covers(path):
		case err.Type == field.ErrorTypeNotFound && r.root.At(path) != nil:
			findings = append(findings, fromError(finding.UnknownField, err))
		case err.Type == field.ErrorTypeTypeInvalid:
			findings = append(findings, fromError(finding.SchemaInvalid, err))
		}
	}
	return findings
}

// values reports the problems of the defaulted values, except those that involve a value that could not be read.
func (r *reading) values(problems component.Problems) (findings []finding.Finding) {
	var unread *tree.PathSet
	for _, err := range r.dropped {
		if err.Type == field.ErrorTypeTypeInvalid {
			unread = unread.With(tree.ParsePath(err.Field))
		}
	}
	for _, problem := range problems {
		if problem.Err.Type == field.ErrorTypeInternal {
			return broken(errors.New(problem.Err.Detail)).Findings
		}
		found := fromError(finding.ConfigSuspicious, problem.Err)
		against := tree.ParsePath(problem.Against)
		if unread.Touches(found.Path) || len(against) > 0 && unread.Touches(against) {
			continue
		}
		switch problem.Class {
		case component.Invalid:
			found.Rule = finding.ConfigInvalid
		case component.Harmful:
			found.Rule = finding.ConfigHarmful
		case component.Noteworthy:
			found.Severity = finding.Note
		}
		// The path stays Gardener's, but a default has no line: point at the field that conflicts with it.
		if len(against) > 0 && !r.root.At(found.Path).IsSet() {
			if written := r.root.At(against); written != nil {
				found.Line, found.Column = int(written.KeyPos.Line), int(written.KeyPos.Column)
			}
		}
		findings = append(findings, found)
	}
	return findings
}

func fromError(rule string, err *field.Error) finding.Finding {
	path := tree.ParsePath(err.Field)
	return finding.Finding{Rule: rule, Path: path, Message: decode.Subject(path) + " " + err.Detail}
}
