package custom

import (
	"crypto/sha256"
	"encoding/binary"
	"sync"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/common"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/trellis/trellis/internal/core/tree"
)

// program is the CEL rules of one schema, compiled by the server's compiler.
type program struct {
	// rules are in the order of the schema's. One that does not compile has no Program.
	rules []cel.CompilationResult
	self  common.Schema
	// passed maps the digest of a value that meets all the rules to what they cost. Resources repeat much of each other.
	passed sync.Map
}

// compileRules has every library of the newest release, as a server has for the CRDs that it has stored.
func (s *schema) compileRules() *program {
	structural := s.structural
	if s.isResource {
		structural = model.WithTypeAndObjectMeta(structural)
	}
	rules, err := cel.Compile(s.structural, model.SchemaDeclType(s.structural, s.isResource), celconfig.PerCallLimit,
		environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion()), cel.StoredExpressionsEnvLoader())
	if err != nil {
		rules = make([]cel.CompilationResult, len(s.structural.XValidations))
	}
	return &program{rules: rules, self: remembering(&model.Structural{Structural: structural})}
}

// oldSelf returns nil if there is no old value and the rule needs one.
func (p *program) oldSelf(old any, isOptional bool) ref.Val {
	switch {
	case old == nil && isOptional:
		return types.OptionalNone
	case old == nil:
		return nil
	case isOptional:
		return types.OptionalOf(common.UnstructuredToVal(old, p.self))
	default:
		return common.UnstructuredToVal(old, p.self)
	}
}

// variables are those of a rule.
type variables struct{ self, oldSelf ref.Val }

// ResolveName implements [interpreter.Activation].
func (v variables) ResolveName(name string) (any, bool) {
	switch name {
	case cel.ScopedVarName:
		return v.self, true
	case cel.OldScopedVarName:
		return v.oldSelf, true
	}
	return nil, false
}

// Parent implements [interpreter.Activation].
func (variables) Parent() interpreter.Activation {
	return nil
}

// rememberingSchema spares the server's adapter a copy of all the properties each time that a rule reads one.
type rememberingSchema struct {
	common.Schema
	properties func() map[string]common.Schema
	items      func() common.Schema
}

func remembering(s common.Schema) common.Schema {
	if s == nil {
		return nil
	}
	return &rememberingSchema{
		Schema: s,
		items:  sync.OnceValue(func() common.Schema { return remembering(s.Items()) }),
		properties: sync.OnceValue(func() map[string]common.Schema {
			properties := s.Properties()
			for name, property := range properties {
				properties[name] = remembering(property)
			}
			return properties
		}),
	}
}

// Properties implements [common.Schema].
func (s *rememberingSchema) Properties() map[string]common.Schema {
	return s.properties()
}

// Items implements [common.Schema].
func (s *rememberingSchema) Items() common.Schema {
	return s.items()
}

func digestOf(node *tree.Node) Digest {
	return sha256.Sum256(appendContent(make([]byte, 0, 1024), node))
}

func appendContent(out []byte, node *tree.Node) []byte {
	for _, number := range [...]int{int(node.Kind), len(node.Key), len(node.Text), len(node.Children)} {
		out = binary.AppendUvarint(out, uint64(number))
	}
	out = append(append(out, node.Key...), node.Text...)
	for i := range node.Children {
		out = appendContent(out, &node.Children[i])
	}
	return out
}
