package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// site is a value in a manifest.
type site struct {
	base sample
	path tree.Path
	node *tree.Node
}

// role is what makes values interchangeable: their key and their parent's, with list indices left out.
func (s site) role(depth int) string {
	role := ""
	for _, step := range slices.Backward(s.path) {
		if step.Index >= 0 {
			role = "[]" + role
		} else if depth > 0 {
			depth--
			role = "." + step.Key + role
		}
	}
	return role
}

// change puts other values, or none, in the place of one.
type change struct {
	site
	what        string
	replacement []tree.Node
}

func (c change) String() string {
	return fmt.Sprintf("%s %s: %s %.120s", c.base.file, c.base, c.path, c.what)
}

func (c change) apply() *tree.Node {
	return replaced(c.base.root, c.path, c.replacement)
}

// replaced copies only the nodes on the path.
func replaced(node *tree.Node, path tree.Path, replacement []tree.Node) *tree.Node {
	at := path[0].Index
	if at < 0 {
		at = slices.IndexFunc(node.Children, func(entry tree.Node) bool { return entry.Key == path[0].Key })
	}
	if len(path) > 1 {
		replacement = []tree.Node{*replaced(&node.Children[at], path[1:], replacement)}
	}
	changed := *node
	changed.Children = slices.Concat(node.Children[:at], replacement, node.Children[at+1:])
	return &changed
}

type mutator struct {
	random *rand.Rand
	sites  []site
	// peers holds the values seen in each role.
	peers map[string][]*tree.Node
}

func newMutator(bases []sample, seed uint64) *mutator {
	m := &mutator{random: rand.New(rand.NewPCG(seed, 0)), peers: map[string][]*tree.Node{}}
	for _, base := range bases {
		m.collect(site{base: base, node: base.root})
	}
	return m
}

func (m *mutator) collect(parent site) {
	for i := range parent.node.Children {
		s := site{parent.base, parent.path.Item(i), &parent.node.Children[i]}
		if parent.node.Kind == tree.Map {
			s.path = parent.path.Child(s.node.Key)
		}
		// An object without these is none of Kubernetes', and the checker skips it.
		if len(s.path) == 1 && (s.node.Key == "apiVersion" || s.node.Key == "kind") {
			continue
		}
		m.sites = append(m.sites, s)
		for depth := 1; depth <= 2; depth++ {
			m.peers[s.role(depth)] = append(m.peers[s.role(depth)], s.node)
		}
		// A few big schemas would outnumber everything else.
		if s.node.Key != "openAPIV3Schema" || len(s.node.JSON()) < 2000 {
			m.collect(s)
		}
	}
}

// changes returns different changes, each to a value picked evenly from all the manifests.
func (m *mutator) changes(count int) []change {
	var changes []change
	seen := map[string]bool{}
	for tries := 0; len(changes) < count && tries < 100*count; tries++ {
		c := m.mutate(pick(m, m.sites...))
		unchanged := len(c.replacement) == 1 && c.replacement[0].Key == c.node.Key && tree.Equal(&c.replacement[0], c.node)
		if !unchanged && !seen[c.String()] {
			seen[c.String()] = true
			changes = append(changes, c)
		}
	}
	return changes
}

func pick[T any](m *mutator, choices ...T) T {
	return choices[m.random.IntN(len(choices))]
}

// mutate favours changes that keep the structure valid, since those are the hard ones.
func (m *mutator) mutate(s site) change {
	inList := s.path[len(s.path)-1].Index >= 0
	switch roll := m.random.IntN(100); {
	case roll < 15:
		return change{s, "removed", nil}
	case roll < 25 && inList:
		return change{s, "repeated", []tree.Node{*s.node, *s.node}}
	case roll < 25:
		return m.misspell(s)
	case roll < 33:
		return s.set(m.otherType(s.node))
	case roll < 53:
		return s.set(*m.peer(s))
	case s.node.Kind != tree.Map && s.base.crd != nil && s.schema().Is(tree.Map) && roll < 70:
		return s.set(m.inventFrom(s.schema()))
	case s.node.Kind == tree.Map:
		return m.graft(s)
	default:
		return s.set(m.otherValue(s.node))
	}
}

