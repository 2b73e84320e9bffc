package pipeline

import (
	"slices"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/output/redact"
	"github.com/trellis/trellis/internal/policy"
)

// joint is what the policies that see several objects at once have found in a scope.
type joint struct {
	byObject map[*object][]finding.Finding
	// byUnit has the findings that name no object, under the first unit for which their rule is on.
	byUnit map[*unit][]finding.Finding
}

// evaluateTogether is the part of the third stage that takes a scope as a whole.
func (r *run) evaluateTogether(inputs *loaded) []joint {
	if r.own == nil || !r.own.NeedsTogether(true) {
		return make([]joint, len(inputs.scopes))
	}
	return parallel.Map(r.ctx, inputs.scopes, func(s *scope, _ parallel.Share) joint { return r.judgeScope(s) })
}

func (r *run) judgeScope(s *scope) joint {
	members, checked := r.membersOf(s)
	if len(checked) == 0 {
		return joint{}
	}
	firstWith := func(id string) int {
		return slices.IndexFunc(s.units, func(u *unit) bool { return !u.Context && u.options.Rules.Runs(id) })
	}
	placed, err := r.own.EvaluateTogether(r.ctx, members, func(id string) bool { return firstWith(id) >= 0 })
	if err != nil {
		r.fail(err)
	}
	if len(placed) == 0 {
		return joint{}
	}
	roots := make([]*tree.Node, len(members))
	for i, member := range members {
		roots[i] = member.Root
	}
	hide := redact.Policy(roots...)
	found := joint{byObject: map[*object][]finding.Finding{}, byUnit: map[*unit][]finding.Finding{}}
	for _, f := range placed {
		hide(&f.Finding)
		if f.Member == nil {
			u := s.units[firstWith(f.Rule)]
			found.byUnit[u] = append(found.byUnit[u], f.Finding)
		} else if o := checked[f.Member]; o != nil {
			found.byObject[o] = append(found.byObject[o], f.Finding)
		}
	}
	return found
}

// membersOf leaves out embedded objects, which are no part of a file as conftest reads it.
func (r *run) membersOf(s *scope) (members []*policy.Member, checked map[*policy.Member]*object) {
	checked = map[*policy.Member]*object{}
	for doc := range s.documents() {
		if doc.unit.Host != nil || !doc.shelf.whole || doc.unit.Context && !r.own.Combines() {
			continue
		}
		opened := doc.shelf.open()
		for i, written := range opened.Objects {
			member := &policy.Member{Root: written.Root}
			if len(written.Prefix) > 0 && written.Prefix[0].Key == "items" {
				member.List = opened.Root
			}
			if written.Class == read.Malformed || !r.own.NeedsTogether(member.List != nil) {
				continue
			}
			member.File, member.Line = opened.Start(written)
			members = append(members, member)
			if !doc.unit.Context {
				checked[member] = &doc.objects[i]
			}
		}
	}
	return members, checked
}
