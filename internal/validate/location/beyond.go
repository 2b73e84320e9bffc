package location

import (
	"bytes"
	"errors"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/decode"
)

// compileBeyond has a JSON Schema library enforce what a CRD cannot say. The gap is set if that cannot be done.
func compileBeyond(root *tree.Node) (judge func(*tree.Node) []finding.Finding, gap string) {
	const name = "memory:///schema.json"
	compiler := jsonschema.NewCompiler()
	compiler.Draft = jsonschema.Draft7
	compiler.LoadURL = func(string) (io.ReadCloser, error) { return nil, errors.ErrUnsupported }
	err := compiler.AddResource(name, bytes.NewReader(root.JSON()))
	schema, compileErr := compiler.Compile(name)
	if errors.Join(err, compileErr) != nil {
		return nil, "is no valid JSON Schema"
	}
	return func(resource *tree.Node) []finding.Finding {
		failure, _ := errors.AsType[*jsonschema.ValidationError](schema.Validate(resource.Value()))
		return findingsOf(resource, failure)
	}, ""
}

// findingsOf names the keyword and no more, since the library's messages quote values.
func findingsOf(resource *tree.Node, failure *jsonschema.ValidationError) (findings []finding.Finding) {
	if failure == nil {
		return nil
	}
	keywords := strings.Split(failure.KeywordLocation, "/")
	keyword := keywords[len(keywords)-1]
	if len(failure.Causes) > 0 && !slices.Contains([]string{"anyOf", "oneOf", "not", "contains"}, keyword) {
		for _, cause := range failure.Causes {
			findings = append(findings, findingsOf(resource, cause)...)
		}
		slices.SortFunc(findings, func(a, b finding.Finding) int {
			return strings.Compare(a.Path.String()+a.Message, b.Path.String()+b.Message)
		})
		return findings
	}
	path := pathOf(failure.InstanceLocation)
	// The server drops nulls and fills in defaults, and the structural schema has had its say on plain fields.
	isSettled := keyword == "additionalProperties" || keyword == "required" || keyword == "format"
	isConditional := slices.ContainsFunc(keywords, func(word string) bool { return slices.Contains(beyondKeywords, word) })
	if !resource.At(path).IsSet() || isSettled && !isConditional {
		return nil
	}
	message := decode.Subject(path) + " breaks the schema's rule at #" + failure.KeywordLocation
	return []finding.Finding{{Rule: finding.SchemaInvalid, Path: path, Message: message}}
}

// pathOf reads a JSON pointer.
func pathOf(pointer string) (path tree.Path) {
	for _, token := range strings.Split(pointer, "/")[1:] {
		if index, err := strconv.Atoi(token); err == nil && index >= 0 {
			path = path.Item(index)
			continue
		}
		if plain, err := url.PathUnescape(token); err == nil {
			token = plain
		}
		path = path.Child(strings.NewReplacer("~1", "/", "~0", "~").Replace(token))
	}
	return path
}
