package kustomize

import (
	"fmt"
	"sync"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/openapi"
)

// build runs Kustomize on the planned files.
func (p *plan) build(f *folder) (resources []*resource.Resource, err error) {
	defer holdSchema(p.usesSchema, p.ownSchema)()
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("it crashed: %v", failure)
		}
	}()
	options := krusty.MakeDefaultOptions()
	if p.isUnrestricted() {
		options.LoadRestrictions = types.LoadRestrictionsNone
	}
	built, err := krusty.MakeKustomizer(options).Run(vettedFiles{plan: p}, f.path)
	if err != nil {
		return nil, err
	}
	return built.Resources(), nil
}

// schema guards kyaml's OpenAPI schema, which is global, loaded on first use and read with no lock.
var schema struct {
	sync.RWMutex
	loaded bool
}

// holdSchema lets builds share the built-in schema, which only a strategic merge pays for.
// A build that brings its own runs alone, and leaves nothing behind.
func holdSchema(uses, own bool) (release func()) {
	if own {
		schema.Lock()
		openapi.ResetOpenAPI()
		return func() {
			openapi.ResetOpenAPI()
			schema.loaded = false
			schema.Unlock()
		}
	}
	for {
		schema.RLock()
		if schema.loaded || !uses {
			return schema.RUnlock
		}
		schema.RUnlock()
		schema.Lock()
		openapi.Schema()
		schema.loaded = true
		schema.Unlock()
	}
}

// Prepare loads the built-in schema ahead, which takes as long as ten small builds.
func Prepare() {
	holdSchema(true, false)()
}
