package pipeline

import (
	"os"
	"slices"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/output/redact"
	"github.com/trellis/trellis/internal/policy"
)

// heldObject keeps an object for the policies that see several together, past the dropping of its document's tree.
type heldObject struct {
	policy.Member
	item     *item
	document tree.Document
}

// hold leaves out embedded objects, which are no part of a file as conftest reads it.
func (r *run) hold(it *item, start origin) {
	member := memberOf(it.Object, &it.doc.Document, start.file, start.pos)
	if it.doc.src.host == nil && r.own.NeedsTogether(member.List != nil) {
		r.held.Store(it, &heldObject{Member: member, item: it, document: it.doc.Document})
	}
}

func memberOf(object read.Object, doc *tree.Document, file string, start tree.Position) policy.Member {
	member := policy.Member{Root: object.Root, File: file, Line: int(start.Line)}
	if len(object.Prefix) > 0 && object.Prefix[0].Key == "items" {
		member.List = doc.Root
	}
	return member
}

// judgeTogether runs the policies that see several objects of a scope at once. Context belongs to the first scope.
func (r *run) judgeTogether(context []string) {
	if r.own == nil || !r.own.NeedsTogether(true) || r.ctx.Err() != nil {
		return
	}
	r.each(len(r.scopes), func(i int, _ func(func())) {
		if i == 0 && r.own.Combines() {
			r.judgeScope(r.scopes[i], context)
		} else {
			r.judgeScope(r.scopes[i], nil)
		}
	})
}

func (r *run) judgeScope(in *scope, context []string) {
	var members []*policy.Member
	checked := map[*policy.Member]*heldObject{}
	for it := range items(in.sources) {
		if value, found := r.held.Load(it); found {
			held := value.(*heldObject)
			members = append(members, &held.Member)
			checked[&held.Member] = held
		}
	}
	if len(members) == 0 {
		return
	}
	for _, file := range context {
		members = append(members, contextMembers(file)...)
	}
	firstWith := func(id string) int {
		runs := func(src *source) bool { return !src.context && src.profile.Rules.Runs(id) }
		return slices.IndexFunc(in.sources, runs)
	}
	placed, err := r.own.EvaluateTogether(r.ctx, members, func(id string) bool { return firstWith(id) >= 0 })
	if err != nil {
		r.fail(err)
	}
	if len(placed) == 0 {
		return
	}
	roots := make([]*tree.Node, len(members))
	for i, member := range members {
		roots[i] = member.Root
	}
	hide := redact.Policy(roots...)
	for _, f := range placed {
		hide(&f.Finding)
		if f.Member == nil {
			src := in.sources[firstWith(f.Rule)]
			src.findings = r.appendFinding(src.findings, &document{src: src}, nil, f.Finding)
		} else if held := checked[f.Member]; held != nil {
			it := held.item
			it.Root = held.Root
			it.doc.Document = held.document
			it.verdicts = r.appendFindings(it.verdicts, it, []finding.Finding{f.Finding})
		}
	}
}

// contextMembers reads all objects of a context file, since nothing tells which of them a policy will look at.
// What cannot be read is reported when that file is checked.
func contextMembers(name string) []*policy.Member {
	file, err := os.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	var members []*policy.Member
	for doc, err := range tree.Split(file) {
		if err != nil || doc.Parse() != nil {
			continue
		}
		objects, _ := read.Objects(doc)
		for _, object := range objects {
			if object.Class != read.Malformed {
				members = append(members, new(memberOf(object, doc, name, object.Root.KeyPos)))
			}
		}
	}
	return members
}
