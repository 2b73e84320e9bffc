// Package update says what the API server makes of a built-in object that is applied over an earlier one.
package update

import (
	"slices"
	"sync"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/manifest"
)

// Refusals returns why Kubernetes 1.minor would refuse to apply the manifest after over the object that the manifest
// before has made. Where that depends on the cluster or on the tool that applies it, a finding is a warning.
// Nothing is said of a field that either manifest has got wrong, or whose unknown values may be equal.
func Refusals(before, after *tree.Node, minor int) []finding.Finding {
	typ := goTypeOf(after, minor)
	if typ == nil || typ != goTypeOf(before, minor) || tree.Equal(before, after) {
		return nil
	}
	u := &update{rules: rulesOf(after.Get("kind").Str()), minor: minor, written: manifests{before, after}}
	server := normaliser{minor: minor, dropsGated: true}
	u.before = server.object(before)
	u.after = server.object(applied(u.before, before, after))
	u.flaws = sync.OnceValue(func() flaws { return u.written.flaws(minor) })
	for _, field := range u.fixed {
		u.freeze(field)
	}
	if u.more != nil {
		u.more(u)
	}
	u.serverMetadata()
	return u.findings
}

// update is the judging of one.
type update struct {
	rules
	minor   int
	written manifests
	// before is the stored object, and after is what the server would be asked to store in its place.
	before, after *tree.Node
	flaws         func() flaws

	findings        []finding.Finding
	refusesSelector bool
}

type manifests struct {
	before, after *tree.Node
}

// flaws are those of both manifests.
type flaws struct {
	// invalid leaves out the placeholders and the ciphertext, which are only wrong for now.
	invalid, undecoded *tree.PathSet
}

func (m manifests) flaws(minor int) (all flaws) {
	for _, root := range []*tree.Node{m.before, m.after} {
		result := manifest.Check(root, minor)
		all.undecoded = all.undecoded.With(result.Unknown...)
		paths := result.Unknown
		for _, found := range result.Findings {
			if found.Rule != finding.DeprecatedField && found.Rule != finding.RemovedFeature && len(found.Path) > 0 {
				paths = append(paths, found.Path)
			}
		}
		var index tree.Index
		for _, path := range paths {
			if trail := index.Trail(nil, root, path); len(trail) <= len(path) || !holdsUnknown(trail[len(path)]) {
				all.invalid = all.invalid.With(path)
			}
		}
	}
	return all
}

func (u *update) isFlawed(path tree.Path) bool {
	return u.flaws().invalid.Touches(u.writtenPath(path))
}

// freeze refuses any change in a field, but for those in the parts that may change.
func (u *update) freeze(field string, mayChange ...string) {
	if path := u.difference(tree.ParsePath(field), mayChange...); path != nil {
		u.refuse(path, field, "cannot change once the "+u.kind+" exists")
		u.refusesSelector = u.refusesSelector || field == "spec.selector"
	}
}

// freezeOnceSet lets a field get its first value.
func (u *update) freezeOnceSet(field string) {
	if u.old(field) != nil {
		u.freeze(field)
	}
}

// freezeEach gives a finding of its own to each field of a map.
func (u *update) freezeEach(field string, mayChange ...string) {
	seen := map[string]bool{}
	for _, entry := range slices.Concat(u.new(field).Entries(), u.old(field).Entries()) {
		if !seen[entry.Key] {
			seen[entry.Key] = true
			u.freeze(tree.ParsePath(field).Child(entry.Key).String(), mayChange...)
		}
	}
}

func (u *update) old(field string) *tree.Node {
	return u.before.At(tree.ParsePath(field))
}

func (u *update) new(field string) *tree.Node {
	return u.after.At(tree.ParsePath(field))
}

// isAdded reports whether a field surely gets its first value.
func (u *update) isAdded(field string) bool {
	return u.old(field) == nil && u.difference(tree.ParsePath(field)) != nil
}
