package policy

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

var (
	helpersRef    = ast.DefaultRootRef.Append(ast.StringTerm("trellis"))
	podHelpersRef = helpersRef.Append(ast.StringTerm("pod"))

	// objectKeys are what a trellis rule's author may look for in `input`, out of habit from conftest.
	objectKeys = []string{"apiVersion", "kind", "metadata", "spec", "data", "stringData", "rules", "subjects"}

	// switchedOff stands for the need of a rule that absent data is meant to turn off.
	switchedOff = ast.NullTerm()
)

// obstacles finds the rules that can never report, because they need a value that is certain to be undefined.
// It reads compiled rules, in which each value that an expression needs is an operand of an expression of its own.
type obstacles struct {
	compiler *ast.Compiler
	// provided are the documents under data that something other than a Rego rule supplies.
	provided []ast.Ref
	// forTrellisRule says that input holds the facts, and not the object.
	forTrellisRule bool
	undefined      map[*ast.Rule]*ast.Term
}

func markObstacles(entries []Entry, compiler *ast.Compiler, data ast.Object) {
	provided := []ast.Ref{ast.DefaultRootRef.Append(conftestKey)}
	for _, key := range data.Keys() {
		provided = append(provided, ast.DefaultRootRef.Append(key))
	}
	for _, module := range compiler.Modules {
		ast.WalkWiths(module, func(with *ast.With) bool {
			if target, isRef := with.Target.Value.(ast.Ref); isRef && target.HasPrefix(ast.DefaultRootRef) {
				provided = append(provided, target)
			}
			return false
		})
	}
	for i := range entries {
		o := obstacles{compiler, provided, entries[i].conftest == nil, map[*ast.Rule]*ast.Term{}}
		entries[i].obstacle = o.of(&entries[i])
	}
}

func (o *obstacles) of(entry *Entry) error {
	for _, rule := range o.definitions(entry.Query) {
		// A single value may be a helper that is meant to be undefined.
		if !o.forTrellisRule && rule.Head.Key == nil || rule.Else != nil {
			continue
		}
		need := o.unmetNeed(rule)
		if need == nil || need == switchedOff {
			continue
		}
		ref := need.Value.(ast.Ref).ConstantPrefix()
		reason := "which no policy and no --data provides"
		switch {
		case ref.HasPrefix(ast.InputRootRef):
			reason = "but the object is input.object"
		case ref.HasPrefix(podHelpersRef) && !o.forTrellisRule:
			reason = "which works only in a package with METADATA and `findings`"
		case ref.HasPrefix(helpersRef):
			reason = "which is not one of the helpers"
		}
		return fmt.Errorf("%s: rule %s needs %s, %s", need.Location, entry.Rule.ID, ref, reason)
	}
	return nil
}

// definitions returns the rules that the reference may read, in the order written.
func (o *obstacles) definitions(ref ast.Ref) []*ast.Rule {
	found := o.compiler.GetRulesDynamicWithOpts(ref, ast.RulesOptions{})
	slices.SortFunc(found, func(a, b *ast.Rule) int { return a.Location.Compare(b.Location) })
	return found
}

// unmetNeed returns the undefined reference that keeps the rule's body from ever holding, or nil.
func (o *obstacles) unmetNeed(rule *ast.Rule) *ast.Term {
	if need, known := o.undefined[rule]; known {
		return need
	}
	var first *ast.Term
	for _, expr := range rule.Body {
		if expr.Negated || len(expr.With) > 0 {
			continue
		}
		for _, term := range termsOf(expr) {
			need := o.unmetBy(term)
			if need == switchedOff || need != nil && isSwitch(expr) && isOptional(need) {
				first = switchedOff
			}
			first = cmp.Or(first, need)
		}
	}
	o.undefined[rule] = first
	return first
}

func termsOf(expr *ast.Expr) []*ast.Term {
	switch terms := expr.Terms.(type) {
	case *ast.Term:
		return []*ast.Term{terms}
	case []*ast.Term:
		return terms
	default:
		return nil
	}
}

// isSwitch recognises `data.config.strict` and `data.stage == "prod"`, with which absent data turns a rule off.
func isSwitch(expr *ast.Expr) bool {
	terms := termsOf(expr)
	if expr.IsCall() {
		if !expr.IsEquality() && !expr.Operator().Equal(ast.Equal.Ref()) {
			return false
		}
		terms = expr.Operands()
	}
	return !slices.ContainsFunc(terms, func(term *ast.Term) bool {
		ref, isRef := term.Value.(ast.Ref)
		return !ast.IsScalar(term.Value) && (!isRef || !ref.IsGround() || !ref.HasPrefix(ast.DefaultRootRef))
	})
}

func isOptional(need *ast.Term) bool {
	ref := need.Value.(ast.Ref)
	return ref.IsGround() && ref.HasPrefix(ast.DefaultRootRef) && !ref.HasPrefix(helpersRef)
}

// unmetBy returns the reference that makes the term undefined: the term itself, or one in the rules that it reads.
func (o *obstacles) unmetBy(term *ast.Term) *ast.Term {
	ref, isRef := term.Value.(ast.Ref)
	if !isRef || len(ref) < 2 {
		return nil
	}
	key, isNamed := ref[1].Value.(ast.String)
	if ref.HasPrefix(ast.InputRootRef) && o.forTrellisRule && slices.Contains(objectKeys, string(key)) {
		return term
	}
	if !isNamed || !ref.HasPrefix(ast.DefaultRootRef) || o.isProvided(ref) {
		return nil
	}
	if !o.forTrellisRule && ref.HasPrefix(podHelpersRef) {
		return term
	}
	definitions := o.definitions(ref)
	if len(definitions) == 0 && (ref.HasPrefix(helpersRef) || !o.isInPackage(ref)) {
		return term
	}
	var need *ast.Term
	for _, rule := range definitions {
		// A set, an object of many rules and a whole package are defined even when they are empty.
		isSingle := rule.Head.RuleKind() == ast.SingleValue && rule.Head.Ref().IsGround() && ref.HasPrefix(rule.Ref())
		if !isSingle || rule.Else != nil {
			return nil
		}
		unmet := o.unmetNeed(rule)
		if unmet == nil {
			return nil
		}
		if need == nil || unmet == switchedOff {
			need = unmet
		}
	}
	return need
}

func (o *obstacles) isProvided(ref ast.Ref) bool {
	return slices.ContainsFunc(o.provided, func(document ast.Ref) bool {
		return len(document) < 2 || document[1].Equal(ref[1])
	})
}

// isInPackage reports whether the reference leads to or into a package, where a missing rule may be an optional one.
func (o *obstacles) isInPackage(ref ast.Ref) bool {
	for _, module := range o.compiler.Modules {
		if ref.HasPrefix(module.Package.Path) || module.Package.Path.HasPrefix(ref.ConstantPrefix()) {
			return true
		}
	}
	return false
}
