package kustomize

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
)

// Most of a large overlay is the schemas of CRDs, which Kustomize would parse, copy at every level and write again.
// So it gets a ticket in place of each, and the written schema goes into its result. Whatever reads or changes
// something inside a schema has to name its key, and then Kustomize gets the real one.
const (
	schemaKey    = "openAPIV3Schema"
	ticketPrefix = markPrefix + "schema-"
)

// withholdSchemas gives a ticket to each schema that nothing in the plan can look into.
func (p *plan) withholdSchemas() {
	var crds []*write
	for _, w := range p.writes {
		if w.action == kustomization.Resource && w.node.Get("kind").Str() == "CustomResourceDefinition" {
			crds = append(crds, w)
		}
	}
	// A folder of plugins can put together any configuration.
	if len(crds) == 0 || len(p.pluginFolders) > 0 || slices.ContainsFunc(p.instructions, p.namesSchemaKey) {
		return
	}
	for _, w := range p.writes {
		if w.action == kustomization.PatchFile && p.namesSchemaKey(w.node) {
			crds = untouchedBy(w, crds)
		}
	}
	for _, w := range crds {
		if !w.doc.Ambiguous && len(w.doc.Flaws) == 0 {
			p.giveTickets(w)
		}
	}
}

// namesSchemaKey passes over inline patches and configurations, which are asked in their own right.
func (p *plan) namesSchemaKey(root *tree.Node) bool {
	for node := range root.Descendants() {
		if node.Key == schemaKey || p.inline[node] == nil && strings.Contains(node.Text, schemaKey) {
			return true
		}
	}
	return false
}

// untouchedBy takes a patch that names none of the CRDs to be for one that was renamed, which may be any.
func untouchedBy(patch *write, crds []*write) []*write {
	name := regexp.QuoteMeta(patch.node.Get("metadata", "name").Str())
	if patch.target != nil {
		name = patch.target.selector.Get("name").Str()
	}
	pattern, err := regexp.Compile("^(?:" + name + ")$")
	isMeant := func(crd *write) bool { return pattern.MatchString(crd.node.Get("metadata", "name").Str()) }
	if err != nil || !slices.ContainsFunc(crds, isMeant) {
		return nil
	}
	return slices.DeleteFunc(crds, isMeant)
}

func (p *plan) giveTickets(crd *write) {
	versions := crd.node.Get("spec", "versions").Items()
	for i := range versions {
		if schema := versions[i].Get("schema", schemaKey); schema.Is(tree.Map) && p.tickets[schema] == "" {
			ticket := ticketPrefix + strconv.Itoa(len(p.withheldSchemas))
			p.tickets[schema], p.withheldSchemas[ticket] = ticket, schema
			p.abridged[crd.doc] = true
		}
	}
}

// returnSchemas redeems the tickets in a built object, wherever a patch has moved or copied them.
func (p *plan) returnSchemas(node *tree.Node) {
	if schema := p.withheldSchemas[node.Text]; schema != nil {
		node.Kind, node.Text, node.Children = schema.Kind, "", schema.Children
		return
	}
	for i := range node.Children {
		p.returnSchemas(&node.Children[i])
	}
}
