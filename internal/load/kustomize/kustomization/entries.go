package kustomization

import (
	"path/filepath"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/workspace"
)

// Entry is the least part of a kustomization that can be left out: an item of one of its lists, or another field.
type Entry struct {
	// Field is the kustomization's key, in lower case.
	Field string
	Node  *tree.Node
	// List holds the Node, if that is an item.
	List *tree.Node
}

// Generates reports whether the entry makes a ConfigMap or a Secret.
func (e Entry) Generates() bool {
	return e.Field == "configmapgenerator" || e.Field == "secretgenerator"
}

// ChangesObjects reports whether the entry may change objects, and does not only add some.
func (e Entry) ChangesObjects() bool {
	switch e.Field {
	case "resources", "bases", "generators", "helmcharts", "helmchartinflationgenerator", "validators":
		return false
	}
	return !e.Generates() || e.Node.Get("behavior").IsSet()
}

// Entries are those of one kustomization.
type Entries struct {
	All    []Entry
	holder map[*tree.Node]int
}

// EntriesOf lists the entries of a kustomization.
func EntriesOf(root *tree.Node) Entries {
	entries := Entries{holder: map[*tree.Node]int{}}
	add := func(field string, node, list *tree.Node) {
		for inner := range node.Descendants() {
			entries.holder[inner] = len(entries.All)
		}
		entries.All = append(entries.All, Entry{strings.ToLower(field), node, list})
	}
	for i := range root.Entries() {
		field := &root.Children[i]
		for j := range field.Items() {
			add(field.Key, &field.Children[j], field)
		}
		if field.Kind != tree.List {
			add(field.Key, field, nil)
		}
	}
	return entries
}

// Holding returns the entry in which a value of the kustomization stands. A whole list is taken for an entry.
func (e Entries) Holding(node *tree.Node) Entry {
	if at, found := e.holder[node]; found {
		return e.All[at]
	}
	return Entry{Field: strings.ToLower(node.Key), Node: node}
}

// ChartPath returns where Kustomize looks for the chart of an entry of helmCharts, and else unpacks it.
func ChartPath(root, entry *tree.Node) string {
	home, name := root.Get("helmGlobals", "chartHome").Str(), entry.Get("name").Str()
	if home == "" {
		home = "charts"
	}
	if entry.Get("repo").IsSet() && entry.Get("version").IsSet() {
		home = filepath.Join(home, name+"-"+entry.Get("version").Text)
	}
	return filepath.Join(home, name)
}

// ChartOf returns the real folder of the chart that an entry of helmCharts names, or "" if it is not in the workspace.
func ChartOf(files *workspace.Workspace, dir string, root, entry *tree.Node) string {
	path, err := Resolve(files, dir, ChartPath(root, entry))
	if err != nil || entry.Get("name").Str() == "" || !files.IsFile(filepath.Join(path, "Chart.yaml")) {
		return ""
	}
	return path
}
