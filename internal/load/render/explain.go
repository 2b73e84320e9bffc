package render

import (
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render/kustomization"
	"github.com/trellis/trellis/internal/output/redact"
)

// explain turns Kustomize's error, which nests the whole way to its cause, into a finding at that cause.
func (p *plan) explain(err error) finding.Finding {
	message, inner := err.Error(), p.visited[0]
	whole, innermost := message, 0
	for _, f := range p.visited {
		wrapper := "path '" + f.path + "': "
		if at := strings.LastIndex(whole, wrapper); at > innermost {
			message, inner, innermost = whole[at+len(wrapper):], f, at
		}
	}
	if strings.Contains(message, errOffline.Error()) {
		return inner.start.failure(errOffline.Error(), helpRenderFirst)
	}
	message = strings.TrimPrefix(message, "accumulating resources: ")
	message = strings.TrimPrefix(message, "accumulation err='")
	message, _, _ = strings.Cut(message, "': must build at directory")
	// A component's error comes quoted.
	message = strings.NewReplacer(`\"`, `"`, `\n`, "\n", inner.path, filepath.Clean(inner.name)).Replace(message)
	return p.blame(inner, message).failure("kustomize fails: "+redact.ToolError(message, p.secrets()),
		"run kustomize build "+p.visited[0].name+" to see its whole message")
}

// blame finds the entry, patch or operation that a message names.
func (p *plan) blame(f *folder, message string) Origin {
	root := f.source.doc.Root
	if _, rest, found := strings.Cut(message, `unknown field "`); found {
		key, _, _ := strings.Cut(rest, `"`)
		for node := range descendants(root) {
			if node.Key == key {
				return f.source.origin(node)
			}
		}
	}
	for _, step := range kustomization.Steps(root) {
		if path := step.Path(); path != "" && (strings.Contains(message, "'"+path+"'") || strings.Contains(message, `"`+path+`"`)) {
			return f.source.origin(step.Node)
		}
	}
	for _, w := range p.writes[f.firstWrite:] {
		if w.action != kustomization.PatchFile {
			continue
		}
		if name := w.node.Get("metadata", "name"); name != nil && strings.Contains(message, "no matches for") &&
			strings.Contains(message, w.node.Get("kind").Str()+".") && strings.Contains(message, "/"+name.Text+".") {
			return w.origin(name)
		}
		for _, operation := range w.node.Items() {
			if pointer := operation.Get("path"); pointer != nil && strings.Contains(strings.ReplaceAll(message, `"`, "")+":", " "+pointer.Text+":") {
				return w.origin(pointer)
			}
		}
	}
	return f.start
}

// secrets lists the values in the overlay's sources that no message may quote.
func (p *plan) secrets() []string {
	var secrets []string
	var roots []*tree.Node
	for _, read := range slices.Concat(slices.Collect(maps.Values(p.files)), slices.Collect(maps.Values(p.inline))) {
		for _, doc := range read.docs {
			roots = append(roots, doc.Root)
			for node := range descendants(doc.Root) {
				if node.Key == "data" || node.Key == "stringData" || node.Key == "literals" || node.Key == "value" {
					secrets = append(secrets, scalars(node)...)
				}
			}
		}
	}
	for path := range p.inputs {
		text, _ := os.ReadFile(path)
		secrets = append(secrets, string(text))
	}
	return append(secrets, redact.Private(roots...)...)
}

// descendants yields a node and all that it holds.
func descendants(node *tree.Node) iter.Seq[*tree.Node] {
	return func(yield func(*tree.Node) bool) {
		for pending := []*tree.Node{node}; node != nil && len(pending) > 0; pending = pending[1:] {
			if !yield(pending[0]) {
				return
			}
			for i := range pending[0].Children {
				pending = append(pending, &pending[0].Children[i])
			}
		}
	}
}

func scalars(node *tree.Node) []string {
	var texts []string
	for inner := range descendants(node) {
		if inner.Kind != tree.Bool && inner.Text != "" {
			texts = append(texts, inner.Text)
		}
	}
	return texts
}
