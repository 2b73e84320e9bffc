package custom

import (
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"

	"github.com/trellis/trellis/internal/core/tree"
)

// repeats knows the properties that an audit may leave out: those that it has already, and those that have passed in
// another CRD. The CRDs of one project share much.
type repeats struct {
	kept map[auditedPart]bool
	// passed is a set of parts.
	passed *sync.Map
}

// auditedPart is the schema of a property, whatever its name.
type auditedPart struct {
	content Digest
	// isUnderRule matters to one with rules of its own, which then gets its types from above.
	isUnderRule bool
}

// has also notes a new property as kept. Nil has none.
func (r *repeats) has(property tree.Node, needs need, above references) bool {
	if r == nil || needs == needsEach && above.weighsRules {
		return false
	}
	property.Key = ""
	key := auditedPart{content: digestOf(&property), isUnderRule: needs == needsEach && above.rules != ""}
	if _, hasPassed := r.passed.Load(key); hasPassed || r.kept[key] {
		return true
	}
	if !above.inMap {
		r.kept[key] = true
	}
	return false
}

// pass says that the audit has found no fault in what was kept.
func (r *repeats) pass() {
	for key := range r.kept {
		r.passed.Store(key, true)
	}
}

// mayCostTooMuch reports whether a schema has enough CEL expressions to pass one by one and fail together.
func mayCostTooMuch(schema *tree.Node) bool {
	return expressionsIn(schema) > validation.StaticEstimatedCRDCostLimit/validation.StaticEstimatedCostLimit
}

func expressionsIn(schema *tree.Node) (count int) {
	for i := range schema.Entries() {
		switch keyword := &schema.Children[i]; keyword.Key {
		case "x-kubernetes-validations":
			for _, rule := range keyword.Items() {
				count++
				if rule.Get("messageExpression") != nil {
					count++
				}
			}
		case "items", "additionalProperties":
			count += expressionsIn(keyword)
		case "properties":
			for j := range keyword.Entries() {
				count += expressionsIn(&keyword.Children[j])
			}
		}
	}
	return count
}
