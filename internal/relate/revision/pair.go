// Package revision relates the objects of two states of a repository: which is which, and what is lost on the way.
package revision

import (
	"path/filepath"
	"slices"

	"github.com/trellis/trellis/internal/core/apply"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/relate/references"
)

// Object is one of either state.
type Object struct {
	// ID has the namespace that it lands in, if that is known.
	gitops.ID
	// Written is its identity as findings have it.
	Written finding.Object
	Root    func() *tree.Node
	*Unit
	// File is where it is written.
	File string
}

// Unit is what the objects of one file or rendering share.
type Unit struct {
	// Scope names the cluster, overlay or release, and is empty for the plain files.
	Scope string
	// Landscape is set for a cluster, and Owner for what one of its objects deploys.
	Landscape, Owner string
	// IsLeftOut says that nothing seems to deploy that cluster's entry point.
	IsLeftOut bool
	// KeptNamespace names a Namespace that its tool never deletes.
	KeptNamespace string
	// Host names the object and the key in which the unit stands, if any.
	Host      string
	Applied   apply.Way
	Lifecycle apply.Lifecycle
	// IsRendered marks one that is no plain file, and FromTemplates a chart.
	IsRendered, FromTemplates bool
}

// Pair is one object in both states. Either side is nil for an object that is added or removed.
type Pair struct {
	Before, After *Object
	// IsDoubtful says that the two may be deployed to different places.
	IsDoubtful bool
	// IsDropped says that the earlier one's cluster or overlay no longer has it, although its file is still there.
	IsDropped bool
	// IsRenewed says that the later one has a new generated name, and so is created and not updated.
	IsRenewed bool
}

// likeness is what two objects must share to be paired. What a pass does not ask for stays empty.
type likeness struct {
	gitops.ID
	host, scope, place string
}

type pass struct {
	// likeness reports false for an object that takes no part.
	likeness func(*Object) (likeness, bool)
	// join, if set, completes the pair, or refuses it.
	join func(*Pair) bool
}

func inScope(o *Object, place string) (likeness, bool) {
	return likeness{o.ID, o.Host, o.Scope, place}, true
}

// Match pairs the objects by their scope and identity, wherever they are written. The test says whether a scope is
// there in both states.
func Match(before, after []*Object, persists func(scope string) bool) (pairs []Pair) {
	acrossScopes := func(p *Pair) bool {
		areClusters := p.Before.Landscape != "" && p.After.Landscape != ""
		bothPersist := p.Before.Scope != "" && p.After.Scope != "" && persists(p.Before.Scope) && persists(p.After.Scope)
		p.IsDoubtful = areClusters || bothPersist
		p.IsDropped = p.Before.Scope != "" && persists(p.Before.Scope) &&
			(p.Before.Landscape != "" || p.Before.File == p.After.File)
		return !areClusters || !bothPersist
	}
	for _, step := range []pass{
		{likeness: func(o *Object) (likeness, bool) { return inScope(o, o.File) }},
		// Of several copies that have moved, the folder's own name tells which is which.
		{likeness: func(o *Object) (likeness, bool) { return inScope(o, filepath.Base(filepath.Dir(o.File))) }},
		{likeness: func(o *Object) (likeness, bool) { return inScope(o, "") }},
		{func(o *Object) (likeness, bool) { return likeness{o.ID, o.Host, "", o.environment()}, true }, acrossScopes},
		{func(o *Object) (likeness, bool) { return likeness{ID: o.ID, host: o.Host}, true }, acrossScopes},
		{inAnyNamespace, func(p *Pair) bool {
			p.IsDoubtful = true
			return p.Before.Namespace == "" || p.After.Namespace == ""
		}},
		{underGeneratedName, func(p *Pair) bool {
			p.IsRenewed = true
			return true
		}},
	} {
		var found []Pair
		found, before, after = step.run(before, after)
		pairs = append(pairs, found...)
	}
	for _, o := range before {
		pairs = append(pairs, Pair{Before: o})
	}
	for _, o := range after {
		pairs = append(pairs, Pair{After: o})
	}
	return pairs
}

// environment is the last part of the name of an object's scope or folder, such as prod.
func (o *Object) environment() string {
	if o.Scope == "" {
		return filepath.Base(filepath.Dir(o.File))
	}
	return filepath.Base(o.Scope)
}

func inAnyNamespace(o *Object) (likeness, bool) {
	l, _ := inScope(o, "")
	l.Namespace = ""
	return l, true
}

func underGeneratedName(o *Object) (likeness, bool) {
	l, _ := inScope(o, o.Owner)
	switch o.Kind {
	case "ConfigMap", "Secret":
		l.Name = references.WithoutHash(o.Name)
		return l, true
	case "Job", "Pod":
		// Charts give these a name that ends in a version, a checksum or random letters.
		l.Name, l.place = "", o.Owner+o.File
		return l, o.FromTemplates
	default:
		return l, false
	}
}

// run returns the pairs that it finds, and the objects that are left.
func (p pass) run(before, after []*Object) (pairs []Pair, leftBefore, leftAfter []*Object) {
	if len(before) == 0 || len(after) == 0 {
		return nil, before, after
	}
	waiting := map[likeness][]*Object{}
	for _, o := range before {
		if key, takesPart := p.likeness(o); takesPart {
			waiting[key] = append(waiting[key], o)
		}
	}
	isPaired := map[*Object]bool{}
	for _, o := range after {
		key, takesPart := p.likeness(o)
		if !takesPart || len(waiting[key]) == 0 {
			continue
		}
		if pair := (Pair{Before: waiting[key][0], After: o}); p.join == nil || p.join(&pair) {
			waiting[key] = waiting[key][1:]
			isPaired[pair.Before], isPaired[o] = true, true
			pairs = append(pairs, pair)
		}
	}
	left := func(objects []*Object) []*Object {
		return slices.DeleteFunc(slices.Clone(objects), func(o *Object) bool { return isPaired[o] })
	}
	return pairs, left(before), left(after)
}

// IsUpdate reports whether the later object is applied over the earlier one.
func (p Pair) IsUpdate() bool {
	if p.Before == nil || p.After == nil || p.IsRenewed || p.IsDropped ||
		p.After.Name == "" || p.isReinstalled() {
		return false
	}
	root := p.After.Root()
	return !p.After.Applied.IsHook(root) && !p.After.Applied.IsLeftAlone(root)
}

func (p Pair) isReinstalled() bool {
	was, is := p.Before.Lifecycle.Release, p.After.Lifecycle.Release
	return was != "" && is != "" && was != is
}

// IsRecreated reports whether a tool deletes and creates the object if it cannot update it.
func (o *Object) IsRecreated() bool {
	return o.Lifecycle.Recreates || o.Applied.AsksToBeRecreated(o.Root())
}
