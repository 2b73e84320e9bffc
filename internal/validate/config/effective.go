package config

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/read"
)

// operatorsKey holds, in a section of a Garden, what of a component's configuration the section has no key for.
const operatorsKey = "effectiveConfig"

// Effective returns a configuration, or an object that holds some, with the values that their components run with.
// One that is a text in a ConfigMap or a Secret becomes a map. It fails if a field would be lost.
func (k Kinds) Effective(root *tree.Node, gardener int) (*tree.Node, error) {
	if isGarden(root) {
		return effectiveGarden(root, gardener)
	}
	if holder := gardenletHolder(root); holder != nil {
		path := holder.Child("config")
		if !root.At(path).Is(tree.Map) {
			return root, nil
		}
		inner, err := gardenerKind(gardenletKind).effective(root.At(path), gardener)
		if err != nil {
			return nil, err
		}
		return root.With(path, inner), nil
	}
	if _, found := k.of(root); found {
		return k.effectiveAlone(root, gardener)
	}
	for _, value := range read.Configurations(root, k.Own) {
		docs, err := tree.ParseAll(value.Text)
		if err != nil {
			return nil, err
		}
		docs = slices.DeleteFunc(docs, func(doc *tree.Document) bool { return !doc.Root.IsSet() })
		if len(docs) != 1 {
			return nil, errNoConfiguration
		}
		inner, err := k.effectiveAlone(docs[0].Root, gardener)
		if err != nil {
			return nil, err
		}
		root = root.With(value.Path, inner)
	}
	return root, nil
}

func (k Kinds) effectiveAlone(root *tree.Node, gardener int) (*tree.Node, error) {
	meant, found := k.of(root)
	if !found {
		return nil, errNoConfiguration
	}
	return meant.effective(root, gardener)
}

// effective also writes out the feature gates.
func (k kind) effective(root *tree.Node, gardener int) (*tree.Node, error) {
	if wrong := k.wrongIdentity(root, k.refusal()); len(wrong) > 0 {
		return nil, errors.New(wrong[0].Message)
	}
	text, err := k.withDefaults(root, gardener)
	if err != nil {
		return nil, err
	}
	effective, err := tree.From(json.RawMessage(text))
	if err != nil {
		return nil, err
	}
	release := k.releaseUnder(gardener)
	for _, gate := range k.Gates {
		if path := tree.Keys(gatesKey, gate.Name); gate.IsKnown(release) && !effective.At(path).IsSet() {
			effective = effective.With(path, &tree.Node{Kind: tree.Bool, Text: strconv.FormatBool(gate.IsOn(release, nil))})
		}
	}
	return effective, nil
}

func effectiveGarden(root *tree.Node, gardener int) (*tree.Node, error) {
	if gardener < component.OldestFullRelease {
		return nil, errors.New(tooOld(root))
	}
	for _, section := range gardenSections() {
		written := root.At(section.path())
		if written.IsSet() && written.Kind != tree.Map {
			return nil, errNoConfiguration
		}
		inner, moves := section.configuration(written, gardener)
		rest, err := section.kind.effective(inner, gardener)
		if err != nil {
			return nil, err
		}
		for _, m := range moves {
			if value := rest.At(m.inner); value.IsSet() {
				root = root.With(m.outer, value)
				holder, key := m.inner[:len(m.inner)-1], m.inner[len(m.inner)-1].Key
				rest = rest.With(holder, rest.At(holder).Without(key))
			}
		}
		root = root.With(section.path().Child(operatorsKey), rest)
	}
	return root, nil
}
