package generate

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/defaulting/registry"
)

// prober learns each field's default by defaulting a configuration that has the field's section and nothing else,
// under every release. So the schema cannot disagree with the defaulters.
type prober struct {
	kinds   *registry.Registry
	product component.Product
}

// firstItem is the step of a path that goes into a list.
const firstItem = "[0]"

type section map[string]json.RawMessage

func (p prober) addDefaults(parent *schema, path []string) error {
	if len(parent.Properties) == 0 {
		return nil
	}
	defaulted, err := p.byRelease(path)
	if err != nil {
		return err
	}
	for name, property := range parent.Properties {
		switch inner := append(slices.Clip(path), name); {
		case property.Undocumented, property.Removal != "":
		case property.Items != nil && property.Items.Properties != nil:
			err = p.addDefaults(property.Items, append(inner, firstItem))
		case property.Properties != nil:
			err = p.addDefaults(property, inner)
		case property.DefaultText == "":
			p.setDefault(property, name, defaulted)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// byRelease returns the section at the path as each release fills it in, from the oldest on. It is nil for a release
// that lacks the section.
func (p prober) byRelease(path []string) (sections []section, err error) {
	text := "{}"
	for _, step := range slices.Backward(path) {
		if step == firstItem {
			text = "[" + text + "]"
		} else {
			text = fmt.Sprintf("{%q: %s}", step, text)
		}
	}
	for release := p.product.Oldest; release <= p.product.Newest; release++ {
		config, err := p.kinds.Decode([]byte(text), component.ForRelease(cmp.Or(release, component.NewestRelease)))
		if config == nil {
			return nil, err
		}
		encoded, err := json.Marshal(config)
		if err != nil {
			return nil, err
		}
		sections = append(sections, sectionAt(encoded, path))
	}
	return sections, nil
}

func sectionAt(text json.RawMessage, path []string) (found section) {
	var items []json.RawMessage
	switch {
	case len(path) > 0 && path[0] == firstItem && json.Unmarshal(text, &items) == nil && len(items) > 0:
		return sectionAt(items[0], path[1:])
	case json.Unmarshal(text, &found) != nil || len(path) == 0:
		return found
	}
	return sectionAt(found[path[0]], path[1:])
}

func (p prober) setDefault(property *schema, name string, sections []section) {
	textIn := func(s section) string {
		if text := string(s[name]); !slices.Contains([]string{"null", "{}", "[]"}, text) {
			return strings.Trim(text, `"`)
		}
		return ""
	}
	newest := sections[len(sections)-1]
	if textIn(newest) != "" {
		property.Default = newest[name]
	}
	for i, older := range slices.Backward(sections) {
		release := p.product.Oldest + i
		if older == nil || release < property.since {
			return
		}
		if textIn(older) != textIn(newest) {
			property.DefaultText = fmt.Sprintf("%s (%s before %s)",
				cmp.Or(textIn(newest), "none"), cmp.Or(textIn(older), "none"), p.product.Release(release+1))
			return
		}
	}
}
