package policy

import (
	"errors"
	"fmt"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/types"
	"sigs.k8s.io/yaml"
)

// parseConfig is conftest's parse_config(format, text), for the formats that trellis can read.
var parseConfig = &topdown.Builtin{
	Decl: &ast.Builtin{Name: "parse_config", Decl: types.NewFunction(types.Args(types.S, types.S), types.A)},
	Func: callParseConfig,
}

var ownBuiltins = map[string]*topdown.Builtin{parseConfig.Decl.Name: parseConfig}

// errUnparsed makes a call undefined, as any error of a built-in does that is not a topdown.Halt.
var errUnparsed = errors.New("the text does not parse")

func callParseConfig(call topdown.BuiltinContext, operands []*ast.Term, yield func(*ast.Term) error) error {
	format, _ := operands[0].Value.(ast.String)
	text, isText := operands[1].Value.(ast.String)
	if !isText {
		return errUnparsed
	}
	var parse func(string) (ast.Value, error)
	switch format {
	case "json":
		parse = parseJSON
	case "yaml":
		parse = parseYAML
	default:
		return topdown.Halt{Err: fmt.Errorf(`%s: parse_config reads only "yaml" and "json"`, call.Location)}
	}
	value, err := parse(string(text))
	if err != nil {
		return errUnparsed
	}
	return yield(ast.NewTerm(value))
}

func parseJSON(text string) (ast.Value, error) {
	return ast.ValueFromReader(strings.NewReader(strings.TrimPrefix(text, "\ufeff")))
}

// parseYAML returns an array for several documents, which like conftest it tells apart by bare `---` lines.
func parseYAML(text string) (ast.Value, error) {
	var documents []*ast.Term
	for part := range strings.SplitSeq(strings.ReplaceAll(text, "\r\n", "\n"), "\n---\n") {
		asJSON, err := yaml.YAMLToJSON([]byte(part))
		if err != nil {
			return nil, err
		}
		value, err := parseJSON(string(asJSON))
		if err != nil {
			return nil, err
		}
		documents = append(documents, ast.NewTerm(value))
	}
	if len(documents) == 1 {
		return documents[0].Value, nil
	}
	return ast.NewArray(documents...), nil
}
