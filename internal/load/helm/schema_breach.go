package helm

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/trellis/trellis/internal/core/tree"
)

// breach is one cause for which a schema refuses values. Its message holds none of them.
type breach struct {
	rule, message string
	// path starts at the release's values, and meant is that of the field which was misspelt.
	path, meant tree.Path
	// isConditional says that other values decide whether the schema asks for this.
	isConditional bool
}

var conditional = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`/(then|else|anyOf|oneOf)(/|$)`) })

// judgement turns the library's tree of errors, whose words quote values, into breaches.
type judgement struct {
	schema *valuesSchema
	values *tree.Node
	prefix tree.Path
	gaps   gaps
}

// breaches judges the values of a chart, which stand at the prefix among those of the release.
func (s *valuesSchema) breaches(values *tree.Node, prefix tree.Path, gaps gaps) []breach {
	refusal, isRefused := errors.AsType[*jsonschema.ValidationError](s.compiled.Validate(values.Value()))
	if !isRefused {
		return nil
	}
	all := judgement{s, values, prefix, gaps}.inAll(refusal.Causes)
	// The library goes through maps in any order.
	slices.SortFunc(all, func(a, b breach) int {
		return cmp.Or(cmp.Compare(a.path.String(), b.path.String()), cmp.Compare(b.rule, a.rule),
			cmp.Compare(a.message, b.message))
	})
	meant := map[string]bool{}
	for _, b := range all {
		if b.meant != nil {
			meant[b.meant.String()] = true
		}
	}
	return slices.DeleteFunc(all, func(b breach) bool {
		return meant[b.path.String()] && values.At(b.path[len(prefix):]) == nil
	})
}

func (j judgement) inAll(errs []*jsonschema.ValidationError) []breach {
	var all []breach
	for _, err := range errs {
		for _, b := range j.in(err) {
			b.isConditional = b.isConditional || conditional().MatchString(err.KeywordLocation)
			all = append(all, b)
		}
	}
	return all
}

func (j judgement) in(err *jsonschema.ValidationError) []breach {
	node, at := j.valueAt(err.InstanceLocation)
	keyword, schema := j.schema.keywordAt(err.AbsoluteKeywordLocation)
	if err.Message == "" {
		return j.inAll(err.Causes)
	}
	// The library words the schema `false` so.
	if err.Message == "not allowed" && len(at) > len(j.prefix) && at[len(at)-1].Index < 0 {
		return []breach{unknownField(at[:len(at)-1], at[len(at)-1].Key, schema)}
	}
	switch keyword {
	case "additionalProperties":
		if len(err.Causes) == 0 {
			return unknownFields(node, at, schema)
		}
	case "required":
		return j.missingFields(node, at, schema)
	case "type":
		return []breach{wrongType(node, at, textsIn(schema["type"]))}
	case "anyOf", "oneOf", "not", "then", "else", "minProperties", "enum", "const":
		if node.Is(tree.Map) && j.gaps.mayFill(at) {
			return nil
		}
	}
	switch {
	case (keyword == "anyOf" || keyword == "oneOf") && len(err.Causes) > 0:
		return j.inBranches(err, node, at)
	case len(err.Causes) > 0 && keyword != "minContains":
		return j.inAll(err.Causes)
	case strings.Contains(err.KeywordLocation, "/dependen") && node.Is(tree.Map) && j.gaps.mayFill(at):
		return nil
	default:
		return []breach{invalid(at, demandOf(keyword, schema[keyword]))}
	}
}

// inBranches reports what is wrong by the one branch that is for values of this type, if there is only one.
func (j judgement) inBranches(err *jsonschema.ValidationError, node *tree.Node, at tree.Path) []breach {
	var fitting []*jsonschema.ValidationError
	var types []string
	for _, branch := range err.Causes {
		inner := branch
		for len(inner.Causes) == 1 {
			inner = inner.Causes[0]
		}
		keyword, schema := j.schema.keywordAt(inner.AbsoluteKeywordLocation)
		if keyword == "type" && inner.InstanceLocation == err.InstanceLocation {
			types = append(types, textsIn(schema["type"])...)
		} else {
			fitting = append(fitting, branch)
		}
	}
	switch len(fitting) {
	case 0:
		return []breach{wrongType(node, at, types)}
	case 1:
		return j.in(fitting[0])
	default:
		return []breach{invalid(at, fmt.Sprintf("must have one of the %d forms that the schema allows", len(err.Causes)))}
	}
}

func (j judgement) missingFields(node *tree.Node, at tree.Path, schema map[string]any) []breach {
	var all []breach
	for _, name := range textsIn(schema["required"]) {
		if node.Get(name) == nil && !j.gaps.mayFill(at.Child(name)) {
			all = append(all, invalid(at.Child(name), "is required"))
		}
	}
	return all
}

func unknownFields(node *tree.Node, at tree.Path, schema map[string]any) []breach {
	properties, _ := schema["properties"].(map[string]any)
	patterns, _ := schema["patternProperties"].(map[string]any)
	var all []breach
	for _, entry := range node.Entries() {
		_, isKnown := properties[entry.Key]
		for pattern := range patterns {
			matches, _ := regexp.MatchString(pattern, entry.Key) // The schema has compiled.
			isKnown = isKnown || matches
		}
		if !isKnown {
			all = append(all, unknownField(at, entry.Key, schema))
		}
	}
	return all
}

// valueAt follows a JSON pointer, and returns the path among the release's values.
func (j judgement) valueAt(pointer string) (*tree.Node, tree.Path) {
	node := j.values
	at := j.prefix
	for _, token := range tokensOf(pointer) {
		if index, err := strconv.Atoi(token); err == nil && node.Is(tree.List) {
			at = at.Item(index)
		} else {
			at = at.Child(token)
		}
		node = node.Step(at[len(at)-1])
	}
	return node, at
}

// keywordAt returns the last step of a location, and the schema that has it.
func (s *valuesSchema) keywordAt(location string) (keyword string, schema map[string]any) {
	_, pointer, _ := strings.Cut(location, "#")
	value := s.document
	for _, token := range tokensOf(pointer) {
		keyword = token
		schema, _ = value.(map[string]any)
		items, _ := value.([]any)
		value = schema[token]
		if index, err := strconv.Atoi(token); err == nil && index >= 0 && index < len(items) {
			value = items[index]
		}
	}
	return keyword, schema
}

func tokensOf(pointer string) []string {
	tokens := strings.Split(pointer, "/")[1:]
	for i, token := range tokens {
		if plain, err := url.PathUnescape(token); err == nil {
			token = plain
		}
		tokens[i] = strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~")
	}
	return tokens
}