func (s site) set(value tree.Node) change {
	value.Key = s.node.Key
	return change{s, "set to " + string(value.JSON()), []tree.Node{value}}
}

// peer returns a value that is valid somewhere else under the same key.
func (m *mutator) peer(s site) *tree.Node {
	return pick(m, m.peers[s.role(pick(m, 1, 2, 2))]...)
}

func (m *mutator) misspell(s site) change {
	renamed := *s.node
	key := s.node.Key
	cut := m.random.IntN(len(key) + 1)
	renamed.Key = pick(m, strings.ToLower(key), capitalised(key), key+"s", key[:max(cut-1, 0)]+key[cut:],
		key[:cut]+pick(m, " ", "_", "/")+key[cut:])
	return change{s, "renamed to " + strconv.Quote(renamed.Key), []tree.Node{renamed}}
}

// graft adds to a map a field of its type, an entry that one of its peers has, or now and then one from anywhere.
func (m *mutator) graft(s site) change {
	entries := m.peer(s).Entries()
	if roll := m.random.IntN(10); roll == 0 {
		entries = pick(m, m.sites...).node.Entries()
	} else if roll > 3 {
		if field, exists := m.inventField(s); exists {
			entries = []tree.Node{field}
		}
	}
	if len(entries) == 0 {
		return s.set(tree.Node{Kind: tree.Map})
	}
	entry := pick(m, entries...)
	grown := *s.node
	if grown.Get(entry.Key) == nil {
		grown.Children = append(slices.Clip(grown.Children), entry)
	}
	return change{s, "given " + entry.Key + ": " + string(entry.JSON()), []tree.Node{grown}}
}

func (m *mutator) otherType(node *tree.Node) tree.Node {
	others := []tree.Node{{Kind: tree.Null}, {Kind: tree.List, Children: []tree.Node{*node}}, {Kind: tree.Map}}
	switch {
	case node.Kind == tree.String:
		others = append(others, tree.Node{Kind: tree.Int, Text: "8080"}, tree.Node{Kind: tree.Bool, Text: "true"},
			tree.Node{Kind: tree.Float, Text: "1.5"})
	case node.Text != "":
		others = append(others, tree.Node{Kind: tree.String, Text: node.Text}, tree.Node{Kind: tree.Float, Text: "0.5"})
	case len(node.Children) > 0:
		others = append(others, node.Children[0], node.Children[0])
	}
	return pick(m, others...)
}

func (m *mutator) otherValue(node *tree.Node) tree.Node {
	other := tree.Node{Kind: node.Kind}
	switch text := node.Text; node.Kind {
	case tree.Bool:
		other.Text = strconv.FormatBool(!node.True())
	case tree.Int, tree.Float:
		other.Kind = tree.Int
		other.Text = pick(m, "-1", "0", "0", "1", "2", "101", "644", "3601", "65536", "200000", "3000000000")
	case tree.String:
		other.Text = pick(m, "", strings.ToUpper(text), strings.ToLower(text), capitalised(text), text[:max(len(text)-1, 0)],
			text[min(len(text), 1):],
			text+pick(m, "_x", " x", "-", ".", ".x", "/", "/..", "B", "0", "00", "%", " ", "=x", ":80"),
			pick(m, "-", "1", "/", "../", "*.", "x/", ".", "https://")+text,
			text+strings.Repeat("a", pick(m, 12, 50, 63, 253)),
			pick(m, "0", "80", "0%", "100%", "150%", "None", "*", "other", "10.0.0.1", "100Gi", "1m"))
	}
	return other
}

func capitalised(text string) string {
	first := min(len(text), 1)
	return strings.ToUpper(text[:first]) + text[first:]
}
