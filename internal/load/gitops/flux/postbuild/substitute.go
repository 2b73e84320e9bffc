package postbuild

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/yaml"

	"github.com/trellis/trellis/defaulting/suggest"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/load/render"
)

// optOut is the label or annotation that keeps an object as it is.
const optOut = "kustomize.toolkit.fluxcd.io/substitute"

const helpEscape = "write $${...} to keep it, or annotate the object with " + optOut + ": disabled"

var validName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[_a-zA-Z][_a-zA-Z0-9]*$`) })

// Apply substitutes in the objects of a unit. One on which Flux would fail is left out.
func (v Variables) Apply(unit *render.Unit) {
	if !v.isCertain() && !v.isOpen {
		return
	}
	unit.Secrets = append(unit.Secrets, v.secrets...)
	if slices.ContainsFunc(unit.Objects, func(object render.Object) bool { return !isOptedOut(object.Document.Root) }) {
		v.reportNames(unit)
	}
	var kept []render.Object
	for _, object := range unit.Objects {
		if substituted, ok := v.substitute(object, unit); ok {
			kept = append(kept, substituted)
		}
	}
	unit.Objects = kept
	unit.Unknown = slices.Compact(slices.Sorted(slices.Values(unit.Unknown)))
}

func isOptedOut(root *tree.Node) bool {
	metadata := root.Get("metadata")
	return metadata.Get("labels", optOut).Str() == "disabled" || metadata.Get("annotations", optOut).Str() == "disabled"
}

func (v Variables) reportNames(unit *render.Unit) {
	for _, name := range slices.Sorted(maps.Keys(v.byName)) {
		if !validName().MatchString(name) {
			message := fmt.Sprintf("%q is not a valid name for a variable, so Flux fails to build the Kustomization", name)
			const help = "use only letters, digits and '_', and do not start with a digit"
			unit.Problems = append(unit.Problems, v.byName[name].at().Problem(finding.Render, message, help))
		}
	}
}

// substitute works on the text as Kustomize writes it, which has quotes only where the value before needed them.
func (v Variables) substitute(object render.Object, unit *render.Unit) (_ render.Object, ok bool) {
	root := object.Document.Root
	written := root.JSON()
	if isOptedOut(root) || read.IsSealed(root) || !slices.Contains(written, '$') {
		return object, true
	}
	uses := usesIn(root, nil)
	unit.Problems = append(unit.Problems, v.undefined(object, uses)...)
	doc := &tree.Document{Line: 1}
	var expanded string
	var markers []string
	text, err := yaml.JSONToYAML(written)
	if err == nil {
		expanded, markers, err = v.expand(string(text))
	}
	if err == nil {
		doc.Text, err = yaml.YAMLToJSON([]byte(expanded))
	}
	if err == nil {
		err = doc.Parse()
	}
	switch {
	case err == nil:
		unit.Unknown = append(unit.Unknown, markers...)
		return v.traced(object, doc), true
	case errors.Is(err, errTooLarge):
		problem := object.Locate(nil).Failure(err.Error(), "nest fewer replacements")
		problem.Rule, problem.Object = finding.Limit, finding.Identify(root)
		unit.Problems = append(unit.Problems, problem)
		return object, false
	case !v.isCertain():
		// Perhaps Flux does not substitute at all.
		unit.Unknown = append(unit.Unknown, "${")
		return object, true
	}
	problem := v.failure(object, uses)
	problem.Object = finding.Identify(root)
	unit.Problems = append(unit.Problems, problem)
	return object, false
}

func (v Variables) undefined(object render.Object, uses []use) (problems []render.Problem) {
	for _, u := range uses {
		for _, name := range u.required {
			if _, isDefined := v.byName[name]; isDefined || v.isUnknown(name) {
				continue
			}
			message := fmt.Sprintf("the variable %s has no value and no default, so Flux makes it empty", name)
			if meant, certain := suggest.Closest(name, slices.Collect(maps.Keys(v.byName))); certain {
				message += fmt.Sprintf("; did you mean %q?", meant)
			}
			problem := u.place(object).Problem(finding.Variable, message, "define it under postBuild, or "+helpEscape)
			problem.Object = finding.Identify(object.Document.Root)
			problems = append(problems, problem)
		}
	}
	return problems
}

// failure finds the expression that does not parse, or else the value that breaks the YAML round it.
func (v Variables) failure(object render.Object, uses []use) render.Problem {
	if at := slices.IndexFunc(uses, func(u use) bool { return u.isMalformed }); at >= 0 {
		return uses[at].place(object).Failure("Flux fails on this ${, which starts no variable that it can read", helpEscape)
	}
	const help = "write the value so that it can stand in YAML without quotes, or put quotes inside it"
	for _, u := range uses {
		field, _ := yaml.Marshal(map[string]string{"field": u.holder})
		expanded, _, err := v.expand(string(field))
		if errors.Is(err, errCrashed) {
			return u.place(object).Failure(err.Error(), "correct its offset or its length")
		}
		if _, err := yaml.YAMLToJSON([]byte(expanded)); err == nil {
			continue
		}
		message := fmt.Sprintf("the object is not valid YAML once Flux has substituted %s", strings.Join(u.names, " and "))
		if defined, found := v.culprit(u.holder); found {
			return defined.at().Failure(message, help)
		}
		return u.place(object).Failure(message, help)
	}
	return object.Locate(nil).Failure("the object is not valid YAML once Flux has substituted its variables", help)
}
