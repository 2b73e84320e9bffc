// Package config is the checker's stage for Gardener component configurations.
package config

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/defaulting"
	"github.com/trellis/trellis/internal/core/finding"
	catalogue "github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/schema"
	"github.com/trellis/trellis/schemas"
)

// kind is one kind of configuration.
type kind struct {
	component.Description
	schema func() *schema.Schema
}

var kinds = sync.OnceValue(func() (all []kind) {
	for _, description := range catalogue.Configurations() {
		all = append(all, kind{description, sync.OnceValue(func() *schema.Schema {
			data, _ := schemas.For(description.Kind)
			parsed, err := schema.Parse(data)
			if err != nil {
				panic(fmt.Sprintf("the embedded schema of %s is missing or broken: %v", description.Kind, err))
			}
			return parsed
		})})
	}
	return all
})

func kindOf(apiVersion, name string) (kind, bool) {
	at := catalogue.ConfigurationIndex(apiVersion, name)
	if at < 0 {
		return kind{}, false
	}
	return kinds()[at], true
}

// reading is a configuration, decoded as far as it could be.
type reading struct {
	kind
	root   *tree.Node
	config component.Configuration
	// dropped lists what the decoder left out.
	dropped defaulting.StrictError
}

// read decodes and defaults root as the kind that it is meant to be.
func read(root *tree.Node, release int) (*reading, error) {
	k, found := kindOf(root.Get("apiVersion").Str(), root.Get("kind").Str())
	if !found {
		return nil, errors.New("this is not a Gardener component configuration")
	}
	r := &reading{kind: k, root: root.Without("apiVersion", "kind")}
	typed := *r.root
	typed.Children = append(slices.Clip(typed.Children), tree.Node{Key: "kind", Kind: tree.String, Text: k.Kind})

	var err error
	r.config, err = defaulting.Decode(typed.JSON(), defaulting.ForRelease(release))
	if dropped, partial := errors.AsType[*defaulting.StrictError](err); partial {
		r.dropped, err = *dropped, nil
	}
	return r, err
}

// wrongIdentity reports an apiVersion or a kind that is not the one meant. Gardener lets either be left out.
func (k kind) wrongIdentity(root *tree.Node) (findings []finding.Finding) {
	for _, want := range [][2]string{{"apiVersion", k.GroupVersion().String()}, {"kind", k.Kind}} {
		key, value := want[0], want[1]
		if written := root.Get(key); written.IsSet() &&
			(written.Kind != tree.String || written.Text != "" && written.Text != value) {
			findings = append(findings, finding.Finding{
				Rule: finding.UnknownKind, Path: tree.Keys(key), Help: "write " + key + ": " + value,
				Message: fmt.Sprintf("%s must be %s, or Gardener refuses to start", key, value),
			})
		}
	}
	return findings
}
