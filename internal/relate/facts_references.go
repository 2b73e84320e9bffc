package relate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/defaulting/suggest"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/relate/references"
)

// brokenReferences are those of an object that do not hold.
type brokenReferences struct {
	Missing []missingFacts `json:"missing,omitempty"`
	Keys    []detailFacts  `json:"keys,omitempty"`
	Ports   []detailFacts  `json:"ports,omitempty"`
	Late    []lateFacts    `json:"late,omitempty"`
}

type missingFacts struct {
	Path     tree.Path `json:"path"`
	Kind     string    `json:"kind"`
	Name     string    `json:"name"`
	NearMiss string    `json:"near_miss,omitempty"`
	// Absent says that the whole scope is in sight, and that nothing in it is likely to make the target.
	Absent bool `json:"absent,omitempty"`
}

// detailFacts are about a key or a port that its target lacks.
type detailFacts struct {
	Path   tree.Path `json:"path"`
	Target string    `json:"target"`
	// Wanted is spelt for a message.
	Wanted   string `json:"wanted"`
	NearMiss string `json:"near_miss,omitempty"`
	Certain  bool   `json:"certain,omitempty"`
	// Empty says that the target has no keys at all, and OfPods that the port is one that the Service forwards to.
	Empty  bool `json:"empty,omitempty"`
	OfPods bool `json:"of_pods,omitempty"`
}

// lateFacts are about a target that Helm creates only after the hook that needs it.
type lateFacts struct {
	Path   tree.Path `json:"path"`
	Target string    `json:"target"`
	// Order is "ordinary" for a target that is no such hook, and else "weight" or "name", by which it comes later.
	Order string `json:"order"`
}

// referenceCheck follows the references of one object.
type referenceCheck struct {
	*node
	broken brokenReferences
	// seen keeps a target that is named several times from being reported more than once.
	seen map[identity]bool
}

func brokenReferencesOf(n *node, root *tree.Node) *brokenReferences {
	c := referenceCheck{node: n}
	references.Uses(root, n.traits, c.follow)
	if n.HasPod() {
		c.followSubPaths(root)
	}
	if len(c.broken.Missing)+len(c.broken.Keys)+len(c.broken.Ports)+len(c.broken.Late) == 0 {
		return nil
	}
	return new(c.broken)
}

func (c *referenceCheck) follow(use *references.Use) {
	if use.Target != nil && use.Target.Provides(use.Name) {
		return
	}
	wanted := c.identityOf(use)
	found := c.resolve(wanted)
	if len(found) == 0 {
		c.addMissing(use, wanted)
		return
	}
	use.Details(func(key references.Detail) { c.followKey(key, wanted, found, !use.Idle) }, use.Keys)
	use.Details(func(port references.Detail) { c.followPort(port, wanted, found) }, use.Ports...)
	if use.DefaultPort != 0 && !use.Writes(use.Ports[0]) {
		port := &tree.Node{Kind: tree.Int, Text: strconv.Itoa(int(use.DefaultPort))}
		c.followPort(references.Detail{Value: port, Path: use.PathTo(use.Ports[0])}, wanted, found)
	}
	if c.blocksInstall() && !use.Dispensable && !use.Idle {
		c.followOrder(use, wanted, found)
	}
}

func (c *referenceCheck) isFirstOf(wanted identity) bool {
	if c.seen == nil {
		c.seen = map[identity]bool{}
	}
	isFirst := !c.seen[wanted]
	c.seen[wanted] = true
	return isFirst
}

func (c *referenceCheck) addMissing(use *references.Use, wanted identity) {
	if !c.isFirstOf(wanted) {
		return
	}
	missing := missingFacts{Path: use.Path(), Kind: wanted.kind, Name: wanted.name, NearMiss: c.nearMissOf(wanted)}
	isPlatform := orZero(use.Target).IsPlatform || wanted.namespace == "kube-system" && c.namespace != wanted.namespace
	missing.Absent = c.graph.sight != Some && !isPlatform && !c.graph.references.withUnknownNames[wanted.kind] &&
		!c.isMadeOutOfSight(wanted)
	if missing.Absent || missing.NearMiss != "" {
		c.broken.Missing = append(c.broken.Missing, missing)
	}
}

