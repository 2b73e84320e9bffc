package release

import (
	"cmp"
	"encoding/base64"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
)

// reference is an entry of valuesFrom, with what the cluster has for it.
type reference struct {
	entry *tree.Node
	// path leads to the entry in the release.
	path tree.Path
	id   gitops.ID
	key  string
	// holder is the ConfigMap or the Secret, if it was found, and field the place of the key in it.
	holder gitops.Object
	field  tree.Path
}

func referencesOf(release gitops.Object, cluster gitops.Cluster) []reference {
	var all []reference
	list := tree.Keys("spec", "valuesFrom")
	for i, entry := range release.Root.At(list).Items() {
		r := reference{entry: &entry, path: list.Item(i), key: cmp.Or(entry.Get("valuesKey").Str(), "values.yaml")}
		r.id = gitops.ID{Kind: entry.Get("kind").Str(), Namespace: release.Namespace, Name: entry.Get("name").Str()}
		if r.id.Kind == "ConfigMap" || r.isSecret() {
			r.holder, _ = cluster.Find(r.id)
		}
		for _, field := range r.dataFields() {
			if r.holder.Root.Get(field, r.key) != nil {
				r.field = tree.Keys(field, r.key)
			}
		}
		all = append(all, r)
	}
	return all
}

func (r reference) isSecret() bool {
	return r.id.Kind == "Secret"
}

// dataFields are those that Flux reads. The last wins.
func (r reference) dataFields() []string {
	if r.isSecret() {
		return []string{"data", "stringData"}
	}
	return []string{"data"}
}

// mayHaveOtherKeys reports whether the cluster's copy of the holder may have more than this one.
func (r reference) mayHaveOtherKeys() bool {
	return r.holder.Root == nil || r.holder.Unfinished || r.isSecret() && len(r.keys()) == 0
}

func (r reference) keys() (keys []string) {
	for _, field := range r.dataFields() {
		for _, entry := range r.holder.Root.Get(field).Entries() {
			keys = append(keys, entry.Key)
		}
	}
	return keys
}

// text returns what the key holds, if that is known.
func (r reference) text() (text string, isKnown bool) {
	if r.field == nil {
		return "", false
	}
	node := r.holder.Root.At(r.field)
	text = node.Text
	if r.isSecret() && r.field[0].Key == "data" {
		decoded, err := base64.StdEncoding.DecodeString(text)
		if err != nil {
			return "", false
		}
		text = string(decoded)
	}
	return text, !read.IsCiphertext(node) && !slices.Contains(r.holder.Unknown, strings.TrimSpace(text))
}

// valuesText is where the YAML in a reference's key was written.
type valuesText struct {
	// at is the key, or the start of the file that a generator has read.
	at render.Origin
	// written is nil unless the text stands in the user's file line by line. Its positions are those of the text.
	written *tree.Node
	// block is set if that is a literal block, and file if it is a file of its own.
	block *tree.Node
	file  string
}

func (r reference) findText(files *workspace.Workspace) valuesText {
	text := valuesText{at: r.holder.Locate(r.field)}
	if text.at.Document == nil || text.at.Remote != "" {
		return text
	}
	for node := range text.at.Document.Root.Descendants() {
		if node.KeyPos != text.at.Pos || !node.Is(tree.String) {
			continue
		}
		if node.Key == r.key && node.Style == tree.Literal {
			docs, _ := tree.ParseAll([]byte(node.Text)) // A variable may keep it from parsing as it is written.
			text.written, text.block = render.First(docs).Root, node
		} else if path := text.at.Document.Root.PathTo(node); len(path) > 1 && path[len(path)-2].Key == "files" {
			name := filepath.Join(filepath.Dir(text.at.File), node.Text[strings.Index(node.Text, "=")+1:])
			text.file = name
			if docs, err := render.Parse(files, name); err == nil {
				text.at, text.written = render.StartOf(name), render.First(docs).Root
				// An excerpt of that file would not know that it is a Secret's.
				if !r.isSecret() {
					text.at.Document = render.First(docs)
				}
			}
		}
	}
	return text
}

func (v valuesText) locate(path tree.Path) render.Origin {
	if v.written == nil {
		return v.at
	}
	node, _ := v.written.Nearest(path)
	at := v.at
	at.Pos = node.KeyPos
	if v.block != nil {
		at.Pos.Line += v.block.Pos.Line
		lines := tree.LinesOf(string(at.Document.Text), at.Document.Line)
		if pos, found := lines.InBlock(v.block.Pos.Line, tree.LinesOf(v.block.Text, 1), node.KeyPos); found {
			at.Pos = pos
		}
	}
	return at
}
