package custom

import "github.com/trellis/trellis/internal/core/tree"

// Manual is the schema of one version of a kind as it was written, with its descriptions.
type Manual struct {
	APIVersion, Kind string
	Schema           *tree.Node
}

// ManualOf returns that of the version which a CRD stores or, if it does not serve that, of the last that it does.
func ManualOf(crd *tree.Node) Manual {
	group, kind := Defines(crd)
	manual := Manual{Kind: kind}
	for _, entry := range crd.Get("spec", "versions").Items() {
		if !entry.Get("served").True() {
			continue
		}
		manual.APIVersion = group + "/" + entry.Get("name").Str()
		manual.Schema = entry.Get("schema", "openAPIV3Schema")
		if entry.Get("storage").True() {
			break
		}
	}
	return manual
}

// Source returns the schema that was given to [Schemas.Definition], and nil for a definition that was made of a CRD.
func (d *Definition) Source() *tree.Node {
	return d.source
}
