package custom

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apiserver/pkg/cel/common"
	"k8s.io/kube-openapi/pkg/validation/strfmt"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// ValidateUpdate is Validate for a resource that is applied over an earlier one. It leaves out the breaches that the
// server forgives in unchanged values, as every supported release does, and adds those of the rules that compare with
// oldSelf, as [finding.Immutable].
func (d *Definition) ValidateUpdate(before, after *tree.Node) []finding.Finding {
	if !before.Is(tree.Map) {
		return d.Validate(after)
	}
	isConverted := !d.sharesFields && before.Get("apiVersion").Str() != after.Get("apiVersion").Str()
	return d.validate(after, &earlier{written: before, isConverted: isConverted})
}

// earlier is the resource that an update replaces. Its methods accept nil, which stands for a creation.
type earlier struct {
	written *tree.Node
	// isConverted says that a webhook may have rewritten it for the new version.
	isConverted bool
	// lacksStatus says that the stored resource has a status that the manifest does not tell.
	lacksStatus bool
	// hasRepetitions says that a set or a map list has an item twice, which excuses all lists of the new resource.
	hasRepetitions bool
	pair           *common.CorrelatedObject
}

// pairWith reads the earlier resource as the server does, by today's schema.
func (e *earlier) pairWith(object map[string]any, root *schema, status statusHandling) {
	old := root.decoded(e.written)
	old["apiVersion"] = object["apiVersion"]
	e.lacksStatus = status != statusKept
	if e.lacksStatus {
		delete(old, "status")
	}
	e.hasRepetitions = len(listtype.ValidateListSetsAndMaps(nil, root.structural, old)) > 0
	e.pair = common.NewCorrelatedObject(object, old, remembering(&model.Structural{Structural: root.structural}))
}

// nearest returns the old and the new value at the path or, if the server cannot pair those, at the nearest parent.
func (e *earlier) nearest(path tree.Path) (pair *common.CorrelatedObject, depth int) {
	pair = e.pair
	for _, step := range path {
		inner := pair.Key(step.Key)
		if step.Index >= 0 {
			inner = pair.Index(step.Index)
		}
		if inner == nil {
			break
		}
		pair = inner
		depth++
	}
	return pair, depth
}

// oldSelf returns nil if the value at the path has no known predecessor.
func (e *earlier) oldSelf(path tree.Path) any {
	if e == nil {
		return nil
	}
	if pair, depth := e.nearest(path); depth == len(path) {
		return pair.OldValue
	}
	return nil
}

// forgives reports whether the value at the path may be unchanged.
// The resource as a whole never is, to the server, since no schema describes all of its metadata.
func (e *earlier) forgives(path tree.Path) bool {
	if e == nil || len(path) == 0 || path[0].Key == "apiVersion" || path[0].Key == "kind" {
		return false
	}
	pair, depth := e.nearest(path)
	if depth == 0 {
		return false
	}
	if pair.CachedDeepEqual() {
		return true
	}
	differs, unknownDiffers := compare(pair.OldValue, pair.Value)
	return !differs && unknownDiffers
}

// forgivesBreach also lets a branch of allOf, anyOf or oneOf pass whose only flaws are in unchanged fields.
func (e *earlier) forgivesBreach(path tree.Path, broken keyword) bool {
	if e == nil || broken.schema == nil {
		return false
	}
	if e.forgives(path) {
		return true
	}
	pair, depth := e.nearest(path)
	lenient := validation.NewRatchetingSchemaValidator(broken.schema, nil, path.String(), strfmt.Default)
	return depth == len(path) &&
		lenient.ValidateUpdate(pair.Value, pair.OldValue, validation.WithRatcheting(pair)).IsValid()
}

// compare tells the differences between known values from those in which a placeholder or ciphertext takes part.
func compare(before, after any) (differs, unknownDiffers bool) {
	also := func(before, after any) {
		known, unknown := compare(before, after)
		differs = differs || known
		unknownDiffers = unknownDiffers || unknown
	}
	oldEntries, wasMap := before.(map[string]any)
	entries, isMap := after.(map[string]any)
	oldItems, wasList := before.([]any)
	items, isList := after.([]any)
	switch {
	case wasMap && isMap:
		keys := slices.AppendSeq(slices.Collect(maps.Keys(entries)), maps.Keys(oldEntries))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			also(oldEntries[key], entries[key])
		}
	case wasList && isList:
		differs = len(oldItems) != len(items)
		shared := min(len(oldItems), len(items))
		for i := range shared {
			also(oldItems[i], items[i])
		}
		unknownDiffers = unknownDiffers || len(unknownKeys("", slices.Concat(oldItems[shared:], items[shared:]))) > 0
	case wasMap || isMap || wasList || isList || before != after:
		unknownDiffers = len(unknownKeys("", []any{before, after})) > 0
		differs = !isUnknownText(before) && !isUnknownText(after)
	}
	return differs, unknownDiffers
}

func isUnknownText(value any) bool {
	text, _ := value.(string)
	return isUnknown(&tree.Node{Kind: tree.String, Text: text})
}

// unknownKeys lists the key under which each placeholder or ciphertext stands in a value, given the value's own.
func unknownKeys(key string, value any) (keys []string) {
	switch value := value.(type) {
	case map[string]any:
		for inner, entry := range value {
			keys = append(keys, unknownKeys(inner, entry)...)
		}
	case []any:
		for _, item := range value {
			keys = append(keys, unknownKeys(key, item)...)
		}
	default:
		if isUnknownText(value) {
			keys = append(keys, key)
		}
	}
	return keys
}

// isSureOf reports whether the failure of a rule that compares with the old value rests on nothing unknown.
// An unknown value that is the same on both sides only counts if the rule names it.
func (r ruledValue) isSureOf(rule string, old any, err error) bool {
	if r.earlier.isConverted || err != nil && !isMissingKey(err) ||
		len(r.path) == 0 && r.earlier.lacksStatus && strings.Contains(rule, ".status") {
		return false
	}
	value := r.value
	if r.schema.isResource {
		old, value = withoutMetadata(old), withoutMetadata(value)
	}
	if _, unknownDiffers := compare(old, value); unknownDiffers {
		return false
	}
	return !slices.ContainsFunc(unknownKeys("", value), func(key string) bool { return strings.Contains(rule, key) })
}

// withoutMetadata keeps of it only the name, as rules see it.
func withoutMetadata(resource any) any {
	entries, isMap := resource.(map[string]any)
	if !isMap {
		return resource
	}
	metadata, _ := entries["metadata"].(map[string]any)
	entries = maps.Clone(entries)
	entries["metadata"] = map[string]any{"name": metadata["name"]}
	return entries
}

// refusedChange turns the breach of a rule into a finding about the change.
func refusedChange(found finding.Finding) finding.Finding {
	found.Rule = finding.Immutable
	found.Missing = false
	found.Message = strings.TrimSuffix(found.Message, ".") +
		"; keep the old value, or delete the resource and apply again, or give it a new name"
	found.Help = "the rule is in the CustomResourceDefinition; deleting a resource may delete what its controller made"
	return found
}
