package kustomize

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/load/render"
)

// take notes the objects, patches or configurations in a file or an inline text.
func (p *plan) take(v visit, step kustomization.Step, parsed *file, from source) bool {
	action := step.Action
	if action == kustomization.Resource && v.folder.pluginsOf != nil {
		v.folder, action = v.folder.pluginsOf, kustomization.PluginFile
	}
	if parsed.broken && (action != kustomization.Resource || len(parsed.docs) == 0) {
		return false
	}
	if parsed.broken {
		p.gaps = append(p.gaps, gap{})
	}
	isPlugin := action == kustomization.PluginFile || action == kustomization.InlinePlugin
	parsed.steers = parsed.steers || isPlugin
	taken, left := true, 0
	for _, doc := range parsed.docs {
		if from.text == nil {
			from.doc = doc
		}
		isKnown := func(sealed source) bool { return sealed.doc == from.doc }
		if read.IsSealed(doc.Root) && action == kustomization.Resource && !slices.ContainsFunc(p.encrypted, isKnown) {
			p.encrypted = append(p.encrypted, from)
		}
		if read.IsSealed(doc.Root) {
			continue
		}
		if isPlugin || action == kustomization.Support {
			p.instructions = append(p.instructions, doc.Root)
		}
		for _, node := range kustomization.Objects(doc.Root) {
			p.noteEmptyKey(from, node)
			w := &write{source: from, action: action, node: node, entry: v.entry}
			switch {
			case isPlugin:
				taken = p.takePlugin(visit{v.folder, from, v.entry}, node) && taken
			case action == kustomization.Resource:
				p.note(v.folder, w)
			case action != kustomization.Support && p.takePatch(v, step.Target, w):
				left++
			}
		}
	}
	isPatch := action == kustomization.PatchFile || action == kustomization.InlinePatch
	if isPatch && left == 0 && len(parsed.docs) > 0 && p.omitted[render.First(parsed.docs).Root] {
		// Kustomize refuses a file without patches, and no object misses this one.
		p.dropped[v.entry] = true
	}
	return taken
}

func (p *plan) noteEmptyKey(from source, object *tree.Node) {
	for _, key := range []string{"data", "binaryData"} {
		if empty := object.Get(key, ""); empty != nil {
			p.emptyKey = new(from.origin(empty))
		}
	}
}

func (p *plan) takePlugin(v visit, config *tree.Node) bool {
	if annotations := config.Get("metadata", "annotations"); annotations.Is(tree.Map) {
		p.pluginAnnotations[annotations] = true
	}
	for _, step := range kustomization.PluginSteps(config) {
		if !p.follow(v, step) {
			return false
		}
	}
	return true
}

// takePatch reports whether Kustomize is given the patch. It would fail on one whose object was left out.
func (p *plan) takePatch(v visit, target *tree.Node, w *write) bool {
	w.action = kustomization.PatchFile
	if w.node.Kind == tree.List && w.isMistakenForJSON() {
		const message = "the patch starts with [ and is not JSON, so Kustomize cannot read it"
		p.refuse(w.origin(w.node).Failure(message, "quote its keys and strings, or write the list with dashes"))
		p.omitted[w.node] = true
		p.gaps = append(p.gaps, p.changeGap(v.folder))
		return false
	}
	if target != nil {
		w.target = &patchTarget{v.from.origin(target), target}
	} else if len(p.gaps) > v.folder.firstGap && w.node.Kind == tree.Map && !p.hasObjectFor(v.folder, w.node) {
		p.omitted[w.node] = true
	}
	if p.omitted[w.node] {
		p.passOver(w.origin(w.node), causeMissingObject)
		if p.hasObjectFor(v.folder, w.node) {
			p.gaps = append(p.gaps, p.changeGap(v.folder))
		}
		return false
	}
	p.usesSchema = p.usesSchema || w.node.Kind == tree.Map
	p.note(v.folder, w)
	return true
}

// isMistakenForJSON tells of a patch that Kustomize would refuse as it is written, and takes as it is given here.
func (w *write) isMistakenForJSON() bool {
	text := w.doc.Text
	if w.text != nil {
		text = []byte(strings.TrimSpace(w.text.Text))
	}
	return bytes.HasPrefix(text, []byte("[")) && !json.Valid(text)
}
