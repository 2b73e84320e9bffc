package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/custom"
	"github.com/trellis/trellis/internal/validate/manifest"
)

// reloadTime is ample for the server to start using a changed CRD, of which it gives no sign.
const reloadTime = 5 * time.Second

// existing is a custom resource that the server has, and the valid manifest of which it is a change.
type existing struct {
	sample
	base, stored *tree.Node
}

// custom creates resources under CRDs that demand next to nothing, puts the real CRDs in their place, and then tries
// changes. So some resources break the rules already, which is what ratcheting is for.
func (u *updates) custom(ctx context.Context, objects []sample, o options) error {
	bases, crds := withDefinitions(objects, u.server.minor)
	if len(bases) == 0 {
		return errors.New("there is no custom resource with a CRD")
	}
	u.mutator = newMutator(bases, o.seed)
	for _, crd := range crds {
		if err := u.applyDefinition(ctx, loosened(crd.root, "")); err != nil {
			return err
		}
	}
	time.Sleep(reloadTime)
	clear(u.server.resources)
	rounds := o.count / editsPerRound
	if len(o.custom) == 0 {
		rounds /= 8
	}
	var resources []existing
	for round := range rounds {
		resource, err := u.createChanged(ctx, bases[round%len(bases)], round)
		if err != nil {
			return err
		}
		if resource.stored != nil {
			resources = append(resources, resource)
		}
	}
	for _, crd := range crds {
		if err := u.applyDefinition(ctx, crd.root); err != nil {
			return err
		}
	}
	time.Sleep(reloadTime)
	for _, resource := range resources {
		if err := u.tryChanges(ctx, resource); err != nil {
			return err
		}
	}
	return nil
}

// withDefinitions returns the custom resources that have a CRD, and those CRDs.
func withDefinitions(objects []sample, minor int) (resources []sample, crds []*installed) {
	byKind := map[string]*installed{}
	for _, object := range objects {
		if group, kind := custom.Defines(object.root); kind != "" && byKind[group+"/"+kind] == nil {
			// No webhook is there to convert.
			root := withValue(object.root.Without("status"), tree.Keys("spec", "conversion"), nil)
			byKind[group+"/"+kind] = &installed{root, custom.NewDefinition(root).ForRelease(minor)}
		}
	}
	for _, object := range objects {
		id := finding.Identify(object.root)
		object.crd = byKind[kinds.GroupOf(id.APIVersion)+"/"+id.Kind]
		if object.crd == nil || id.Name == "" || slices.ContainsFunc(object.crd.definition.Validate(object.root), isError) {
			continue
		}
		object.root = portable(object.root)
		resources = append(resources, object)
		if !slices.Contains(crds, object.crd) {
			crds = append(crds, object.crd)
		}
	}
	return resources, crds
}

// loosened keeps of a CRD's schemas the structure, the defaults and the keys of lists.
func loosened(node *tree.Node, parentKey string) *tree.Node {
	if node.Key == "default" && parentKey != "properties" {
		return node
	}
	result := node.Without()
	if node.Key != "properties" || parentKey == "properties" {
		result = node.Without("x-kubernetes-validations", "enum", "pattern", "format", "minimum", "maximum", "minLength",
			"maxLength", "minItems", "maxItems", "minProperties", "maxProperties", "multipleOf", "exclusiveMinimum",
			"exclusiveMaximum", "allOf", "anyOf", "oneOf", "not")
		if node.Key != "items" {
			result = result.Without("required")
		}
	}
	for i := range result.Children {
		result.Children[i] = *loosened(&result.Children[i], node.Key)
	}
	return result
}

func (u *updates) applyDefinition(ctx context.Context, crd *tree.Node) error {
	address, err := u.server.address(ctx, crd, "")
	if err != nil {
		return err
	}
	result, err := u.server.apply(ctx, address, crd, false)
	if err == nil && result.stored == nil {
		err = fmt.Errorf("the server refuses %s: %.400s", address, result.message)
	}
	return err
}

func renamed(root *tree.Node, name string) *tree.Node {
	return withValue(root, tree.Keys("metadata", "name"), &tree.Node{Kind: tree.String, Text: name})
}

func (u *updates) createChanged(ctx context.Context, base sample, round int) (existing, error) {
	base.root = renamed(base.root, fmt.Sprint("old-", round))
	resource := existing{sample: base, base: base.root}
	address, err := u.server.address(ctx, base.root, "")
	if err != nil {
		return resource, err
	}
	for range u.mutator.random.IntN(6) {
		changed := u.edit(resource.sample, nil)
		alone, err := u.server.apply(ctx, address, changed, true)
		if err != nil {
			return resource, err
		}
		if alone.stored != nil {
			resource.root = changed
		}
	}
	created, err := u.server.apply(ctx, address, resource.root, false)
	resource.stored = created.stored
	return resource, err
}

func (u *updates) tryChanges(ctx context.Context, before existing) error {
	for i := range editsPerRound {
		after := before.base
		if i > 0 {
			after = u.edit(before.sample, before.stored)
		}
		var results [2]applied
		for i, root := range []*tree.Node{after, renamed(after, "new")} {
			address, err := u.server.address(ctx, root, "")
			if err == nil {
				results[i], err = u.server.apply(ctx, address, root, true)
			}
			if err != nil {
				return err
			}
		}
		result, alone := results[0], results[1]
		revision := tree.Keys("metadata", "resourceVersion")
		whole, err := u.server.submit(ctx, http.MethodPut,
			"/"+after.Get("metadata", "name").Str()+"?dryRun=All&fieldValidation=Strict",
			withValue(after, revision, before.stored.At(revision)))
		if err != nil {
			return err
		}
		findings := customFindings(before.sample, after, u.server.minor)
		switch {
		case (whole.status == http.StatusOK) != (result.stored != nil):
			u.byTool++
		case alone.stored != nil:
			u.judge(before.sample, after, result, findings)
		case result.stored != nil:
			u.forgiven++
			u.judge(before.sample, after, result, findings)
		case slices.ContainsFunc(findings, isError):
			u.unforgiven = tally{u.unforgiven.rejected + 1, u.unforgiven.found + 1}
		default:
			u.unforgiven.rejected++
			printUpdate("FORGIVEN AMISS", before.sample, after, result, findings)
		}
	}
	return nil
}

func customFindings(before sample, after *tree.Node, minor int) []finding.Finding {
	return append(manifest.Check(after, minor).Findings, before.crd.definition.ValidateUpdate(before.root, after)...)
}
