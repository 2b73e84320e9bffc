package relate

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/trellis/trellis/internal/relate/quota"
)

// mostLimitersCompared bounds the LimitRanges, and the quotas, with which one object is compared.
const mostLimitersCompared = 64

// limitIndex holds the LimitRanges and the quotas of a scope, and what the other objects take of them.
type limitIndex struct {
	// limiters lists them by namespace and kind, sorted by place, and all of a kind under anyNamespace.
	limiters map[namespaced][]*node
	// unknownRanges are the namespaces with a LimitRange whose values are unknown.
	unknownRanges namespaceSet
	// resized has the namespaces of the VerticalPodAutoscalers of each kind and name.
	resized      map[identity]namespaceSet
	environments environments
	// ledgers has what is taken of each quota, by environment.
	ledgers map[*node]map[string]*ledger
	// isPartial says that the scope lacks objects, among which may be a LimitRange.
	isPartial bool
}

// ledger is what some objects take of a quota together.
type ledger struct {
	used    corev1.ResourceList
	objects int
	// isUnsure says that one of the amounts is.
	isUnsure bool
}

// linkLimits needs the counts of the workloads to be final.
func (g *Graph) linkLimits(nodes []*node, sight Sight) {
	g.limits = limitIndex{
		limiters: map[namespaced][]*node{}, unknownRanges: namespaceSet{}, resized: map[identity]namespaceSet{},
		environments: environments{}, ledgers: map[*node]map[string]*ledger{}, isPartial: sight == Some,
	}
	for _, n := range nodes {
		if n.resources != nil {
			g.limits.add(n)
		}
	}
	if len(g.limits.limiters) == 0 {
		return
	}
	latest := map[identity]*node{}
	var consumers []*node
	for _, n := range nodes {
		if n.resources == nil || n.kind == resizerKind {
			continue
		}
		earlier := latest[n.identity]
		if n.name != "" {
			latest[n.identity] = n
		}
		if earlier != nil {
			g.limits.environments.addCopies(earlier, n)
		}
		if n.consumes() && (earlier == nil || earlier.place.key != n.place.key) {
			consumers = append(consumers, n)
		}
	}
	for _, n := range consumers {
		for _, d := range n.admit().demands {
			if d.isLasting && d.link.isSure && len(d.excesses()) == 0 {
				g.limits.enter(n, d)
			}
		}
	}
}

func (x *limitIndex) add(n *node) {
	switch target := n.resources.resizes; {
	case n.isLimiter():
		for _, namespace := range [...]string{n.namespace, anyNamespace} {
			key := namespaced{namespace, n.kind}
			x.limiters[key] = append(x.limiters[key], n)
		}
	case n.kind == limitRangeKind:
		x.unknownRanges.add(n.Summary)
	case target != nil:
		if x.resized[*target] == nil {
			x.resized[*target] = namespaceSet{}
		}
		x.resized[*target].add(n.Summary)
	}
}

func (x *limitIndex) enter(n *node, d demand) {
	if x.ledgers[d.link.node] == nil {
		x.ledgers[d.link.node] = map[string]*ledger{}
	}
	ledgers := x.ledgers[d.link.node]
	environment := x.environments.of(n)
	if ledgers[environment] == nil {
		ledgers[environment] = &ledger{used: corev1.ResourceList{}}
	}
	ledgers[environment].add(ledger{used: d.floor, objects: 1, isUnsure: !d.isCertain})
}

func (l *ledger) add(more ledger) {
	quota.Add(l.used, more.used, 1)
	l.objects += more.objects
	l.isUnsure = l.isUnsure || more.isUnsure
}

// taken returns what an environment and those round it take of a quota.
func (x *limitIndex) taken(of *node, environment string) ledger {
	total := ledger{used: corev1.ResourceList{}}
	for outer := range keyStarts(environment) {
		total.add(orZero(x.ledgers[of][outer]))
	}
	return total
}

// limiterLink is a LimitRange or a quota that may hold for an object.
type limiterLink struct {
	*node
	isSure bool
}

// limiters returns those of a kind that may hold for the object. Without a namespace on both, one counts only for its
// own folder and those below, since a repository of examples has many that have nothing to do with each other.
func (n *node) limiters(kind string) (links []limiterLink) {
	index := &n.graph.limits
	for _, namespace := range n.visibleNamespaces() {
		candidates := index.limiters[namespaced{namespace, kind}]
		nearest := n.nearest(candidates)
		if len(candidates) > mostLimitersCompared {
			candidates = nearest[:min(len(nearest), mostLimitersCompared)]
		}
		for _, other := range candidates {
			sharesNamespace := other.namespace == n.namespace
			switch {
			case sharesNamespace && !index.environments.together(n, other):
			case sharesNamespace && n.namespace != "":
				links = append(links, limiterLink{other, true})
			case strings.HasPrefix(n.place.file, folderOf(other.place.file)):
				isSure := sharesNamespace && n.isBeside(other) && slices.Contains(nearest, other)
				links = append(links, limiterLink{other, isSure})
			}
		}
	}
	return links
}

func (n *node) isBeside(other *node) bool {
	return folderOf(n.place.file) == folderOf(other.place.file)
}

// isResized reports whether a VerticalPodAutoscaler may set the workload's requests and limits.
func (n *node) isResized() bool {
	return n.graph.limits.resized[identity{kind: n.kind, name: n.name}].mayHold(n.Summary)
}

// doubtfulResources are those that some LimitRange may fill in.
func (n *node) doubtfulResources() (names []corev1.ResourceName) {
	if n.graph.limits.unknownRanges.mayHold(n.Summary) {
		names = append(names, corev1.ResourceCPU, corev1.ResourceMemory, corev1.ResourceEphemeralStorage)
	}
	for _, name := range n.defaultRequests() {
		names = append(names, corev1.ResourceName(name))
	}
	return names
}

// mayGetSidecar reports whether a container may be added to the pods on admission.
func (n *node) mayGetSidecar() bool {
	return n.pod.getsSidecar || n.namespaceEnvironment().injectsSidecar
}
