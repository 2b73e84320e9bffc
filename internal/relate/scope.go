package relate

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/kinds"
)

// anyNamespace is the index entry that holds the objects of every namespace.
const anyNamespace = "*"

type identity struct {
	kind, namespace, name string
}

// Scope is a set of objects that see each other.
type Scope struct {
	named        map[identity]*copies
	limitRanges  map[string][]*copies
	pods         podIndex
	hasWorkloads bool
	// vagueBudgets marks the namespaces with a budget of which it is not known what it selects.
	vagueBudgets namespaces
	// unreadBudgets and unreadAutoscalers mark those with one whose selector or target is unknown.
	unreadBudgets, unreadAutoscalers namespaces
	// unknownPods are the workloads with pod labels that are unknown.
	unknownPods       []*Object
	mayAllHaveBudgets bool
	// scalable lists the names of what an autoscaler can target, by kind.
	scalable map[string][]string
}

func (o *Object) identity() identity {
	return identity{o.id.Kind, o.namespace, o.id.Name}
}

// Link indexes the objects and connects them. After it, their facts can be read from any goroutine.
// With unreadWorkloads, the scope also has workloads that were passed over as unrelated.
func Link(objects []*Object, unreadWorkloads bool) {
	s := &Scope{
		named: map[identity]*copies{}, limitRanges: map[string][]*copies{}, scalable: map[string][]string{},
		vagueBudgets: namespaces{}, unreadBudgets: namespaces{}, unreadAutoscalers: namespaces{},
	}
	objects = slices.Clone(objects)
	slices.SortStableFunc(objects, func(a, b *Object) int { return strings.Compare(a.place.key, b.place.key) })
	s.index(objects)
	s.hasWorkloads = unreadWorkloads || slices.ContainsFunc(objects, (*Object).HasPod)
	// Floors come before budgets, which count them.
	for _, o := range objects {
		if o.autoscaler != nil {
			s.linkAutoscaler(o)
		}
	}
	for _, o := range objects {
		if o.scale != nil {
			o.admit()
		}
		if o.selection != nil {
			s.linkSelection(o)
		}
	}
}

func (s *Scope) index(objects []*Object) {
	type definition struct {
		identity
		group, unit string
	}
	seen := map[definition]bool{}
	for i, o := range objects {
		if i > 0 && o.place.file != objects[i-1].place.file {
			seen = map[definition]bool{}
		}
		o.scope = s
		if o.hasUnknownLabels() {
			s.unknownPods = append(s.unknownPods, o)
		}
		if o.id.Name == "" {
			// Each object with a generated name is one of its own.
			s.pods.add(o, &copies{objects: []*Object{o}})
			continue
		}
		defined := definition{o.identity(), kinds.GroupOf(o.id.APIVersion), o.place.Unit}
		o.repeated, seen[defined] = seen[defined], true
		if !isReferredTo(o.id) {
			continue
		}
		own := s.file(o.identity(), o)
		if !o.clusterScoped {
			s.file(identity{o.id.Kind, anyNamespace, o.id.Name}, o)
		}
		s.pods.add(o, own)
		if o.scale != nil && len(own.objects) == 1 {
			s.scalable[o.id.Kind] = append(s.scalable[o.id.Kind], o.id.Name)
		}
		if o.id.Kind == "LimitRange" && len(own.objects) == 1 {
			s.limitRanges[o.namespace] = append(s.limitRanges[o.namespace], own)
			s.limitRanges[anyNamespace] = append(s.limitRanges[anyNamespace], own)
		}
	}
}

// isReferredTo is false for the common kinds that nothing looks up by name, which are half of most scopes.
func isReferredTo(id finding.Object) bool {
	switch kinds.GroupOf(id.APIVersion) {
	case "rbac.authorization.k8s.io", "networking.k8s.io":
		return false
	default:
		return id.APIVersion != "v1" || id.Kind != "Service"
	}
}

func (s *Scope) file(id identity, o *Object) *copies {
	c := s.named[id]
	if c == nil {
		c = &copies{}
		s.named[id] = c
	}
	c.objects = append(c.objects, o)
	return c
}

// visibleNamespaces are the index entries that may hold what shares the object's namespace.
func (o *Object) visibleNamespaces() []string {
	if o.namespace == "" {
		return []string{anyNamespace}
	}
	return []string{o.namespace, ""}
}

// find returns the nearest objects of a kind and name that may be in this one's namespace.
func (o *Object) find(kind, name string) []*Object {
	var found []*Object
	for _, namespace := range o.visibleNamespaces() {
		nearest := o.scope.named[identity{kind, namespace, name}].nearest(o)
		if len(nearest) > 0 && (len(found) == 0 || closeness(o, nearest[0]) > closeness(o, found[0])) {
			found = nearest
		}
	}
	return found
}

// all reports whether the named object is in the scope and each of its nearest copies passes the test.
func (o *Object) all(kind, name string, test func(*Object) bool) bool {
	found := o.find(kind, name)
	return len(found) > 0 && !slices.ContainsFunc(found, func(other *Object) bool { return !test(other) })
}

// namespaceObject returns the Namespace that the object is known to be in, or an empty one.
func (o *Object) namespaceObject() *Object {
	if o.scope != nil {
		if nearest := o.scope.named[identity{kind: "Namespace", name: o.namespace}].nearest(o); len(nearest) > 0 {
			return nearest[0]
		}
	}
	return &Object{}
}

// Bundled returns the Secrets that the ManagedResources among the objects name, and that these can see.
func Bundled(objects []*Object) map[*Object]bool {
	namespaces := map[string][]string{}
	for _, o := range objects {
		for _, name := range o.secretRefs {
			namespaces[name] = append(namespaces[name], o.namespace)
		}
	}
	secrets := map[*Object]bool{}
	for _, o := range objects {
		if o.id.Kind == "Secret" {
			in := namespaces[o.id.Name]
			secrets[o] = o.namespace == "" && len(in) > 0 || slices.Contains(in, o.namespace) || slices.Contains(in, "")
		}
	}
	return secrets
}
