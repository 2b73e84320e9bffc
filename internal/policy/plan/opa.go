package plan

import (
	"context"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/trellis/trellis/internal/core/tree"
)

// Call runs one of OPA's built-in functions. As in the interpreter, an error makes the result undefined.
func (h *Heap) Call(name string, args ...Value) (result Value) {
	operands := make([]*ast.Term, len(args))
	for i, arg := range args {
		operands[i] = ToOPA(arg)
	}
	builtinContext := topdown.BuiltinContext{Context: context.Background(), Metrics: metrics.NoOp()}
	err := topdown.GetBuiltin(name)(builtinContext, operands, func(term *ast.Term) error {
		result = h.FromOPA(term.Value)
		return nil
	})
	if err != nil {
		return nil
	}
	return result
}

// ToOPA converts a value for the interpreter.
func ToOPA(v Value) *ast.Term {
	switch v.Kind {
	case tree.Null:
		return ast.NullTerm()
	case tree.Bool:
		return ast.InternedTerm(v.True())
	case tree.Int, tree.Float:
		return ast.NewTerm(ast.Number(v.Text))
	case tree.String:
		return ast.StringTerm(v.Text)
	case tree.Map:
		entries := make([][2]*ast.Term, len(v.Children))
		for i := range v.Children {
			entries[i] = ast.Item(ast.InternedTerm(v.Children[i].Key), ToOPA(&v.Children[i]))
		}
		return ast.ObjectTerm(entries...)
	}
	items := make([]*ast.Term, len(v.Children))
	for i := range v.Children {
		items[i] = ToOPA(&v.Children[i])
	}
	if v.Kind == tree.List {
		return ast.ArrayTerm(items...)
	}
	return ast.SetTerm(items...)
}

// FromOPA converts a value of the interpreter. A key that is not a string becomes its text, as in JSON.
func (h *Heap) FromOPA(value ast.Value) Value {
	switch value := value.(type) {
	case ast.Boolean:
		return boolean(bool(value))
	case ast.Number:
		return h.Number(string(value))
	case ast.String:
		return h.scalar(tree.String, string(value))
	case *ast.Array:
		array := h.NewArray(value.Len())
		value.Foreach(func(item *ast.Term) { h.Append(array, h.FromOPA(item.Value)) })
		return array
	case ast.Set:
		members := h.NewSet()
		value.Foreach(func(member *ast.Term) { h.Append(members, h.FromOPA(member.Value)) })
		return Seal(members)
	case ast.Object:
		object := h.NewObject(value.Len())
		value.Foreach(func(key, item *ast.Term) {
			entry := *h.FromOPA(item.Value)
			if name, ok := key.Value.(ast.String); ok {
				entry.Key = string(name)
			} else {
				entry.Key = key.String()
			}
			object.Children = append(object.Children, entry)
		})
		return object
	default:
		return Null
	}
}
