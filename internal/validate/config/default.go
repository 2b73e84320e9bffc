package config

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/defaulting/registry"
	"github.com/trellis/trellis/internal/core/tree"
)

// Default returns the configuration with the release's defaults, as JSON. It is the versioned value, since a round
// trip through the internal type would turn unset booleans into false. It fails if a field would be lost.
func (k Kinds) Default(root *tree.Node, gardener int) ([]byte, error) {
	meant, found := k.of(root)
	if !found {
		return nil, errNoConfiguration
	}
	if wrong := meant.wrongIdentity(root, meant.refusal()); len(wrong) > 0 {
		return nil, errors.New(wrong[0].Message)
	}
	return meant.withDefaults(root, gardener)
}

func (k kind) withDefaults(root *tree.Node, gardener int) ([]byte, error) {
	r, err := k.read(root, gardener)
	if err != nil {
		return nil, err
	}
	if len(r.dropped) > 0 {
		return nil, &registry.StrictError{Errors: r.dropped}
	}
	config, err := r.defaulted()
	if err != nil {
		return nil, err
	}
	return json.Marshal(config)
}

// DefaultInside returns, as JSON, the configurations that a Garden's components run with, and none for other objects.
func DefaultInside(root *tree.Node, gardener int) (configurations [][]byte, err error) {
	if !isGarden(root) {
		return nil, nil
	}
	if gardener < component.OldestFullRelease {
		return nil, errors.New(tooOld(root))
	}
	for _, section := range gardenSections() {
		inner, _ := section.configuration(root.At(section.path()), gardener)
		text, err := section.kind.withDefaults(inner, gardener)
		if err != nil {
			return nil, fmt.Errorf("a part of %s would be lost", section.key)
		}
		configurations = append(configurations, text)
	}
	return configurations, nil
}
