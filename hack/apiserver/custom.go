package main

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate"
	"github.com/trellis/trellis/internal/validate/custom"
)

// installed is a CRD that the server has.
type installed struct {
	root       *tree.Node
	definition *custom.Definition
}

// install stores the first CRD of each kind, and returns the custom resources that then have one.
// It also compares the verdicts on those CRDs.
func (c *comparison) install(ctx context.Context, objects []sample) ([]sample, error) {
	crds := map[validate.GroupKind]*installed{}
	for _, object := range objects {
		group, kind := custom.Defines(object.root)
		key := validate.GroupKind{Group: group, Kind: kind}
		if kind == "" || crds[key] != nil {
			continue
		}
		// No webhook is there to convert.
		object.root = replaced(object.root, tree.Keys("spec"), []tree.Node{*object.root.Get("spec").Without("conversion")})
		isBase, err := c.isBase(ctx, object)
		if err == nil && isBase {
			crds[key] = &installed{object.root, custom.NewDefinition(object.root).ForRelease(c.server.minor)}
			err = c.server.define(ctx, object.root)
		}
		if err != nil {
			return nil, err
		}
	}
	fmt.Printf("%d CRDs installed\n", len(crds))
	var resources []sample
	for _, object := range objects {
		group := kinds.GroupOf(object.root.Get("apiVersion").Str())
		if object.crd = crds[validate.GroupKind{Group: group, Kind: object.root.Get("kind").Str()}]; object.crd != nil {
			resources = append(resources, object)
		}
	}
	return resources, nil
}

// define creates a CRD, and waits until its kind is served.
func (s *server) define(ctx context.Context, crd *tree.Node) error {
	const path = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
	name := crd.Get("metadata", "name").Str()
	if status, err := s.send(ctx, http.MethodPost, path, crd.JSON(), nil); err != nil || status != http.StatusCreated {
		return fmt.Errorf("creating %s gave status %d: %w", name, status, err)
	}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for _, version := range custom.NewDefinition(crd).Versions() {
		apiVersion := crd.Get("spec", "group").Str() + "/" + version
		for {
			delete(s.resources, apiVersion)
			collection, err := s.collection(ctx, apiVersion, crd.Get("spec", "names", "kind").Str(), "")
			if err != nil {
				return fmt.Errorf("waiting for %s: %w", name, err)
			}
			if collection != "" {
				break
			}
			time.Sleep(20 * time.Millisecond)
		}
	}
	return nil
}

// schema returns that of the value at the site, or nil.
func (s site) schema() (schema *tree.Node) {
	apiVersion := s.base.root.Get("apiVersion").Str()
	for _, version := range s.base.crd.root.Get("spec", "versions").Items() {
		if kinds.GroupOf(apiVersion)+"/"+version.Get("name").Str() == apiVersion {
			schema = version.Get("schema", "openAPIV3Schema")
		}
	}
	for _, step := range s.path {
		switch {
		case step.Index >= 0:
			schema = schema.Get("items")
		case schema.Get("properties", step.Key) != nil:
			schema = schema.Get("properties", step.Key)
		default:
			schema = schema.Get("additionalProperties")
		}
	}
	return schema
}

// inventFrom makes up a value that mostly meets a schema, since CEL rules are only reached by those that do.
func (m *mutator) inventFrom(schema *tree.Node) tree.Node {
	value := tree.Node{Kind: tree.String, Text: pick(m, "", "other", "Other", "1", "5m", "example.com", "/a")}
	peers := m.peers["."+schema.Key]
	switch jsonType := schema.Get("type").Str(); {
	case len(schema.Get("enum").Items()) > 0:
		value = pick(m, schema.Get("enum").Items()...)
	case len(peers) > 0 && schema.Key != "items" && m.random.IntN(2) == 0:
		value = *pick(m, peers...)
	case jsonType == "boolean":
		value = tree.Node{Kind: tree.Bool, Text: pick(m, "true", "false")}
	case jsonType == "integer" || jsonType == "number":
		value = m.otherValue(&tree.Node{Kind: tree.Int})
	case jsonType == "array":
		value = tree.Node{Kind: tree.List}
		for range m.random.IntN(3) {
			value.Children = append(value.Children, m.inventFrom(schema.Get("items")))
		}
	case jsonType == "object":
		value = tree.Node{Kind: tree.Map}
		properties := schema.Get("properties").Entries()
		required := schema.Get("required").Texts()
		for i := range properties {
			if slices.Contains(required, properties[i].Key) || m.random.IntN(len(properties)) == 0 {
				value.Children = append(value.Children, m.inventFrom(&properties[i]))
			}
		}
	}
	value.Key = schema.Key
	return value
}
