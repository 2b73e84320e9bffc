package render

import (
	"maps"
	"slices"
	"sync"

	"sigs.k8s.io/kustomize/api/resource"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/redact"
)

// Overlay builds the kustomization in a folder as `kustomize build` would, but with no download and no command.
// While it runs os.Stderr is nil, so write to a copy taken beforehand.
func Overlay(dir string) Unit {
	p := newPlan(dir)
	unit := Unit{Name: dir}
	if !p.blocked {
		unit.Objects = p.render()
	}
	unit.Findings, unit.Files = p.findings, slices.Sorted(maps.Values(p.names))
	return unit
}

func (p *plan) render() []Object {
	resources, err := p.build()
	if err != nil {
		p.report(p.explain(err))
		return nil
	}
	objects := make([]Object, 0, len(resources)+len(p.encrypted))
	for _, built := range resources {
		if object, ok := p.object(built); ok {
			objects = append(objects, object)
		}
	}
	for _, sealed := range p.encrypted {
		objects = append(objects, Object{sealed.doc, func(path tree.Path) Origin {
			node, _ := sealed.doc.Root.Nearest(path)
			return sealed.origin(node)
		}})
	}
	return objects
}

func (p *plan) object(built *resource.Resource) (Object, bool) {
	marks := takeMarks(built)
	text, err := built.MarshalJSON()
	doc := &tree.Document{Text: text, Line: 1}
	if err == nil {
		err = doc.Parse()
	}
	history := sync.OnceValue(func() []*write { return p.history(marks) })
	object := Object{doc, func(path tree.Path) Origin {
		if origin, found := locate(history(), doc.Root, path); found {
			return origin
		}
		return p.visited[0].start
	}}
	if err != nil {
		p.report(object.Locate(nil).failure("kustomize cannot write the object: "+redact.ToolError(err.Error(), p.secrets()),
			"quote the keys that are numbers or booleans"))
	}
	return object, err == nil
}
