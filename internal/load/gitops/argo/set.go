package argo

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
)

// mostApplications bounds what one set, and each of its generators, yields.
const mostApplications = 5000

// applicationSet is the [render.Source] of an ApplicationSet, whose objects are Applications.
type applicationSet struct {
	subject
}

// generation is a set that is being rendered.
type generation struct {
	*rendering
	templates *templates
}

// Describe implements [render.Source].
func (s applicationSet) Describe() render.Description {
	return render.Description{
		Owner: s.String(), Folder: s.Locate(nil).File, Namespace: s.Namespace, Lifecycle: lifecycleOfSet(s.Root),
	}
}

// Render implements [render.Source].
func (s applicationSet) Render(_ context.Context, target render.Target) render.Unit {
	g := generation{rendering: s.start(target)}
	spec := g.root.Get("spec")
	g.templates = newTemplates(spec.Get("goTemplate").True(), spec.Get("goTemplateOptions").Texts())
	isTaken := map[string]bool{}
	for _, generator := range spec.Get("generators").Items() {
		template := merged(spec.Get("template"), withoutZeros(kindOf(&generator).Get("template")))
		all, _ := g.generate(&generator, nil)
		for _, parameters := range all {
			app := g.application(template, parameters)
			if app == nil || g.isTooMany(spec.Get("generators"), len(g.unit.Objects)+1) {
				break
			}
			name := app.Get("metadata", "name")
			if isTaken[name.Str()] {
				message := fmt.Sprintf("the set generates several Applications with the name %q", name.Str())
				g.fail(name, message, "put a parameter that tells them apart into the name")
				break
			}
			isTaken[name.Str()] = name.Str() != ""
			if object, err := g.object(app); err != nil {
				g.leaveOut(app, "a generated Application is past a limit", "")
			} else {
				g.unit.Objects = append(g.unit.Objects, object)
			}
		}
	}
	return g.finish()
}

func (g generation) isTooMany(at *tree.Node, count int) bool {
	if count > mostApplications {
		g.leaveOut(at, fmt.Sprintf("the set generates more than the limit of %d Applications", mostApplications), "split it")
	}
	return count > mostApplications
}

// application returns nil for what it has reported.
func (g generation) application(template, parameters *tree.Node) *tree.Node {
	if !template.Is(tree.Map) {
		g.leaveOut(g.root.Get("spec"), "the set has no template", "add spec.template")
		return nil
	}
	filled := g.fill(template, parameters)
	if filled == nil {
		return nil
	}
	if written := g.root.Get("spec", "templatePatch"); written.Str() != "" {
		if filled = g.patched(filled, written, parameters); filled == nil {
			return nil
		}
	}
	metadata := cmp.Or(filled.Get("metadata"), filled)
	entries := slices.Clone(filled.Get("metadata").Entries())
	entries = slices.DeleteFunc(entries, func(entry tree.Node) bool { return entry.Key == "namespace" })
	if g.Namespace != "" {
		entries = append(entries, textAt(metadata, "namespace", g.Namespace))
	}
	app := mapAt(template, "", textAt(template, "apiVersion", group+"/v1alpha1"),
		textAt(template, "kind", applicationKind), mapAt(metadata, "metadata", entries...))
	if spec := filled.Get("spec"); spec != nil {
		app.Children = append(app.Children, *spec)
	}
	return &app
}

// patched applies the templatePatch, which cannot change the project.
func (g generation) patched(app, written, parameters *tree.Node) *tree.Node {
	text := g.fill(written, parameters)
	if text == nil {
		return nil
	}
	patch, err := g.parse(text)
	if err != nil || patch.IsSet() && !patch.Is(tree.Map) {
		if !g.restsOnUnknown(text) {
			g.fail(written, "the templatePatch does not give a map in YAML", "correct it")
		}
		return nil
	}
	if !patch.IsSet() {
		return app
	}
	if spec := patch.Get("spec"); spec.Is(tree.Map) {
		*spec = *spec.Without("project")
	}
	return merged(app, patch)
}

// fill returns a value with the parameters in its keys and strings, or nil for what it has reported.
func (g generation) fill(template, parameters *tree.Node) *tree.Node {
	data := g.templates.dataOf(parameters)
	var fillNode func(node tree.Node) (tree.Node, bool)
	fillNode = func(node tree.Node) (_ tree.Node, ok bool) {
		written := node.Text
		for _, text := range []*string{&node.Key, &node.Text} {
			var problem *templateProblem
			if *text, problem = g.templates.execute(*text, data); problem != nil {
				g.reportTemplate(&node, problem)
				return node, false
			}
		}
		if given := g.templates.soleParameter(written, parameters); given != nil && given.Pos.Line > 0 {
			node.Pos = given.Pos
		}
		node.Children = slices.Clone(node.Children)
		for i := range node.Children {
			if node.Children[i], ok = fillNode(node.Children[i]); !ok {
				return node, false
			}
		}
		return node, true
	}
	if filled, ok := fillNode(*template); ok {
		return &filled
	}
	return nil
}

func (g generation) reportTemplate(at *tree.Node, problem *templateProblem) {
	if problem.isFault && !slices.ContainsFunc(g.root.Texts(), g.isUnknown) {
		g.fail(at, problem.message, "correct the template")
	} else {
		g.leaveOut(at, problem.message, "run `argocd appset generate`, and pipe the result to `trellis check -`")
	}
}
