package schema

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	constraints "github.com/trellis/trellis/validation/manifest"
)

// Defines returns the group and the kind that a CustomResourceDefinition defines.
// Both are empty for any other object, and for a definition without versions, such as a patch.
func Defines(crd *tree.Node) (group, kind string) {
	group, kind = crd.Get("spec", "group").Str(), crd.Get("spec", "names", "kind").Str()
	if crd.Get("apiVersion").Str() != "apiextensions.k8s.io/v1" || crd.Get("kind").Str() != "CustomResourceDefinition" ||
		group == "" || kind == "" || len(crd.Get("spec", "versions").Items()) == 0 {
		return "", ""
	}
	return group, kind
}

// Definition judges custom resources as the API server does when they are created under strict field validation.
// It does not evaluate CEL rules, and leaves to manifest.Check what that finds without a definition: the types,
// labels and annotations of the resource's own metadata. It is safe for concurrent use.
type Definition struct {
	versions []version
	scope    constraints.Scope
	digest   Digest
}

// Digest is the same for definitions that judge alike.
type Digest [sha256.Size]byte

// Versions lists those that it serves.
func (d *Definition) Versions() []string {
	names := make([]string, len(d.versions))
	for i, served := range d.versions {
		names[i] = served.name
	}
	return names
}

// Digest returns the definition's.
func (d *Definition) Digest() Digest {
	return d.digest
}

// version is one that the definition serves.
type version struct {
	name       string
	deprecated bool
	// warning is the definition's own text about the deprecation.
	warning string
	// separateStatus says that status is a subresource, which creating or updating the resource does not write.
	separateStatus bool
	schema         func() (*Schema, error)
}

// NewDefinition keeps what validation needs of a CustomResourceDefinition, and no reference to its tree.
func NewDefinition(crd *tree.Node) *Definition {
	definition := Definition{scope: constraints.ClusterScoped}
	if crd.Get("spec", "scope").Str() == "Namespaced" {
		definition.scope = constraints.Namespaced
	}
	hash := sha256.New()
	fmt.Fprint(hash, definition.scope)
	for _, entry := range crd.Get("spec", "versions").Items() {
		if !entry.Get("served").True() {
			continue
		}
		text := []byte(`{"x-kubernetes-preserve-unknown-fields":true}`)
		if root := entry.Get("schema", "openAPIV3Schema"); root.IsSet() {
			text = slices.Clone(appendSchema(nil, root))
		}
		definition.versions = append(definition.versions, version{
			name:           strings.Clone(entry.Get("name").Str()),
			deprecated:     entry.Get("deprecated").True(),
			warning:        strings.Clone(entry.Get("deprecationWarning").Str()),
			separateStatus: entry.Get("subresources", "status").IsSet(),
			schema:         sync.OnceValues(func() (*Schema, error) { return Parse(text) }),
		})
		hash.Write(text)
		hash.Write(entry.Without("schema", "additionalPrinterColumns").JSON())
	}
	hash.Sum(definition.digest[:0])
	return &definition
}

// Validate returns the reasons for which the API server would refuse the resource, and a deprecation if it has one.
func (d *Definition) Validate(resource *tree.Node) []finding.Finding {
	_, name, _ := strings.Cut(resource.Get("apiVersion").Str(), "/")
	at := slices.IndexFunc(d.versions, func(v version) bool { return v.name == name })
	if at < 0 {
		return []finding.Finding{{
			Rule: finding.UnknownKind, Path: tree.Keys("apiVersion"),
			Message: "the CustomResourceDefinition does not serve this version" + d.alternatives(),
		}}
	}
	served := d.versions[at]
	w := walker{server: true, scope: d.scope}
	if served.deprecated {
		w.findings = append(w.findings, finding.Finding{
			Rule: finding.DeprecatedAPI, Path: tree.Keys("apiVersion"), Help: served.warning,
			Message: "the CustomResourceDefinition marks " + name + " as deprecated" + d.alternatives(),
		})
	}
	schema, err := served.schema()
	if err != nil {
		w.report(finding.SchemaInvalid, tree.Keys("kind"),
			fmt.Sprintf("cannot be checked, because its CustomResourceDefinition is broken: %v", err))
		return w.findings
	}
	if served.separateStatus {
		resource = resource.Without("status")
	}
	w.visit(resource, schema, false)
	return w.findings
}

func (d *Definition) alternatives() string {
	var current []string
	for _, v := range d.versions {
		if !v.deprecated {
			current = append(current, v.name)
		}
	}
	if len(current) == 0 {
		return ""
	}
	return "; use " + strings.Join(current, " or ")
}

// appendSchema writes the keywords that validation needs as JSON. Most of a definition is descriptions.
func appendSchema(out []byte, node *tree.Node) []byte {
	return appendEntries(out, node, func(out []byte, entry *tree.Node) []byte {
		switch entry.Key {
		case "properties":
			return appendEntries(appendKey(out, entry), entry, func(out []byte, property *tree.Node) []byte {
				return appendSchema(appendKey(out, property), property)
			})
		case "items", "additionalProperties", "not":
			return appendSchema(appendKey(out, entry), entry)
		case "allOf", "anyOf", "oneOf":
			out = append(appendKey(out, entry), '[')
			for i := range entry.Items() {
				out = appendSchema(separate(out), &entry.Children[i])
			}
			return append(out, ']')
		case "type", "format":
			// Kubernetes 1.34 does not hold integers to int32, though later releases do.
			if name := entry.Str(); name != "" && name != "int32" {
				return appendString(appendKey(out, entry), name)
			}
		case "default", "enum", "nullable", "required", "pattern", "multipleOf",
			"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum",
			"minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties",
			"x-kubernetes-int-or-string", "x-kubernetes-preserve-unknown-fields", "x-kubernetes-embedded-resource",
			"x-kubernetes-list-type", "x-kubernetes-list-map-keys":
			// As everywhere in Kubernetes, null is the same as leaving the keyword out.
			if entry.IsSet() {
				return append(appendKey(out, entry), entry.JSON()...)
			}
		}
		return out
	})
}

// appendEntries writes a map with the entries that appendEntry keeps, and any other value as it is.
func appendEntries(out []byte, node *tree.Node, appendEntry func([]byte, *tree.Node) []byte) []byte {
	if node.Kind != tree.Map {
		return append(out, node.JSON()...)
	}
	out = append(out, '{')
	for i := range node.Children {
		out = appendEntry(out, &node.Children[i])
	}
	return append(out, '}')
}

func appendKey(out []byte, entry *tree.Node) []byte {
	return append(appendString(separate(out), entry.Key), ':')
}

// appendString spares encoding/json the many strings that need no escapes.
func appendString(out []byte, text string) []byte {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' }) {
		return append(append(append(out, '"'), text...), '"')
	}
	quoted, _ := json.Marshal(text) // A string always encodes.
	return append(out, quoted...)
}

func separate(out []byte) []byte {
	if last := out[len(out)-1]; last == '{' || last == '[' {
		return out
	}
	return append(out, ',')
}
