package kustomize

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"

	"github.com/trellis/trellis/internal/load/render"

	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
)

// failure is an error of Kustomize's, traced to its cause.
type failure struct {
	problem render.Problem
	folder  *folder
	at      render.Origin
	// culprit is the entry or the patch that the error names, or nil.
	culprit *tree.Node
	// isMalformed says that the kustomization itself is, whatever was left out.
	isMalformed bool
}

// explain turns Kustomize's error, which nests the whole way to its cause, into a finding at that cause.
func (p *plan) explain(err error) failure {
	// Objects that collide are the fault of the folder that includes both.
	message, merged, collides := strings.Cut(err.Error(), "recursed merging from path '")
	inner := p.visited[0]
	whole, innermost := message, 0
	for _, f := range p.visited {
		wrapper := "path '" + f.path + "': "
		if at := strings.LastIndex(whole, wrapper); at > innermost {
			message, inner, innermost = whole[at+len(wrapper):], f, at
		}
	}
	var included string
	if collides {
		included, message, _ = strings.Cut(merged, "': ")
	}
	message = strings.TrimPrefix(message, "accumulating resources: ")
	message = strings.TrimPrefix(message, "accumulation err='")
	message, _, _ = strings.Cut(message, "': must build at directory")
	if entry, _, _ := strings.Cut(message, "': "); strings.Contains(message, "expected kind != 'Component'") {
		message = entry + "': it is a Component, so list it under components"
	}
	// A component's error comes quoted.
	message = strings.NewReplacer(`\"`, `"`, `\n`, "\n").Replace(message)
	help := "run kustomize build " + p.visited[0].name + " to see its whole message"
	if p.request != nil {
		help = "correct what the message names"
	}
	at, culprit := p.blame(inner, message)
	// The store may lie inside the folder, so its paths go first.
	message = strings.ReplaceAll(p.hideCopies(message), inner.path, filepath.Clean(inner.name))
	if p.request != nil && p.request.Original != nil {
		message = strings.ReplaceAll(message, p.request.Root, ".")
	}
	for _, f := range p.visited {
		if f.parent == inner && f.path == included {
			at, culprit = inner.source.origin(f.entry), f.entry
		}
	}
	return failure{
		problem: at.Failure("kustomize fails: ", help).Quoting(p.quote(message)), folder: inner, at: at, culprit: culprit,
		isMalformed: strings.Contains(message, "invalid Kustomization"),
	}
}

// blame finds the entry, patch or operation that a message names.
func (p *plan) blame(f *folder, message string) (render.Origin, *tree.Node) {
	root := f.source.doc.Root
	entries := kustomization.EntriesOf(root)
	if _, rest, found := strings.Cut(message, `unknown field "`); found {
		key, _, _ := strings.Cut(rest, `"`)
		for node := range root.Descendants() {
			if node.Key == key && node != root {
				return f.source.origin(node), entries.Holding(node).Node
			}
		}
	}
	for _, step := range kustomization.Steps(root) {
		if path := cmp.Or(p.linkNames[step.Node], step.Path()); path != "" && !p.omitted[entries.Holding(step.Node).Node] &&
			(strings.Contains(message, "'"+path+"'") || strings.Contains(message, `"`+path+`"`)) {
			return f.source.origin(step.Node), entries.Holding(step.Node).Node
		}
	}
	for _, w := range p.writes[f.firstWrite:] {
		if w.action != kustomization.PatchFile {
			continue
		}
		if name := w.node.Get("metadata", "name"); name != nil && strings.Contains(message, "no matches for") &&
			strings.Contains(message, w.node.Get("kind").Str()+".") && strings.Contains(message, "/"+name.Text+".") {
			return w.origin(name), w.node
		}
		for _, operation := range w.node.Items() {
			if pointer := operation.Get("path"); pointer != nil &&
				strings.Contains(strings.ReplaceAll(message, `"`, "")+":", " "+pointer.Text+":") {
				return w.origin(pointer), w.entry
			}
		}
	}
	return f.start, nil
}

// quote returns Kustomize's message with the values of the overlay's files that it must not show.
func (p *plan) quote(message string) render.Quote {
	quote := render.Quote{Text: message}
	all := slices.Concat(slices.Collect(maps.Values(p.files)), slices.Collect(maps.Values(p.inline)))
	for _, read := range slices.AppendSeq(all, maps.Values(p.inflated)) {
		if read == nil {
			continue
		}
		for _, doc := range read.docs {
			quote.Sources = append(quote.Sources, doc.Root)
			for node := range doc.Root.Descendants() {
				if node.Key == "data" || node.Key == "stringData" || node.Key == "literals" || node.Key == "value" {
					quote.Secrets = append(quote.Secrets, node.Texts()...)
				}
			}
		}
	}
	for path := range p.inputs {
		text, _ := p.workspace.ReadFile(path) // What cannot be read cannot have been quoted.
		quote.Secrets = append(quote.Secrets, string(text))
	}
	return quote
}
