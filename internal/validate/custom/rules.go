package custom

import (
	"cmp"
	"slices"
	"strings"

	"github.com/google/cel-go/common/types"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/common"
	"k8s.io/utils/ptr"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/validate/expect"
)

// ruledValue is one whose schema has CEL rules.
type ruledValue struct {
	path    tree.Path
	node    *tree.Node
	value   any
	schema  *schema
	earlier *earlier
}

// evaluateRules spends one budget on all the values of a resource, as the server does.
func evaluateRules(values []ruledValue) (findings []finding.Finding) {
	var spent uint64
	var uncompiled []finding.Finding
	for _, ruled := range values {
		failures, cost := ruled.evaluate()
		findings = append(findings, failures...)
		if spent += cost; spent > celconfig.RuntimeCELCostBudget {
			tooCostly := expect.Breach(ruled.path, "costs more to check against its rules than the API server allows")
			return append(findings, tooCostly)
		}
		isUncompiled := func(rule cel.CompilationResult) bool { return rule.Program == nil }
		if uncompiled == nil && slices.ContainsFunc(ruled.schema.rules().rules, isUncompiled) {
			uncompiled = append(uncompiled, uncompiledRule(ruled.path))
		}
	}
	return append(findings, uncompiled...)
}

// evaluate returns a cost above the budget if one rule alone costs too much.
func (r ruledValue) evaluate() (failures []finding.Finding, cost uint64) {
	program := r.schema.rules()
	digest := digestOf(r.node)
	old := r.earlier.oldSelf(r.path)
	if known, hasPassed := program.passed.Load(digest); hasPassed && old == nil {
		return nil, known.(uint64)
	}
	self := common.UnstructuredToVal(r.value, program.self)
	passes := true
	for i, compiled := range program.rules {
		rule := r.schema.structural.XValidations[i]
		oldSelf := program.oldSelf(old, ptr.Deref(rule.OptionalOldSelf, false))
		if compiled.Program == nil || compiled.UsesOldSelf && oldSelf == nil {
			continue
		}
		result, details, err := compiled.Program.Eval(variables{self, oldSelf})
		ruleCost := ptr.Deref(details.ActualCost(), 0)
		if cost += ruleCost; ruleCost > celconfig.PerCallLimit || cost > celconfig.RuntimeCELCostBudget {
			return failures, celconfig.RuntimeCELCostBudget + 1
		}
		if err == nil && result == types.True {
			continue
		}
		passes = false
		isForgivable := err == nil && !compiled.UsesOldSelf
		switch {
		case compiled.UsesOldSelf && old != nil:
			if r.isSureOf(rule.Rule, old, err) {
				failures = append(failures, refusedChange(r.explain(rule, err)))
			}
		case isForgivable && r.earlier.forgives(r.path), r.readsUnknown():
		default:
			failures = append(failures, r.explain(rule, err))
		}
	}
	if passes && old == nil && !r.schema.isResource {
		program.passed.Store(digest, cost)
	}
	return failures, cost
}

func isMissingKey(err error) bool {
	return strings.HasPrefix(err.Error(), "no such key")
}

// readsUnknown reports whether another tool has yet to fill in or decrypt something that the rules can read.
func (r ruledValue) readsUnknown() bool {
	readable := r.node
	if r.schema.isResource {
		readable = readable.Without("metadata")
		for _, key := range []string{"name", "generateName"} {
			if name := r.node.Get("metadata", key); name != nil {
				readable.Children = append(readable.Children, *name)
			}
		}
	}
	return holdsUnknown(readable)
}

func holdsUnknown(node *tree.Node) bool {
	return slices.ContainsFunc(slices.Collect(node.Descendants()), isUnknown)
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

// explain reports a rule that is false, or that ended with an error, whose text may quote a value.
func (r ruledValue) explain(rule apiextensionsv1.ValidationRule, err error) finding.Finding {
	// A messageExpression is not evaluated, because it may put values into the message.
	text := strings.Join(strings.Fields(cmp.Or(rule.Message, rule.Rule)), " ")
	switch {
	case err == nil:
		found := expect.Breach(r.fieldOf(rule), "breaks a rule: "+text)
		found.Missing = rule.Reason != nil && *rule.Reason == apiextensionsv1.FieldValueRequired
		// Most rules about one field stand at its parent, to see the others, and their message says what it must be.
		if subject, _, _ := strings.Cut(rule.Message, " must "); rule.FieldPath == "" {
			found.Focus = strings.Trim(subject, "'\"`.")
		}
		return found
	case isMissingKey(err):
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
