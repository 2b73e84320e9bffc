package gitops

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
)

// known is an object that has been found.
type known struct {
	Object
	// digest is the same for objects that lead to the same deployments.
	digest func() digest
	// files returns those that have written its fields.
	files func() []string
}

type digest [sha256.Size]byte

func objectsOfUnit(unit render.Unit, namespace string) (all []*known) {
	for _, rendered := range unit.Objects {
		for _, root := range objectsIn(rendered.Document.Root) {
			prefix := sync.OnceValue(func() tree.Path { return rendered.Document.Root.PathTo(root) })
			k := &known{Object: Object{
				ID: IDOf(root, namespace), Root: root,
				Locate:  func(path tree.Path) render.Origin { return rendered.Locate(slices.Concat(prefix(), path)) },
				Unknown: unit.Unknown, Secrets: unit.Secrets, Unfinished: rendered.Unfinished,
			}}
			k.digest = sync.OnceValue(func() digest {
				start := k.Locate(nil)
				return sha256.Sum256(fmt.Append(root.JSON(), k.ID, start.File, start.Pos, k.Unknown, k.Unfinished))
			})
			k.files = sync.OnceValue(k.writers)
			all = append(all, k)
		}
	}
	return all
}

func (k *known) writers() []string {
	files := map[string]bool{}
	var visit func(node *tree.Node, path tree.Path)
	visit = func(node *tree.Node, path tree.Path) {
		if len(node.Children) == 0 || len(path) == 0 {
			files[k.Locate(path).File] = true
		}
		for i := range node.Children {
			if node.Kind == tree.Map {
				visit(&node.Children[i], path.Child(node.Children[i].Key))
			} else {
				visit(&node.Children[i], path.Item(i))
			}
		}
	}
	visit(k.Root, nil)
	return slices.Sorted(maps.Keys(files))
}

// place is an object's name among all the clusters of a landscape.
type place struct {
	destination string
	ID
}

type wholeKind struct {
	objects []Object
	digest  digest
}

// index holds objects by their place. It is for one goroutine.
type index struct {
	byPlace map[place]*known
	// byKind has no names in its keys.
	byKind map[place][]place
	// namesakes has no namespaces in its keys.
	namesakes map[place][]place
	// wholeKinds keeps the answers about them, since every object of a large cluster may ask.
	wholeKinds map[place]wholeKind
}

func newIndex() *index {
	return &index{
		byPlace: map[place]*known{}, byKind: map[place][]place{}, namesakes: map[place][]place{},
		wholeKinds: map[place]wholeKind{},
	}
}

// put replaces an object of the same name.
func (x *index) put(destination string, k *known) {
	at := place{destination, k.ID}
	kind := place{destination, ID{Group: k.Group, Kind: k.Kind}}
	if x.byPlace[at] == nil {
		name := kind
		name.Name = k.Name
		x.byKind[kind] = append(x.byKind[kind], at)
		x.namesakes[name] = append(x.namesakes[name], at)
	}
	x.byPlace[at] = k
	delete(x.wholeKinds, kind)
}

func (x *index) find(at place) *known {
	if k := x.byPlace[at]; k != nil {
		return k
	}
	anywhere := at
	anywhere.Namespace = ""
	if namesakes := x.namesakes[anywhere]; at.Namespace == "" && len(namesakes) == 1 {
		return x.byPlace[namesakes[0]]
	}
	return x.byPlace[anywhere]
}

// answer returns the digest of an object or, for a place without a name, of all objects of a kind.
func (x *index) answer(question place) (sum digest) {
	if question.Name != "" {
		if k := x.find(question); k != nil {
			return k.digest()
		}
		return sum
	}
	return x.all(question).digest
}

func (x *index) all(kind place) wholeKind {
	whole, isKept := x.wholeKinds[kind]
	if isKept {
		return whole
	}
	hash := sha256.New()
	for _, at := range x.byKind[kind] {
		whole.objects = append(whole.objects, x.byPlace[at].Object)
	}
	// The order in which they were found does not matter.
	for _, at := range slices.SortedFunc(slices.Values(x.byKind[kind]), comparePlaces) {
		sum := x.byPlace[at].digest()
		hash.Write(sum[:])
	}
	hash.Sum(whole.digest[:0])
	x.wholeKinds[kind] = whole
	return whole
}

func comparePlaces(a, b place) int {
	return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name),
		cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Group, b.Group))
}

// view is a [Cluster] that notes what it is asked.
type view struct {
	*index
	destination string
	repository  *Repository
	isWhole     bool
	// elsewhere, if set, has objects that may be in the cluster too.
	elsewhere   *index
	answers     map[place]digest
	found       []*known
	conclusions []conclusion
}

type conclusion struct {
	verdict Ownership
	// drawIn comes to the verdict anew from other objects.
	drawIn func(*index) Ownership
}

// Find implements [Cluster].
func (v *view) Find(id ID) (Object, bool) {
	if id.Name == "" {
		return Object{}, false
	}
	at := place{v.destination, id}
	v.answers[at] = v.answer(at)
	k := v.find(at)
	if k == nil && v.elsewhere != nil {
		k = v.elsewhere.find(place{ID: id})
	}
	if k == nil {
		return Object{}, false
	}
	v.found = append(v.found, k)
	return k.Object, true
}

// All implements [Cluster].
func (v *view) All(group, kind string) []Object {
	question := place{v.destination, ID{Group: group, Kind: kind}}
	v.answers[question] = v.answer(question)
	return v.all(question).objects
}

// Conclude implements [Cluster].
func (v *view) Conclude(judge func(Cluster) Ownership) Ownership {
	aside := view{destination: v.destination, repository: v.repository, isWhole: v.isWhole, elsewhere: v.elsewhere}
	drawIn := func(x *index) Ownership {
		other := aside
		other.index, other.answers = x, map[place]digest{}
		return judge(&other)
	}
	verdict := drawIn(v.index)
	v.conclusions = append(v.conclusions, conclusion{verdict, drawIn})
	return verdict
}

// IsWhole implements [Cluster].
func (v *view) IsWhole() bool {
	return v.isWhole
}

// Repository implements [Cluster].
func (v *view) Repository() *Repository {
	return v.repository
}
