package custom

import (
	"encoding/binary"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/trellis/trellis/internal/core/tree"
)

// Schemas makes one schema of all that judge alike, since most of a large one repeats a few types, such as a label
// selector. Its zero value is ready, and it is safe for concurrent use.
type Schemas struct {
	mutex sync.Mutex
	// made is keyed by the release, the keywords of a level and the numbers of the schemas inside it.
	made map[string]*schema
}

// parse returns the schema of a resource. Asked with the same tree, it shares all but the root.
func (all *Schemas) parse(openAPI *tree.Node, minor int) (*schema, error) {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	if all.made == nil {
		all.made = map[string]*schema{}
	}
	reader := schemaReader{made: all.made, minor: minor}
	shared, err := reader.read(openAPI)
	if err != nil {
		return nil, err
	}
	root := newSchema(shared.props, shared.structural, shared.inside, minor)
	root.isResource = true
	return root, nil
}

type schemaReader struct {
	made  map[string]*schema
	minor int
	// parts is a stack, with those of each level that is being read.
	parts []part
	key   []byte
}

// part is a schema inside another. Only a property has a name.
type part struct {
	keyword, name string
	schema        *schema
}

func (r *schemaReader) read(level *tree.Node) (*schema, error) {
	first := len(r.parts)
	defer func() { r.parts = r.parts[:first] }()
	if err := r.readParts(level); err != nil {
		return nil, err
	}
	r.key = appendLevel(r.key[:0], level)
	keywords := r.key
	r.key = binary.AppendUvarint(r.key, uint64(r.minor))
	for _, p := range r.parts[first:] {
		r.key = binary.AppendUvarint(append(r.key, p.keyword[0]), uint64(p.schema.number))
		r.key = append(binary.AppendUvarint(r.key, uint64(len(p.name))), p.name...)
	}
	if known := r.made[string(r.key)]; known != nil {
		return known, nil
	}
	made, err := assemble(keywords, r.parts[first:], r.minor)
	if err == nil {
		made.number = len(r.made)
		r.made[string(r.key)] = made
	}
	return made, err
}

func (r *schemaReader) readParts(level *tree.Node) (err error) {
	add := func(keyword, name string, written *tree.Node) {
		if err == nil {
			var inner *schema
			inner, err = r.read(written)
			r.parts = append(r.parts, part{keyword, name, inner})
		}
	}
	for i := range level.Entries() {
		switch keyword := &level.Children[i]; {
		case !holdsSchemas(keyword):
		case keyword.Key == "properties":
			for j := range keyword.Children {
				add(keyword.Key, keyword.Children[j].Key, &keyword.Children[j])
			}
		default:
			add(keyword.Key, "", keyword)
		}
	}
	return err
}

// assemble has the server's code convert the keywords of one level, and puts the parts into the result.
func assemble(keywords []byte, parts []part, minor int) (*schema, error) {
	var written apiextensionsv1.JSONSchemaProps
	if err := json.Unmarshal(keywords, &written); err != nil {
		return nil, err
	}
	var level props
	err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&written, &level, nil)
	if err != nil {
		return nil, err
	}
	structural, err := structuralschema.NewStructural(&level)
	if err != nil {
		return nil, err
	}
	var in inside
	for _, p := range parts {
		hasDefault := p.schema.structural.Default.Object != nil
		switch p.keyword {
		case "items":
			in.items = p.schema
			structural.Items = p.schema.structural
		case "additionalProperties":
			in.others = p.schema
			structural.AdditionalProperties = &structuralschema.StructuralOrBool{Structural: p.schema.structural, Bool: true}
		default:
			if in.properties == nil {
				in.properties = make(map[string]*schema, len(parts))
				structural.Properties = make(map[string]structuralschema.Structural, len(parts))
			}
			// The name may be a slice of a large text.
			name := strings.Clone(p.name)
			in.properties[name] = p.schema
			structural.Properties[name] = *p.schema.structural
			if hasDefault {
				in.defaulted = append(in.defaulted, name)
			}
		}
		in.hasDefault = in.hasDefault || hasDefault || p.schema.inside.hasDefault
		in.hasResource = in.hasResource || p.schema.isResource || p.schema.inside.hasResource
	}
	return newSchema(&level, structural, in, minor), nil
}
