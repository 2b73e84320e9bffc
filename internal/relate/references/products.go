package references

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
)

// Product is an object that a controller will make.
type Product struct {
	Kind, Name string
	// Everywhere says that it may be made in any namespace, and not just in its maker's.
	Everywhere bool
	Offer      Offer
}

// firstPod ends the name under which the claims of all of a StatefulSet's pods are known.
const firstPod = "-0"

// ProductsOf lists what controllers make for the object.
func ProductsOf(root *tree.Node, traits *kinds.Traits, fields unknown.Fields) []Product {
	var products []Product
	for i := range traits.Makes {
		made := &traits.Makes[i]
		for _, name := range namesOf(root, made) {
			products = append(products, Product{made.Kind, name, made.Everywhere, offerOfProduct(root, made, fields)})
		}
	}
	return products
}

// OfFirstPod returns the name of the first pod's claim, given that of any pod of a StatefulSet.
func OfFirstPod(claim string) string {
	start, isNumbered := strings.CutSuffix(strings.TrimRight(claim, "0123456789"), "-")
	if !isNumbered {
		return claim
	}
	return start + firstPod
}

func namesOf(root *tree.Node, made *kinds.Product) []string {
	isAsking := func(annotation tree.Node) bool {
		isStart := func(start string) bool { return strings.HasPrefix(annotation.Key, start) }
		return slices.ContainsFunc(made.IfAnnotated, isStart)
	}
	if made.IfAnnotated != nil && !slices.ContainsFunc(root.Get("metadata", "annotations").Entries(), isAsking) {
		return nil
	}
	own := root.Get("metadata", "name").Str()
	var names []string
	for _, pattern := range made.Names {
		if len(names) > 0 {
			break
		}
		walk(root, pattern, nil, func(name *tree.Node, _ tree.Path) {
			if name.Str() != "" {
				names = append(names, name.Text)
			}
		})
	}
	if len(names) == 0 && !made.OnlyIfNamed {
		names = []string{own}
	}
	suffixes := made.Suffixes
	if made.PerPod {
		suffixes = []string{"-" + own + firstPod}
	}
	if suffixes == nil {
		return names
	}
	var whole []string
	for _, name := range names {
		for _, suffix := range suffixes {
			whole = append(whole, name+suffix)
		}
	}
	return whole
}

func offerOfProduct(root *tree.Node, made *kinds.Product, fields unknown.Fields) Offer {
	var offer Offer
	isFilled := false
	spec := root.Get("spec")
	for _, metadata := range [...]*tree.Node{
		root.Get("metadata"), spec.Get("secretTemplate"), spec.Get("template", "metadata"),
		spec.Get("target", "template", "metadata"),
	} {
		offer.IsCopied = offer.IsCopied || hasMark(metadata, copyingMarks)
		isFilled = isFilled || hasMark(metadata, []string{"inject"})
	}
	if made.Keys == nil || isFilled || fields.Cover(tree.Keys("spec")) {
		return offer
	}
	if keys := made.Keys(root); len(keys) > 0 {
		offer.setKeys(keys)
	}
	return offer
}
