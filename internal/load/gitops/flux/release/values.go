package release

import (
	"errors"
	"fmt"
	"slices"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/load/helm"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
)

// unknownValue stands for one that only the cluster has.
const unknownValue = "${UNKNOWN_VALUE}"

// values are those of a release, in the order in which they apply.
type values struct {
	layers           []helm.InlineValues
	unknown, secrets []string
	files            []string
	// unfinished says that there are more, which may have any key.
	unfinished bool
	problems   []render.Problem
}

// readValues follows Flux: whole texts come first, then the release's own values, and then the single values.
func (s source) readValues(files *workspace.Workspace) *values {
	v := &values{unknown: slices.Clone(s.object.Unknown), secrets: slices.Clone(s.object.Secrets)}
	for _, r := range s.references {
		v.unknown, v.secrets = append(v.unknown, r.holder.Unknown...), append(v.secrets, r.holder.Secrets...)
		if r.field != nil {
			v.files = append(v.files, r.holder.Locate(r.field).File)
		}
		if r.entry.Get("targetPath").Str() == "" {
			v.addText(r, files)
		}
	}
	own := tree.Keys("spec", "values")
	if root := s.object.Root.At(own); root.Is(tree.Map) {
		v.layers = append(v.layers, helm.InlineValues{Root: v.decrypted(root), Locate: func(path tree.Path) render.Origin {
			return s.object.Locate(slices.Concat(own, path))
		}})
	} else if root.IsSet() {
		v.addUnknownText()
	}
	for _, r := range s.references {
		if r.entry.Get("targetPath").Str() != "" {
			v.addSingle(r, s.object.Locate(r.path.Child("targetPath")))
		}
	}
	if s.object.Unfinished {
		v.addUnknownText()
	}
	return v
}

func (v *values) addUnknownText() {
	v.unfinished = true
	for i := range v.layers {
		v.layers[i].MayBeOverridden = true
	}
}

// isLeftOut reports whether Flux goes on without it for sure.
func (r reference) isLeftOut() bool {
	return r.field == nil && r.entry.Get("optional").True() && !r.mayHaveOtherKeys()
}

func (v *values) addText(r reference, files *workspace.Workspace) {
	text, isKnown := r.text()
	if !isKnown {
		if !r.isLeftOut() {
			v.addUnknownText()
		}
		return
	}
	where := r.findText(files)
	if where.file != "" {
		v.files = append(v.files, where.file)
	}
	docs, err := tree.ParseAll([]byte(text))
	root := render.First(docs).Root
	switch {
	case err != nil || root.IsSet() && !root.Is(tree.Map):
		v.addUnknownText()
		v.problems = append(v.problems, r.unreadable(where, text, err))
	case root.IsSet():
		if r.isSecret() {
			v.addSecrets(root)
		}
		v.layers = append(v.layers, helm.InlineValues{Root: v.decrypted(root), Locate: where.locate})
	}
	if r.holder.Unfinished {
		v.addUnknownText()
	}
}

// unreadable does not say what the parser has said, which may quote a secret.
func (r reference) unreadable(where valuesText, text string, err error) render.Problem {
	at := where.at
	if syntax, ok := errors.AsType[*tree.Error](err); ok && where.block != nil {
		at.Pos = tree.Position{Line: where.block.Pos.Line + syntax.Pos.Line, Column: 1}
	} else if ok && where.file != "" {
		at = render.Origin{File: where.file, Pos: syntax.Pos}
	}
	message := fmt.Sprintf("the key %q of %s is not a YAML map, so Flux cannot read it as values", r.key, r.id)
	problem := at.Failure(message, "mend the text, or give the entry of valuesFrom a targetPath")
	problem.Offline = r.holder.Unfinished || unknown.InText(text, r.holder.Unknown...)
	return problem
}

func (v *values) addSecrets(root *tree.Node) {
	for node := range root.Descendants() {
		if node.Str() != "" && !read.IsCiphertext(node) {
			v.secrets = append(v.secrets, node.Text)
		}
	}
}

// decrypted returns the values with a marker for each that SOPS has encrypted.
func (v *values) decrypted(root *tree.Node) *tree.Node {
	if read.IsEncrypted(root) {
		root = root.Without("sops")
	}
	plain := *root
	if read.IsCiphertext(root) {
		plain.Text = v.marker()
	}
	plain.Children = slices.Clone(root.Children)
	for i := range plain.Children {
		plain.Children[i] = *v.decrypted(&root.Children[i])
	}
	return &plain
}

func (v *values) marker() string {
	if !slices.Contains(v.unknown, unknownValue) {
		v.unknown = append(v.unknown, unknownValue)
	}
	return unknownValue
}

// addSingle lays one value over the others.
func (v *values) addSingle(r reference, at render.Origin) {
	target, isValid := parseTargetPath(r.entry.Get("targetPath").Str())
	if r.isLeftOut() {
		return
	} else if !isValid {
		v.addUnknownText()
		return
	}
	var value *tree.Node
	if text, isKnown := r.text(); isKnown {
		value = parseSingle(text, r.entry.Get("literal").True())
	}
	if value == nil {
		value = &tree.Node{Kind: tree.String, Text: v.marker()}
	} else if at = r.holder.Locate(r.field); r.isSecret() {
		v.addSecrets(value)
	}
	// Helm replaces a list as a whole, so the new layer needs the other items too.
	var below helm.InlineValues
	root := new(tree.Node).With(target, value)
	if first := slices.IndexFunc(target, func(step tree.Step) bool { return step.Index >= 0 }); first >= 0 {
		for _, layer := range v.layers {
			if list := layer.Root.At(target[:first]); list != nil {
				below, root = layer, new(tree.Node).With(target[:first], list.With(target[first:], value))
			}
		}
	}
	v.layers = append(v.layers, helm.InlineValues{Root: root, Locate: func(path tree.Path) render.Origin {
		if below.Locate != nil && !slices.Equal(path[:min(len(path), len(target))], target) {
			return below.Locate(path)
		}
		return at
	}})
}
