package references

import (
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
)

// Offer is what a target has for those that name it.
type Offer struct {
	// Keys are sorted. They are all that it will have if HasAllKeys is set, and likewise the Ports.
	Keys                    []string
	Ports                   []Port
	HasAllKeys, HasAllPorts bool
	// IsCopied says that a controller copies it to other namespaces.
	IsCopied bool
}

// Port is one of a Service, or a Gateway's listener.
type Port struct {
	Name, Number string
	// Target is the pods' port.
	Target string
}

var (
	// copyingMarks are parts of the annotations that have an object copied to other namespaces.
	copyingMarks = []string{"reflector.", "replicator.", "kubed.appscode.com/", "secretgen.carvel.dev/", "/replicate"}
	// fillingMarks are parts of the labels and annotations that have a controller add keys, or leave in place those
	// that something else has added.
	fillingMarks = []string{
		"inject", "generator", "/reflects", "/replicate-from", "sealedsecrets.", "resources.gardener.cloud/purpose",
		"resources.gardener.cloud/ignore", "kustomize.toolkit.fluxcd.io/ssa", "argocd.argoproj.io/compare-options",
	}
)

// OfferOf returns what an object of a kind that references lead to has for them.
func OfferOf(root *tree.Node, target *kinds.Target, fields unknown.Fields) Offer {
	offer := Offer{IsCopied: target.Keys != nil && hasMark(root.Get("metadata"), copyingMarks)}
	if target.Keys != nil {
		offer.readKeys(root, target.Keys, fields)
	}
	if target.Ports != "" {
		offer.readPorts(root, target.Ports, fields)
	}
	return offer
}

func (o *Offer) readKeys(root *tree.Node, holders []string, fields unknown.Fields) {
	isFilled := hasMark(root.Get("metadata"), fillingMarks) ||
		root.Get("type").Str() == "kubernetes.io/service-account-token"
	var keys []string
	for _, holder := range holders {
		isFilled = isFilled || fields.Cover(tree.Keys(holder))
		for _, entry := range root.Get(holder).Entries() {
			keys = append(keys, entry.Key)
		}
	}
	if !isFilled {
		o.setKeys(keys)
	}
}

func (o *Offer) setKeys(keys []string) {
	slices.Sort(keys)
	o.Keys = keys
	o.HasAllKeys = !slices.ContainsFunc(keys, unknown.IsPlaceholder)
}

func (o *Offer) readPorts(root *tree.Node, field string, fields unknown.Fields) {
	path := tree.Keys("spec", field)
	// Any port of an external name can be asked for, and of a headless Service that lists none.
	o.HasAllPorts = len(root.At(path).Items()) > 0 && root.Get("spec", "type").Str() != "ExternalName"
	for i, item := range root.At(path).Items() {
		number, isNumber := item.Get("port").Int()
		if !isNumber || fields.Cover(path.Item(i).Child("name")) {
			o.HasAllPorts = false
		}
		port := Port{Name: item.Get("name").Str(), Number: strconv.FormatInt(number, 10)}
		if target := item.Get("targetPort"); target != nil {
			port.Target = target.Text
		}
		o.Ports = append(o.Ports, port)
	}
}

// HasKey reports whether the key is among the known ones.
func (o *Offer) HasKey(key string) bool {
	_, found := slices.BinarySearch(o.Keys, key)
	return found
}

// HasPort reports whether a port has this number or, for a string, this name.
func (o *Offer) HasPort(wanted *tree.Node) bool {
	return slices.ContainsFunc(o.Ports, func(port Port) bool {
		return port.Number == wanted.Text && !wanted.Is(tree.String) || port.Name == wanted.Text
	})
}

func hasMark(metadata *tree.Node, marks []string) bool {
	isMarked := func(entry tree.Node) bool {
		return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(entry.Key, mark) })
	}
	return slices.ContainsFunc(metadata.Get("annotations").Entries(), isMarked) ||
		slices.ContainsFunc(metadata.Get("labels").Entries(), isMarked)
}
