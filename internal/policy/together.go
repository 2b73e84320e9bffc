package policy

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// combinedName is what conftest gives as data.conftest.file.name for a combined input.
const combinedName = "Combined"

// Member is one of the objects that conftest rules see together.
type Member struct {
	Root *tree.Node
	// List is the document that has it among its items, if any.
	List *tree.Node
	File string
	Line int
}

// Placed is a finding about several objects.
type Placed struct {
	finding.Finding
	// Member is the one that it is reported on. Without one, the finding has the file and line of its rule.
	Member *Member
}

// Combines reports whether conftest rules take all objects of a scope as one input.
func (in *Interpreter) Combines() bool {
	return in.options.Combine
}

// NeedsTogether reports whether EvaluateTogether has any use for an object that is, or is not, the item of a List.
func (in *Interpreter) NeedsTogether(inList bool) bool {
	return in.options.Combine || in.readsLists && inList
}

// EvaluateTogether runs the conftest rules that are on over what Evaluate cannot show them: the combined objects of a
// scope, or else each List as a whole. The members of one file must be in the order written.
func (in *Interpreter) EvaluateTogether(
	ctx context.Context, members []*Member, isOn func(id string) bool,
) ([]Placed, error) {
	var chosen []int
	for i, entry := range in.entries {
		if entry.conftest != nil && isOn(entry.Rule.ID) {
			chosen = append(chosen, i)
		}
	}
	if len(chosen) == 0 {
		return nil, nil
	}
	members = slices.Clone(members)
	slices.SortStableFunc(members, func(a, b *Member) int { return cmp.Compare(a.path(), b.path()) })
	if in.options.Combine {
		placed, err := in.evaluateCombined(ctx, members, chosen)
		if err != nil {
			return nil, fmt.Errorf("%w (on the objects combined with %s)", err, members[0].File)
		}
		return placed, nil
	}
	var all []Placed
	for len(members) > 0 {
		count := 1
		for count < len(members) && members[count].List == members[0].List {
			count++
		}
		placed, err := in.evaluateList(ctx, members[:count], chosen)
		if err != nil {
			return nil, fmt.Errorf("%w (on a List in %s)", err, members[0].File)
		}
		all = append(all, placed...)
		members = members[count:]
	}
	return all, nil
}

// path is the same however the file was named, so that a run on one file agrees with a run on its folder.
func (m *Member) path() string {
	return filepath.ToSlash(filepath.Clean(m.File))
}

func (in *Interpreter) evaluateCombined(ctx context.Context, members []*Member, chosen []int) ([]Placed, error) {
	e, err := in.begin(ctx, combinedName, len(members))
	if err != nil {
		return nil, err
	}
	defer e.end()
	input := in.combine(members)
	places := placesOf(members)
	var placed []Placed
	for _, index := range chosen {
		messages, err := e.messages(index, input)
		if err != nil {
			return nil, err
		}
		entry := &in.entries[index]
		for _, message := range messages {
			f := finding.Finding{Rule: entry.Rule.ID, Message: message.text}
			member := places.find(message)
			if member == nil {
				f.File = entry.at.File
				f.Line = entry.at.Row
				f.Column = entry.at.Col
			}
			placed = append(placed, Placed{f, member})
		}
	}
	return placed, nil
}

// combine returns the array of {path, contents}. A List stays whole only for policies that may look into it.
func (in *Interpreter) combine(members []*Member) *tree.Node {
	input := &tree.Node{Kind: tree.List}
	for i, member := range members {
		contents := *member.Root
		if member.List != nil && in.readsLists {
			if i > 0 && members[i-1].List == member.List {
				continue
			}
			contents = *member.List
		}
		contents.Key = "contents"
		path := tree.Node{Key: "path", Kind: tree.String, Text: member.path()}
		input.Children = append(input.Children, tree.Node{Kind: tree.Map, Children: []tree.Node{path, contents}})
	}
	return input
}

// evaluateList returns what the rules say of a whole List and have not already said of one of its items.
func (in *Interpreter) evaluateList(ctx context.Context, items []*Member, chosen []int) ([]Placed, error) {
	e, err := in.begin(ctx, items[0].File, len(items))
	if err != nil {
		return nil, err
	}
	defer e.end()
	places := placesOf(items)
	var placed []Placed
	for _, index := range chosen {
		messages, err := e.messages(index, items[0].List)
		if err != nil {
			return nil, err
		}
		for _, message := range messages {
			f := finding.Finding{Rule: in.entries[index].Rule.ID, Message: message.text}
			placed = append(placed, Placed{f, cmp.Or(places.find(message), items[0])})
		}
	}
	if len(placed) == 0 {
		return nil, nil
	}
	type verdict struct{ rule, message string }
	said := map[verdict]bool{}
	for _, item := range items {
		findings, err := in.Evaluate(ctx, Input{Object: item.Root, File: item.File}, chosen)
		if err != nil {
			return nil, err
		}
		for _, f := range findings {
			said[verdict{f.Rule, f.Message}] = true
		}
	}
	return slices.DeleteFunc(placed, func(p Placed) bool { return said[verdict{p.Rule, p.Message}] }), nil
}

var listWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:items|List|[A-Z]\w*List)$`)
})

// mentionsLists reports whether a policy names a List's kind or its `items`, as one that looks into Lists must.
func mentionsLists(modules map[string]*ast.Module) (found bool) {
	for _, module := range modules {
		ast.WalkTerms(module, func(term *ast.Term) bool {
			text, isText := term.Value.(ast.String)
			found = found || isText && listWord().MatchString(string(text))
			return found
		})
	}
	return found
}
