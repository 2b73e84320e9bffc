package custom

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/expect"
)

// repetitions reports the items that a set or a map list has twice, except for the flawed, whose indices are sorted.
func repetitions(path tree.Path, items []any, s *schema, flawed []int) (findings []finding.Finding) {
	if len(items) < 2 || s.props.XListType == nil || *s.props.XListType == "atomic" {
		return nil
	}
	// The server's check starts at a map, and would go on into the items.
	holder := structuralschema.Structural{
		Properties: map[string]structuralschema.Structural{"list": {Extensions: s.structural.Extensions}},
	}
	if len(listtype.ValidateListSetsAndMaps(nil, &holder, map[string]any{"list": items})) == 0 {
		return nil
	}
	// It does not say which item is repeated.
	complaint := "repeats"
	if keys := s.props.XListMapKeys; len(keys) > 0 {
		complaint = "has the same " + strings.Join(keys, " and ") + " as"
	}
	firstAt := map[string]int{}
	for i, item := range items {
		if _, isFlawed := slices.BinarySearch(flawed, i); isFlawed {
			continue
		}
		identity := identityOf(item, s.props.XListMapKeys)
		if first, repeated := firstAt[identity]; repeated {
			findings = append(findings, expect.Breach(path.Item(i), fmt.Sprintf("%s item %d", complaint, first)))
		} else {
			firstAt[identity] = i
		}
	}
	return findings
}

func identityOf(item any, keys []string) string {
	if entries, isMap := item.(map[string]any); isMap && len(keys) > 0 {
		values := make([]any, len(keys))
		for i, key := range keys {
			values[i] = entries[key]
		}
		item = values
	}
	text, _ := json.Marshal(item) // It was read from JSON.
	return string(text)
}
