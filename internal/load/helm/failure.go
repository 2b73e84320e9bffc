package helm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os/exec"
	"path"
	"slices"
	"strconv"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
)

// maxFailures bounds how often a release is rendered again without a template that fails.
const maxFailures = 20

// failure is a template that has been emptied, because helm fails on it.
type failure struct {
	template
	complaint
	// follows says what else is to blame, if anything is.
	follows string
}

// renderAroundFailures returns the output of all templates that work. An error costs the whole release.
func (r *rendering) renderAroundFailures(ctx context.Context) ([]byte, error) {
	for {
		output, err := r.runHelm(ctx)
		if err == nil {
			return output, nil
		}
		said := readComplaint(err.Error())
		failed := failure{template: r.root.templateNamed(said.source), complaint: said}
		if failed.text() == nil || r.hasFailed(failed.template) {
			return nil, err
		}
		failed.follows = r.whatIsBehind(failed)
		r.failures = append(r.failures, failed)
		if r.release.Optional && failed.refusal && failed.follows == "" {
			return nil, errNotApplicable
		}
		if len(r.failures) > maxFailures {
			return nil, errTooManyFailures
		}
		failed.chart.edits[failed.inside] = []byte{}
	}
}

var (
	errNotApplicable   = errors.New("the chart needs more values than its own")
	errTooManyFailures = errors.New("too many of its templates fail")
)

func (r *rendering) hasFailed(t template) bool {
	return slices.ContainsFunc(r.failures, func(f failure) bool { return f.template == t })
}

// whatIsBehind says why a template fails through no fault of its own, or returns "".
func (r *rendering) whatIsBehind(f failure) string {
	if err := tree.Locked(f.text()); err != nil {
		return "it is encrypted with git-crypt"
	}
	if f.unparsed {
		return ""
	}
	for _, earlier := range r.failures {
		if earlier.cause == f.cause {
			return cmp.Or(earlier.follows, "it fails for the same reason as "+earlier.userFile())
		}
		if f.undefined != "" && bytes.Contains(earlier.text(), []byte(strconv.Quote(f.undefined))) &&
			earlier.undefined != f.undefined || includesFile(f.text(), earlier.template) {
			return "it needs " + earlier.userFile() + ", which fails"
		}
	}
	// A refusal is about the values on its line or in the `if` above. Anything else may come of a distant variable.
	text := f.text()
	if f.refusal {
		lines := slices.Collect(bytes.Lines(text))
		end := min(int(f.pos.Line), len(lines))
		text = bytes.Join(lines[max(end-2, 0):end], nil)
	}
	if r.gaps.exist() && f.undefined != "" || r.gaps.affect(text) {
		return "it needs a dependency that is missing"
	}
	return ""
}

// includesFile reports whether a template uses another's output for more than a checksum.
func includesFile(text []byte, other template) bool {
	name := []byte("/" + path.Base(other.inside) + `"`)
	for line := range bytes.Lines(text) {
		if bytes.Contains(line, name) && !bytes.Contains(line, []byte("sum")) {
			return true
		}
	}
	return false
}

// reportFailures gives each cause one problem. Helm itself would not have got as far as running a template with
// values that the schema refuses.
func (r *rendering) reportFailures(valuesRefused bool) {
	for _, f := range r.failures {
		if valuesRefused && !f.unparsed {
			f.follows = cmp.Or(f.follows, "it fails with values that the schema refuses")
		}
		if f.follows == "" {
			help := "mend the template, or name values that it renders with in the chart's entry in .trellis.yaml"
			if f.chart.fetched != nil {
				help = "give the chart values that it renders with"
			}
			problem := r.helmFails(f.chart.origin(f.inside, nil, f.pos), f.complaint, help)
			if !f.unparsed {
				problem = r.excused(problem, f.chart.fetched != nil && r.asksCluster(f))
			}
			r.unit.Problems = append(r.unit.Problems, problem)
		} else if yieldsObjects(f.inside) {
			r.leaveUnchecked(f.template, f.follows)
		}
	}
}

// reportStop says why the release has no objects at all.
func (r *rendering) reportStop(err error) {
	at := r.root.chart.origin(manifestFile, r.root.chart.manifest, tree.Position{Line: 1, Column: 1})
	said := readComplaint(err.Error())
	var problem render.Problem
	switch {
	case errors.Is(err, errTooManyFailures):
		r.unit.Unchecked = append(r.unit.Unchecked, result.Unchecked{
			Kind: result.Chart, File: r.release.shown(r.release.Dir), Cause: err.Error(),
		})
		return
	case errors.Is(err, exec.ErrNotFound):
		problem = at.Failure("the chart is not checked, because there is no helm on PATH",
			"install Helm 3.16 or later, or exclude the chart")
	case errors.Is(err, context.DeadlineExceeded):
		problem = at.Failure("helm did not finish within the time limit",
			"look for a loop in the templates, or exclude the chart")
	case said.helmTooOld:
		problem = at.Failure("the chart is not checked, because the helm on PATH is too old", "install Helm 3.16 or later")
	case len(r.unreadable) > 0:
		problem = r.unreadable[0]
	case r.root.chart.fetched != nil:
		problem = r.excused(r.helmFails(at, said, "run helm template on the chart to see its whole message"), false)
	default:
		problem = r.excused(r.helmFails(at, said, "run helm template "+r.release.Dir+" to see its whole message"), false)
	}
	r.unit.Problems = append(r.unit.Problems, problem)
}

func (r *rendering) helmFails(at render.Origin, said complaint, help string) render.Problem {
	// Any value of the user's may be meant for a Secret.
	secrets := r.values.texts(func(l layer) bool { return len(l.prefix) == 0 })
	quote := render.Quote{Text: said.words, Secrets: secrets}
	for _, layer := range r.values {
		if len(layer.prefix) > 0 && layer.document != nil {
			quote.Sources = append(quote.Sources, layer.root)
		}
	}
	return at.Failure("helm fails: ", help).Quoting(quote)
}