func (c *referenceCheck) followKey(key references.Detail, wanted identity, found []*node, isNeeded bool) {
	hasKey := func(target *node) bool { return target.target.HasKey(key.Value.Text) }
	if c.mayGainKeys(wanted, found) || slices.ContainsFunc(found, hasKey) {
		return
	}
	keys := found[0].target.Keys
	facts := detailFacts{
		Path: slices.Clone(key.Path), Target: describeTarget(found[0]), Wanted: strconv.Quote(key.Value.Text),
		Certain: isNeeded && c.surelyMeans(wanted, found), Empty: len(keys) == 0,
	}
	// Only a key that is nearly the wanted one is shown, since a slip can make a secret part of a key.
	if meant, _ := suggest.Closest(key.Value.Text, keys[:min(len(keys), mostNamesCompared)]); meant != "" {
		facts.NearMiss = fmt.Sprintf("did you mean %q?", meant)
	}
	c.broken.Keys = append(c.broken.Keys, facts)
}

// followSubPaths looks at the keys that are mounted as single files. A missing one becomes an empty folder.
func (c *referenceCheck) followSubPaths(root *tree.Node) {
	references.SubPaths(root, c.traits, func(kind, name string, key references.Detail) {
		wanted := identity{kind, name, c.namespace}
		if found := c.resolve(wanted); len(found) > 0 {
			c.followKey(key, wanted, found, false)
		}
	})
}

func (c *referenceCheck) followPort(port references.Detail, wanted identity, found []*node) {
	mayHave := func(target *node) bool { return !target.target.HasAllPorts || target.target.HasPort(port.Value) }
	if slices.ContainsFunc(found, mayHave) {
		return
	}
	ports := found[0].target.Ports
	facts := detailFacts{
		Path: slices.Clone(port.Path), Target: describeTarget(found[0]), Wanted: string(port.Value.JSON()),
		NearMiss: describePorts(ports), Certain: c.surelyMeans(wanted, found),
		OfPods: slices.ContainsFunc(ports, func(other references.Port) bool { return other.Target == port.Value.Text }),
	}
	c.broken.Ports = append(c.broken.Ports, facts)
}

func describePorts(ports []references.Port) string {
	const mostShown = 8
	var shown []string
	for _, port := range ports[:min(len(ports), mostShown)] {
		if port.Name == "" {
			shown = append(shown, port.Number)
		} else {
			shown = append(shown, fmt.Sprintf("%s (%s)", port.Number, port.Name))
		}
	}
	if len(ports) > mostShown {
		shown = append(shown, "...")
	}
	return "it has " + strings.Join(shown, ", ")
}

func describeTarget(target *node) string {
	if target.isProduct() {
		return fmt.Sprintf("%s of %s", target, target.maker())
	}
	return target.String()
}

// blocksInstall reports whether Helm waits for the object's pods to finish before it creates anything else.
func (n *node) blocksInstall() bool {
	return n.helmHook.preInstall && n.place.IsChart && (n.kind == "Job" || n.traits.Count() == kinds.Single)
}

func (c *referenceCheck) followOrder(use *references.Use, wanted identity, found []*node) {
	order := ""
	// Any other definition may be there in time, however far away it is written.
	for _, namespace := range namespacesSeenFrom(wanted.namespace) {
		for _, target := range c.graph.names.lookup(wanted.kind, namespace, wanted.name) {
			if order = c.orderOf(target); order == "" {
				return
			}
		}
	}
	// A class that no pod can do without has usually come with the cluster.
	if order != "" && !isClusterWide(wanted.kind) && c.isFirstOf(wanted) {
		c.broken.Late = append(c.broken.Late, lateFacts{Path: use.Path(), Target: describeTarget(found[0]), Order: order})
	}
}

// orderOf says why Helm creates the target after this hook, or is empty.
func (n *node) orderOf(target *node) string {
	switch byWeight := cmp.Compare(target.helmHook.weight, n.helmHook.weight); {
	case target.place.Unit != n.place.Unit:
		return ""
	case !target.helmHook.preInstall:
		return "ordinary"
	case byWeight > 0:
		return "weight"
	case byWeight == 0 && target.maker().name > n.name:
		return "name"
	default:
		return ""
	}
}
