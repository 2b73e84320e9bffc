// Package references reads from one object what it names, what it makes and what it offers, by the table of kinds.
package references

import (
	"cmp"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
)

// Use is one place at which an object names another. It is valid only while it is being visited.
type Use struct {
	*kinds.Reference
	// Kind and Name are the target's, and Namespace too if it is written there.
	Kind, Name, Namespace string
	// Target is nil for a kind that only an autoscaler can name.
	Target *kinds.Target
	// Idle marks a volume that no container mounts.
	Idle bool

	holder *tree.Node
	path   tree.Path
}

// Detail is a key or a port that a use asks of its target.
type Detail struct {
	Value *tree.Node
	Path  tree.Path
}

// Path leads to the name.
func (u *Use) Path() tree.Path {
	return u.path.Child(cmp.Or(u.NameKey, "name"))
}

// Details yields the known values at the patterns, which start at the map that holds the name.
func (u *Use) Details(visit func(Detail), patterns ...string) {
	for _, pattern := range patterns {
		if pattern == "" {
			continue
		}
		walk(u.holder, pattern, u.path, func(value *tree.Node, path tree.Path) {
			if value.Text != "" && !unknown.IsPlaceholder(value.Text) {
				visit(Detail{value, path})
			}
		})
	}
}

// PathTo leads to a key of the map that holds the name.
func (u *Use) PathTo(key string) tree.Path {
	return u.path.Child(key)
}

// Writes reports whether the map that holds the name has the key.
func (u *Use) Writes(key string) bool {
	return u.holder.Get(key).IsSet()
}

// usualDepth is room for a path that needs no further allocation.
const usualDepth = 16

// Uses visits each reference that the object cannot do without, and whose target can be told.
func Uses(root *tree.Node, traits *kinds.Traits, visit func(*Use)) {
	if traits.Refers == nil && !traits.RunsPods() {
		return
	}
	r := reader{visit: visit, claimTemplates: root.Get("spec", "volumeClaimTemplates").Items()}
	path := make(tree.Path, 0, usualDepth)
	r.read(root, traits.Refers, path, false)
	if traits.RunsPods() {
		path = append(append(path, traits.Pods.Template...), tree.Step{Key: "spec", Index: -1})
		r.pod = root.At(path)
		r.read(r.pod, kinds.PodReferences, path, false)
	}
}

type reader struct {
	visit          func(*Use)
	pod            *tree.Node
	claimTemplates []tree.Node
	// mounted is worked out when the first volume is met.
	mounted map[string]bool
	use     Use
}

func (r *reader) read(from *tree.Node, references []kinds.Reference, path tree.Path, idle bool) {
	for i := range references {
		reference := &references[i]
		walk(from, reference.At, path, func(holder *tree.Node, path tree.Path) {
			if reference.IsVolume && r.isClaimTemplate(holder) {
				return
			}
			if reference.Within != nil {
				r.read(holder, reference.Within, path, idle || reference.IsVolume && !r.isMounted(holder))
			} else if r.resolve(reference, holder) {
				r.use.path = path
				// The scheduler waits for a claim, whether or not it is mounted.
				r.use.Idle = idle && r.use.Kind != "PersistentVolumeClaim"
				r.visit(&r.use)
			}
		})
	}
}

func (r *reader) resolve(reference *kinds.Reference, holder *tree.Node) (isNeeded bool) {
	name := holder.Get(cmp.Or(reference.NameKey, "name")).Str()
	if name == "" {
		return false
	}
	optional := holder.Get("optional")
	// The load balancer controller of AWS takes the name for one of the Ingress's annotations.
	isAction := holder.Get("port", "name").Str() == "use-annotation"
	isOverruled := reference.NameKey == "serviceAccount" && holder.Get("serviceAccountName").Str() != ""
	if optional.IsSet() && optional.Text != "false" || isAction || isOverruled {
		return false
	}
	r.use = Use{
		Reference: reference, holder: holder, Name: name,
		Kind:      cmp.Or(holder.Get(reference.KindKey).Str(), reference.Kind),
		Namespace: holder.Get(reference.NamespaceKey).Str(),
	}
	if unknown.IsPlaceholder(name) || unknown.IsPlaceholder(r.use.Namespace) || unknown.IsPlaceholder(r.use.Kind) {
		return false
	}
	row := kinds.TargetNamed(r.use.Kind)
	if reference.AnyKind {
		return row == nil
	}
	group := holder.Get(reference.GroupKey).Str()
	if row == nil || group != "" && !slices.Contains(row.Groups, group) {
		return false
	}
	r.use.Target = row.Target
	return true
}

// isClaimTemplate reports whether a StatefulSet puts a claim of its own in the volume's place.
func (r *reader) isClaimTemplate(volume *tree.Node) bool {
	return slices.ContainsFunc(r.claimTemplates, func(template tree.Node) bool {
		return template.Get("metadata", "name").Str() == volume.Get("name").Str()
	})
}

func (r *reader) isMounted(volume *tree.Node) bool {
	if r.mounted == nil {
		r.mounted = map[string]bool{}
		for _, pattern := range [...]string{"initContainers[].volumeMounts[].name", "containers[].volumeMounts[].name"} {
			walk(r.pod, pattern, make(tree.Path, 0, usualDepth), func(name *tree.Node, _ tree.Path) {
				r.mounted[name.Text] = true
			})
		}
	}
	return r.mounted[volume.Get("name").Str()]
}

// walk visits the values at a pattern. Their paths share memory, so a visitor that keeps one must copy it.
func walk(from *tree.Node, pattern string, path tree.Path, visit func(*tree.Node, tree.Path)) {
	if pattern == "" {
		visit(from, path)
		return
	}
	step, rest, _ := strings.Cut(pattern, ".")
	key, isList := strings.CutSuffix(step, "[]")
	next := from.Get(key)
	if next == nil {
		return
	}
	path = append(path, tree.Step{Key: key, Index: -1})
	if !isList {
		walk(next, rest, path, visit)
		return
	}
	for i := range next.Items() {
		walk(&next.Children[i], rest, append(path, tree.Step{Index: i}), visit)
	}
}

// AreAlike reports whether two versions of an object ask the same of the same targets, in the same places.
func AreAlike(before, after *tree.Node, traits *kinds.Traits) bool {
	usesIn := func(root *tree.Node) (all []Use) {
		Uses(root, traits, func(use *Use) {
			kept := *use
			kept.path = slices.Clone(use.path)
			all = append(all, kept)
		})
		return all
	}
	return slices.EqualFunc(usesIn(before), usesIn(after), func(a, b Use) bool {
		return a.Reference == b.Reference && a.Idle == b.Idle && slices.Equal(a.path, b.path) &&
			tree.Equal(a.holder, b.holder)
	})
}
