package custom

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/validate/expect"
)

// ruleMark and a rule's index stand in for its message. The server's errors, which may quote values, then only have
// to tell which rule they are about.
const ruleMark = "#"

// ruledValue is one whose schema has CEL rules.
type ruledValue struct {
	path   tree.Path
	node   *tree.Node
	value  any
	schema *schema
}

// compileRules compiles the schema's own rules, and none of those further down.
func (s *schema) compileRules() *cel.Validator {
	own := s.structural.DeepCopy()
	strip := structuralschema.Visitor{Structural: func(inner *structuralschema.Structural) bool {
		inner.XValidations = nil
		return true
	}}
	strip.Visit(own)
	for i, rule := range s.structural.XValidations {
		own.XValidations = append(own.XValidations, apiextensionsv1.ValidationRule{
			Rule: rule.Rule, OptionalOldSelf: rule.OptionalOldSelf, Message: ruleMark + strconv.Itoa(i),
		})
	}
	return cel.NewValidator(own, s.isResource, celconfig.PerCallLimit)
}

// evaluateRules spends one budget on all the values of a resource, as the server does.
func evaluateRules(values []ruledValue) (findings []finding.Finding) {
	budget := int64(celconfig.RuntimeCELCostBudget)
	var uncompiled []finding.Finding
	for _, ruled := range values {
		failures, left := ruled.schema.rules().Validate(context.Background(), nil, nil, ruled.value, nil, budget)
		budget = left
		isGuess := len(failures) > 0 && budget >= 0 && ruled.holdsUnknown()
		for _, failure := range failures {
			switch {
			case strings.HasPrefix(failure.Detail, "rule compile"):
				uncompiled = []finding.Finding{uncompiledRule(ruled.path)}
			case !isGuess:
				findings = append(findings, ruled.explain(failure.Detail))
			}
		}
		if budget < 0 {
			break
		}
	}
	return append(findings, uncompiled...)
}

// holdsUnknown reports whether another tool has yet to fill in or decrypt something that the rules can read.
func (r ruledValue) holdsUnknown() bool {
	readable := r.node
	if r.schema.isResource {
		readable = readable.Without("metadata")
		for _, key := range []string{"name", "generateName"} {
			if name := r.node.Get("metadata", key); name != nil {
				readable.Children = append(readable.Children, *name)
			}
		}
	}
	return slices.ContainsFunc(slices.Collect(readable.Descendants()), isUnknown)
}

// isUnknown recognises ciphertext and placeholders.
func isUnknown(node *tree.Node) bool {
	return node.Is(tree.String) && (read.IsCiphertext(node) || unknown.Fields{}.WithPlaceholders(node).Touch(nil))
}

func uncompiledRule(path tree.Path) finding.Finding {
	found := expect.Breach(path, "has a rule in its schema that does not compile, and so is not checked")
	found.Severity = finding.Note
	found.Help = "mend the rule in the CustomResourceDefinition, or update trellis if it needs a newer Kubernetes"
	return found
}

// explain turns the detail of one of the server's errors into a finding.
func (r ruledValue) explain(detail string) finding.Finding {
	rules := r.schema.structural.XValidations
	at := strings.LastIndex(detail, ruleMark)
	index, err := strconv.Atoi(detail[at+1:])
	if err != nil || strings.HasPrefix(detail, "'operation cancelled") {
		return expect.Breach(r.path, "costs more to check against its rules than the API server allows")
	}
	rule := rules[index]
	// A messageExpression is not evaluated, because it may put values into the message.
	text := strings.Join(strings.Fields(cmp.Or(rule.Message, rule.Rule)), " ")
	switch {
	case at == 0:
		found := expect.Breach(r.fieldOf(rule), "breaks a rule: "+text)
		found.Missing = rule.Reason != nil && *rule.Reason == apiextensionsv1.FieldValueRequired
		return found
	case strings.HasPrefix(detail, "no such key"):
		found := expect.Breach(r.path, "lacks a field that a rule reads: "+text)
		found.Missing = true
		return found
	default:
		return expect.Breach(r.path, "has a value on which a rule cannot be evaluated: "+text)
	}
}

// fieldOf returns the field that a rule blames.
func (r ruledValue) fieldOf(rule apiextensionsv1.ValidationRule) tree.Path {
	if rule.FieldPath == "" {
		return r.path
	}
	inner, _, err := cel.ValidFieldPath(rule.FieldPath, r.schema.structural)
	if err != nil {
		return r.path
	}
	return slices.Concat(r.path, tree.ParsePath(inner.String()))
}
