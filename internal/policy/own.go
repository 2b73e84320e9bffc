package policy

import (
	"fmt"
	"strings"

	"github.com/trellis/trellis/internal/load/workspace"

	"github.com/open-policy-agent/opa/v1/ast"
)

// Options say which of the user's policies run, and on what.
type Options struct {
	// Policies and Data are files or folders.
	Policies, Data []string
	// Namespaces are names or globs of the packages whose conftest rules run. None means all but libraries.
	Namespaces []string
	// Combine gives conftest rules all objects of a scope at once.
	Combine bool
	// Folder is the absolute folder that the names of the checked files start from.
	Folder string
}

// Load compiles the user's policies. It fails for any that could not run.
func Load(files *workspace.Workspace, options Options) (*Interpreter, error) {
	sources := &Sources{Modules: map[string]*ast.Module{}}
	if err := sources.readOwn(files, options.Policies); err != nil {
		return nil, err
	}
	data, err := readData(files, options.Data)
	if err != nil {
		return nil, err
	}
	packages := documentsOf(sources.Modules)
	readsLists := mentionsLists(sources.Modules)
	if usesHelpers(sources.Modules) {
		if err := sources.readEmbedded("lib", "trellis"); err != nil {
			return nil, err
		}
	}
	compiler, err := compile(sources.Modules)
	if err != nil {
		return nil, err
	}
	entries, err := ownEntries(packages, options, usageOf(compiler))
	if err != nil {
		return nil, err
	}
	markObstacles(entries, compiler, data)
	if err := sources.setEntries(entries); err != nil {
		return nil, err
	}
	in := &Interpreter{entries: sources.Entries, compiler: compiler, data: data, options: options}
	in.readsLists = readsLists
	return in, in.compileQueries()
}

func ownEntries(packages []*regoPackage, options Options, used usage) ([]Entry, error) {
	paths := strings.Join(options.Policies, ", ")
	if len(packages) == 0 {
		return nil, fmt.Errorf("no rule in %s: there is no .rego file, or only tests", paths)
	}
	entries, err := trellisEntries(packages, used)
	if err != nil {
		return nil, err
	}
	patterns := options.Namespaces
	if len(patterns) == 0 {
		patterns = []string{AllNamespaces}
	}
	picked, err := pickedEntries(packages, patterns, used)
	if err != nil {
		return nil, err
	}
	entries = append(entries, picked...)
	if len(options.Namespaces) == 0 {
		entries = withoutLibraries(entries, used)
	} else {
		paths += " under the namespace " + oneOf(patterns)
	}
	if len(entries) == 0 {
		return nil, fmt.Errorf("no rule in %s: define `findings` in a package with METADATA, "+
			"or `deny`, `violation` or `warn`", paths)
	}
	return entries, nil
}

func usesHelpers(modules map[string]*ast.Module) (used bool) {
	for _, module := range modules {
		ast.WalkRefs(module, func(ref ast.Ref) bool {
			used = used || ref.HasPrefix(helpersRef)
			return used
		})
	}
	return used
}
