package pipeline

import (
	"cmp"
	"fmt"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/relate/references"
	"github.com/trellis/trellis/internal/relate/revision"
)

// members are the objects of a comparison's units that only one side has.
type members struct {
	pairs []revision.Pair
	of    map[*revision.Object]member
	// earlierScope has, for each unit that both sides have, the number of its scope on the earlier one.
	earlierScope map[*unit]int
	// persists reports whether both sides have a scope.
	persists func(scope string) bool
}

// member leads from a paired object back to the run.
type member struct {
	*object
	doc   *document
	scope int
	// index is its place among the document's objects.
	index int
}

func (m members) isShared(u *unit) bool {
	_, isShared := m.earlierScope[u]
	return isShared
}

func (c *comparison) pair() {
	c.members = members{of: map[*revision.Object]member{}, earlierScope: map[*unit]int{}}
	isLater := map[*unit]bool{}
	isLaterScope, isInBoth := map[string]bool{}, map[string]bool{}
	for _, s := range c.now.inputs.scopes {
		isLaterScope[s.name()] = true
		for doc := range s.documents() {
			isLater[doc.unit] = true
		}
	}
	for number, s := range c.then.inputs.scopes {
		isInBoth[s.name()] = isLaterScope[s.name()]
		for doc := range s.documents() {
			if isLater[doc.unit] {
				c.earlierScope[doc.unit] = number
			}
		}
	}
	isOwn := func(s *scope, doc *document, _ *object) bool {
		// What a cluster deploys may move in or out of the checked paths. Other context is read only as it is needed.
		return !c.isShared(doc.unit) && (!doc.unit.Context || s.cluster != "" && doc.unit.Rendering != nil)
	}
	c.persists = func(scope string) bool { return isInBoth[scope] }
	c.pairs = revision.Match(c.objectsOf(c.then, isOwn), c.objectsOf(c.now, isOwn), c.persists)
}

// name is that of the cluster, the overlay or the release, and empty for the plain files.
func (s *scope) name() string {
	if s.cluster != "" || len(s.units) != 1 || s.units[0].Rendering == nil {
		return s.cluster
	}
	if release := s.units[0].Rendering.Release; release != "" {
		return s.units[0].Via[0] + " as " + release
	}
	return s.units[0].Via[0]
}

// objectsOf returns those that pass a test, and notes where they come from.
func (c *comparison) objectsOf(from *side, isWanted func(*scope, *document, *object) bool) (all []*revision.Object) {
	for number, s := range from.inputs.scopes {
		units := map[*unit]*revision.Unit{}
		for doc := range s.documents() {
			var opened *load.Document
			for i := range doc.objects {
				o := &doc.objects[i]
				if o.summary == nil || !doc.shelf.canOpen() || !isWanted(s, doc, o) {
					continue
				}
				if opened == nil {
					opened = doc.shelf.open()
				}
				if units[doc.unit] == nil {
					units[doc.unit] = describeUnit(s, doc.unit)
				}
				paired := describeObject(doc, opened, i)
				paired.Unit = units[doc.unit]
				c.of[paired] = member{o, doc, number, i}
				all = append(all, paired)
			}
		}
	}
	return all
}

// describeObject lets go of the tree, since few of a large change's are needed again.
func describeObject(doc *document, opened *load.Document, index int) *revision.Object {
	written := opened.Objects[index]
	o := &revision.Object{
		ID:      gitops.IDOf(written.Root, doc.unit.options.Namespace),
		Written: finding.Identify(written.Root),
		Root:    sync.OnceValue(func() *tree.Node { return doc.shelf.open().Objects[index].Root }),
	}
	o.File, _ = opened.Start(written)
	if opened.Locate != nil {
		o.File = cmp.Or(withoutLine(opened.Locate(written.Prefix).Remote), o.File)
	}
	return o
}

func withoutLine(place string) string {
	return strings.TrimRight(place, ":0123456789")
}

func describeUnit(s *scope, u *unit) *revision.Unit {
	described := &revision.Unit{Scope: s.name(), Landscape: s.landscape, IsLeftOut: s.isLeftOut, Applied: u.place.Applied}
	outermost := u.Unit
	for ; outermost.Host != nil; outermost = outermost.Host.Document.Unit {
		id := finding.Identify(outermost.Host.Object.Root)
		described.Host += fmt.Sprintln(id.Kind, id.Namespace, references.WithoutHash(id.Name), outermost.Host.Path)
	}
	if rendering := outermost.Rendering; rendering != nil {
		described.IsRendered = true
		described.FromTemplates = rendering.FromTemplates
		described.KeptNamespace = rendering.KeptNamespace
		if u.Host == nil {
			described.Owner, described.Lifecycle = rendering.Owner, rendering.Lifecycle
		}
	}
	return described
}
