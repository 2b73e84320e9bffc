package policy

import (
	"fmt"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// refused are the built-ins that reach the network, files or the environment; a JSON Schema can through `$ref`.
// The last two are conftest's.
var refused = []string{
	"http.send", "net.lookup_ip_addr", "opa.runtime", "json.match_schema", "json.verify_schema",
	"parse_config_file", "parse_combined_config_files",
}

// compile drops calls of print, whose output could hold a secret.
func compile(modules map[string]*ast.Module) (*ast.Compiler, error) {
	capabilities := ast.CapabilitiesForThisVersion()
	capabilities.AllowNet = []string{}
	isRefused := func(builtin *ast.Builtin) bool { return slices.Contains(refused, builtin.Name) }
	capabilities.Builtins = append(slices.DeleteFunc(slices.Clone(capabilities.Builtins), isRefused), parseConfig.Decl)
	compiler := ast.NewCompiler().WithCapabilities(capabilities)
	compiler.Compile(modules)
	if !compiler.Failed() {
		return compiler, nil
	}
	if err := explainRefusal(compiler.Modules); err != nil {
		return nil, err
	}
	return nil, compiler.Errors
}

// explainRefusal gives the reason where the compiler would only call a function undefined.
func explainRefusal(modules map[string]*ast.Module) (err error) {
	for module := range inOrder(modules) {
		ast.WalkTerms(module, func(term *ast.Term) bool {
			if ref, isRef := term.Value.(ast.Ref); isRef && err == nil && slices.Contains(refused, ref.String()) {
				err = fmt.Errorf("%s: %s is refused, since it can reach the network, files or the environment",
					term.Location, ref)
			}
			return err != nil
		})
	}
	return err
}
