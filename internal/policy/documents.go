package policy

import (
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// document is what one name of a package stands for: all the Rego rules of that name, as they were written.
type document struct {
	name        string
	path        ast.Ref
	pkg         *regoPackage
	definitions []*ast.Rule
}

// regoPackage is a package, which may be spread over several files.
type regoPackage struct {
	path        ast.Ref
	annotations []*ast.Annotations
	documents   []*document
}

// documentsOf groups the modules' rules by package and name.
func documentsOf(modules map[string]*ast.Module) []*regoPackage {
	var packages []*regoPackage
	packagesByPath := map[string]*regoPackage{}
	documentsByPath := map[string]*document{}
	for module := range inOrder(modules) {
		pkg := packagesByPath[module.Package.Path.String()]
		if pkg == nil {
			pkg = &regoPackage{path: module.Package.Path}
			packagesByPath[pkg.path.String()] = pkg
			packages = append(packages, pkg)
		}
		pkg.annotations = append(pkg.annotations, module.Annotations...)
		for _, rule := range module.Rules {
			path := pathOf(rule)
			doc := documentsByPath[path.String()]
			if doc == nil {
				doc = &document{name: nameOf(rule), path: path, pkg: pkg}
				documentsByPath[path.String()] = doc
				pkg.documents = append(pkg.documents, doc)
			}
			doc.definitions = append(doc.definitions, rule)
		}
	}
	return packages
}

func nameOf(rule *ast.Rule) string {
	return rule.Head.Ref()[0].String()
}

func pathOf(rule *ast.Rule) ast.Ref {
	return rule.Module.Package.Path.Append(ast.StringTerm(nameOf(rule)))
}

func (d *document) location() *ast.Location {
	return d.definitions[0].Location
}

func (d *document) isFunction() bool {
	return len(d.definitions[0].Head.Args) > 0
}

func (p *regoPackage) document(name string) *document {
	for _, doc := range p.documents {
		if doc.name == name {
			return doc
		}
	}
	return nil
}

// namespace is the package's name with dots alone, since brackets in an ID would read as a glob.
func (p *regoPackage) namespace() string {
	var parts []string
	for _, part := range p.path[1:] {
		parts = append(parts, strings.Trim(part.String(), `"`))
	}
	return strings.Join(parts, ".")
}

// usage holds, for the path of a document, the paths of those that it reads directly.
type usage struct {
	reads map[string][]string
	// read has the documents that something other than a test reads.
	read map[string]bool
}

func usageOf(compiler *ast.Compiler) usage {
	u := usage{reads: map[string][]string{}, read: map[string]bool{}}
	for _, module := range compiler.Modules {
		ast.WalkRules(module, func(rule *ast.Rule) bool {
			if strings.HasPrefix(nameOf(rule), "test_") {
				return false
			}
			reader := pathOf(rule).String()
			for dependency := range compiler.Graph.Dependencies(rule) {
				path := pathOf(dependency.(*ast.Rule)).String()
				u.reads[reader] = append(u.reads[reader], path)
				u.read[path] = true
			}
			return false
		})
	}
	return u
}

func (u usage) isRead(doc *document) bool {
	return u.read[doc.path.String()]
}

// reachedFrom returns the paths of all that the document reads, also through others.
func (u usage) reachedFrom(path ast.Ref) map[string]bool {
	reached := map[string]bool{}
	var visit func(string)
	visit = func(reader string) {
		for _, next := range u.reads[reader] {
			if !reached[next] {
				reached[next] = true
				visit(next)
			}
		}
	}
	visit(path.String())
	return reached
}
