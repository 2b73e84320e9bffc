// Package config is the checker's stage for configurations: those of Gardener's components, as files and inside a
// Garden, a Gardenlet or a ManagedSeed, and the caller's own kinds.
package config

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/trellis/trellis/apis"
	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/defaulting/registry"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/schema"
	"github.com/trellis/trellis/schemas"
	"github.com/trellis/trellis/schemas/generate"
)

// kind is one kind of configuration.
type kind struct {
	component.Description
	// decoder knows this kind alone.
	decoder *registry.Registry
	schema  func() *schema.Schema
}

var gardenerKinds = sync.OnceValue(func() (all []kind) {
	for _, config := range apis.Configurations() {
		description := config.Describe()
		decoder, err := registry.New(config)
		all = append(all, kind{description, decoder, sync.OnceValue(func() *schema.Schema {
			data, _ := schemas.For(description.Kind)
			parsed, parseErr := schema.Parse(data)
			if err := errors.Join(err, parseErr); err != nil {
				panic(fmt.Sprintf("the kind %s or its embedded schema is broken: %v", description.Kind, err))
			}
			return parsed
		})})
	}
	return all
})

func gardenerKind(name string) kind {
	return gardenerKinds()[kinds.ConfigurationIndex("", name)]
}

// Kinds are the configurations that a run knows. The zero value has Gardener's.
type Kinds struct {
	// Own describes the others, in the order of own.
	Own kinds.Own
	own []kind
}

// NewKinds adds those of a registry to Gardener's.
func NewKinds(own *registry.Registry) (all Kinds, err error) {
	for _, config := range own.Kinds() {
		description := config.Describe()
		if slices.ContainsFunc(gardenerKinds(), func(k kind) bool { return k.GroupKind() == description.GroupKind() }) {
			continue
		}
		text, err := generate.Schema(config, generate.Options{})
		if err != nil {
			return all, fmt.Errorf("%s: %w", description.Kind, err)
		}
		parsed, parseErr := schema.Parse(text)
		decoder, err := registry.New(config)
		if err := errors.Join(parseErr, err); err != nil {
			return all, fmt.Errorf("%s: %w", description.Kind, err)
		}
		all.Own = append(all.Own, description)
		all.own = append(all.own, kind{description, decoder, func() *schema.Schema { return parsed }})
	}
	return all, nil
}

func (k Kinds) all() []kind {
	return slices.Concat(gardenerKinds(), k.own)
}

// of returns the kind that a document is meant to be.
func (k Kinds) of(root *tree.Node) (kind, bool) {
	if at := k.Own.Index(root); at >= 0 {
		return k.own[at], true
	}
	if at := kinds.ConfigurationIndex(root.Get("apiVersion").Str(), root.Get("kind").Str()); at >= 0 {
		return gardenerKinds()[at], true
	}
	return kind{}, false
}
