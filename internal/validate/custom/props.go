package custom

import (
	"cmp"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/trellis/trellis/internal/core/tree"
)

// propsOf decodes a schema one level at a time. Given all of it, the server's decoder reads each level again for every
// list and map above it.
func propsOf(schema *tree.Node) (*apiextensionsv1.JSONSchemaProps, error) {
	level := *schema
	level.Children = slices.DeleteFunc(slices.Clone(schema.Children), isReadApart)
	var p apiextensionsv1.JSONSchemaProps
	var err error
	if len(level.Children) > 0 || level.Kind != tree.Map {
		err = json.Unmarshal(level.JSON(), &p)
	}
	inner := func(schema *tree.Node) *apiextensionsv1.JSONSchemaProps {
		props, failure := propsOf(schema)
		err = cmp.Or(err, failure)
		return props
	}
	for i, keyword := range schema.Entries() {
		switch {
		case !isReadApart(keyword):
		case keyword.Key == "type":
			p.Type = keyword.Text
		case keyword.Key == "description":
			p.Description = keyword.Text
		case keyword.Key == "items":
			p.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: inner(&schema.Children[i])}
		case keyword.Key == "additionalProperties":
			p.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: inner(&schema.Children[i])}
		case keyword.Key == "properties":
			p.Properties = make(map[string]apiextensionsv1.JSONSchemaProps, len(keyword.Children))
			for j := range keyword.Children {
				p.Properties[keyword.Children[j].Key] = *inner(&keyword.Children[j])
			}
		}
	}
	return &p, err
}

func isReadApart(keyword tree.Node) bool {
	return holdsSchemas(&keyword) || keyword.Kind == tree.String && (keyword.Key == "type" || keyword.Key == "description")
}
