package relate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/relate/references"
	"github.com/trellis/trellis/internal/validate/decode"
)

// links are what an object has to do with others by their names.
type links struct {
	// named are the objects that it refers to, and products those that a controller makes for it.
	named    []identity
	products []*Summary
	monitor  *monitorSummary
	helmHook helmHook
}

var noLinks links

// targetSummary is what an object has for those that name it.
type targetSummary struct {
	references.Offer
	// labels are a Service's own.
	labels labelList
	// madeBy is set for an object that is not written anywhere, but that a controller makes for this one.
	madeBy *Summary
}

// monitorSummary says which Services a ServiceMonitor scrapes.
type monitorSummary struct {
	selector podSelector
	// namespaces may hold anyNamespace.
	namespaces []string
}

// helmHook is what Helm makes of an object's annotations.
type helmHook struct {
	weight     int32
	preInstall bool
}

// readLinks keeps what the object names, makes and offers. Where it names something is read again for its own facts.
func (s *Summary) readLinks(root *tree.Node, fields unknown.Fields) {
	s.links = &links{}
	references.Uses(root, s.traits, func(use *references.Use) {
		if named := s.identityOf(use); len(s.named) == 0 || s.named[len(s.named)-1] != named {
			s.named = append(s.named, named)
		}
	})
	if target := s.traits.Target; target != nil && (target.Keys != nil || target.Ports != "") {
		s.target = &targetSummary{Offer: references.OfferOf(root, target, fields)}
		if s.kind == "Service" {
			s.target.labels = newLabelList(stringMap(root.Get("metadata", "labels"), ""))
		}
	}
	if s.traits.Monitors {
		s.monitor = s.readMonitor(root, fields)
	}
	if s.hook != "" {
		s.helmHook = readHelmHook(root.Get("metadata", "annotations"))
	}
	for _, product := range references.ProductsOf(root, s.traits, fields) {
		s.products = append(s.products, s.summariseProduct(product))
	}
	if s.named == nil && s.products == nil && s.monitor == nil && s.hook == "" {
		s.links = &noLinks
	}
}

func (s *Summary) identityOf(use *references.Use) identity {
	named := identity{kind: use.Kind, name: use.Name}
	if !isClusterWide(use.Kind) {
		named.namespace = cmp.Or(use.Namespace, s.namespace)
	}
	return named
}

func isClusterWide(kind string) bool {
	row := kinds.TargetNamed(kind)
	return row != nil && (row.Target.ClusterWide || kinds.ClusterScoped(row.Groups[0], kind))
}

func (s *Summary) summariseProduct(product references.Product) *Summary {
	made := &Summary{
		identity: identity{kind: product.Kind, name: product.Name},
		place:    s.place, settings: s.settings, traits: kinds.TargetNamed(product.Kind), links: &links{helmHook: s.helmHook},
		target: &targetSummary{Offer: product.Offer, madeBy: s},
	}
	if !product.Everywhere {
		made.namespace = s.namespace
	}
	return made
}

// maker returns the object that is written: this one, or the one for which it is made.
func (s *Summary) maker() *Summary {
	return cmp.Or(orZero(s.target).madeBy, s)
}

func (s *Summary) isProduct() bool {
	return s.maker() != s
}

// readMonitor returns nil if it cannot be told what is selected.
func (s *Summary) readMonitor(root *tree.Node, fields unknown.Fields) *monitorSummary {
	selectorPath, namespacesPath := tree.Keys("spec", "selector"), tree.Keys("spec", "namespaceSelector")
	var written metav1.LabelSelector
	if root.At(selectorPath) == nil || fields.Touch(selectorPath) || fields.Touch(namespacesPath) ||
		len(decode.Into(root.At(selectorPath), &written)) > 0 || len(written.MatchLabels) == 0 {
		return nil
	}
	monitor := &monitorSummary{selector: newPodSelector(&written)}
	for _, name := range root.At(namespacesPath).Get("matchNames").Items() {
		monitor.namespaces = append(monitor.namespaces, name.Text)
	}
	switch {
	case root.At(namespacesPath).Get("any").True():
		monitor.namespaces = []string{anyNamespace}
	case monitor.namespaces == nil:
		monitor.namespaces = []string{cmp.Or(s.namespace, anyNamespace)}
	}
	return monitor
}

func (m *monitorSummary) mayWatch(namespace string) bool {
	return namespace == "" || m.namespaces[0] == anyNamespace || slices.Contains(m.namespaces, namespace)
}

func readHelmHook(annotations *tree.Node) (hook helmHook) {
	for event := range strings.SplitSeq(annotations.Get("helm.sh/hook").Str(), ",") {
		hook.preInstall = hook.preInstall || strings.EqualFold(strings.TrimSpace(event), "pre-install")
	}
	// Helm takes a weight that is no number for zero.
	if weight, err := strconv.ParseInt(annotations.Get("helm.sh/hook-weight").Str(), 10, 32); err == nil {
		hook.weight = int32(weight)
	}
	return hook
}
