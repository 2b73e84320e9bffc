package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/defaulting"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/schema"
)

// addDefaults learns each field's default by defaulting a configuration that has the field's section and nothing
// else, under every release. So the schema cannot disagree with the defaulters.
func addDefaults(root *schema.Schema, config component.Configuration) error {
	return addSectionDefaults(root, nil, config.Describe())
}

func addSectionDefaults(section *schema.Schema, path tree.Path, kind component.Description) error {
	defaulted, err := defaultsByRelease(path, kind)
	if err != nil {
		return err
	}
	for name, property := range section.Properties {
		switch {
		case property.Description == "":
		case property.Items != nil:
			err = addSectionDefaults(property.Items, path.Child(name).Item(0), kind)
		case property.Properties != nil:
			err = addSectionDefaults(property, path.Child(name), kind)
		case property.DefaultText == "":
			setDefault(property, name, defaulted, kind.Product.Oldest)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// defaultsByRelease returns the section at the path as each release fills it in, from the oldest on.
// It is nil for a release that lacks the section.
func defaultsByRelease(path tree.Path, kind component.Description) (sections []*tree.Node, err error) {
	text := ""
	for _, step := range slices.Backward(path) {
		if step.Index >= 0 {
			text = "[" + cmp.Or(text, "{}") + "]"
		} else {
			text = fmt.Sprintf("{%q: %s}", step.Key, cmp.Or(text, "{}"))
		}
	}
	text = fmt.Sprintf("kind: %s\n<<: %s", kind.Kind, cmp.Or(text, "{}"))
	for release := kind.Product.Oldest; release <= component.NewestRelease; release++ {
		config, err := defaulting.Decode([]byte(text), defaulting.ForRelease(release))
		if config == nil {
			return nil, err
		}
		root, err := tree.From(config)
		if err != nil {
			return nil, err
		}
		sections = append(sections, root.At(path))
	}
	return sections, nil
}

func setDefault(property *schema.Schema, name string, sections []*tree.Node, oldest int) {
	textIn := func(section *tree.Node) string {
		if value := section.Get(name); value.IsSet() {
			return value.Text
		}
		return ""
	}
	newest := sections[len(sections)-1]
	if textIn(newest) != "" {
		property.Default = newest.Get(name).JSON()
	}
	for i, section := range slices.Backward(sections) {
		release := oldest + i
		if section == nil || component.ReleaseName(release+1) == property.Since {
			return
		}
		if textIn(section) != textIn(newest) {
			property.DefaultText = fmt.Sprintf("%s (%s before Gardener %s)",
				cmp.Or(textIn(newest), "none"), cmp.Or(textIn(section), "none"), component.ReleaseName(release+1))
			return
		}
	}
}
