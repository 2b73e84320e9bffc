// Package custom judges custom resources and their definitions with the API server's own code.
//
// A resource is pruned and defaulted as by the server. A walk over its tree then hands each value to the server's
// validators, which gives each finding its place and a message that quotes no value. Only the parts of a schema that
// resources reach are compiled.
package custom

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/expect"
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
// It leaves to manifest.Check what that finds without a definition: the types, labels and annotations
// of the resource's own metadata. It is safe for concurrent use.
type Definition struct {
	versions []version
	scope    constraints.Scope
	digest   Digest
	// minor is the Kubernetes release, which decides the formats that count.
	minor int
	// sharesFields says that a resource goes from one version to another as it is.
	sharesFields bool
	// source is set by [Schemas.Definition].
	source *tree.Node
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

// Digest returns that of one which was made of a CRD.
func (d *Definition) Digest() Digest {
	return d.digest
}

// version is one that the definition serves.
type version struct {
	name       string
	deprecated bool
	// warning is the definition's own text about the deprecation.
	warning string
	status  statusHandling
	// replicas lists the fields that the scale subresource reads as counts.
	replicas []tree.Path
	schema   func() (*schema, error)
}

// statusHandling says what becomes of the status in a resource.
type statusHandling uint8

const (
	// statusKept is a field like any other.
	statusKept statusHandling = iota
	// statusDropped is a subresource. The server looks for unknown fields in it, and then drops it.
	statusDropped
	// statusIgnored may be either.
	statusIgnored
)

// NewDefinition keeps what validation needs of a CustomResourceDefinition, and no reference to its tree.
func NewDefinition(crd *tree.Node) *Definition {
	d := &Definition{scope: constraints.ClusterScoped, minor: constraints.OldestMinor}
	if crd.Get("spec", "scope").Str() == "Namespaced" {
		d.scope = constraints.Namespaced
	}
	d.sharesFields = crd.Get("spec", "conversion", "strategy").Str() != "Webhook"
	d.digestAlso(fmt.Append(nil, d.scope, d.sharesFields))
	all := &Schemas{}
	for _, entry := range crd.Get("spec", "versions").Items() {
		if !entry.Get("served").True() {
			continue
		}
		served := version{
			name:       strings.Clone(entry.Get("name").Str()),
			deprecated: entry.Get("deprecated").True(),
			warning:    strings.Clone(entry.Get("deprecationWarning").Str()),
		}
		if entry.Get("subresources", "status").IsSet() {
			served.status = statusDropped
		}
		for _, key := range []string{"specReplicasPath", "statusReplicasPath"} {
			if path, found := strings.CutPrefix(entry.Get("subresources", "scale", key).Str(), "."); found {
				served.replicas = append(served.replicas, tree.Keys(strings.Split(strings.Clone(path), ".")...))
			}
		}
		d.digestAlso(entry.Without("schema", "additionalPrinterColumns").JSON())
		d.serve(served, entry.Get("schema", "openAPIV3Schema"), all)
	}
	return d
}

// Definition makes one from a version's bare OpenAPI v3 schema. That does not tell the scope, or whether
// status is a subresource, so neither the namespace nor the status is judged. Ask [Definition.Usable] before use.
func (all *Schemas) Definition(name string, openAPI *tree.Node) *Definition {
	d := &Definition{scope: constraints.ClusterScoped, minor: constraints.OldestMinor, source: openAPI}
	schema := sync.OnceValues(func() (*schema, error) { return all.parse(openAPI, d.minor) })
	d.versions = []version{{name: name, status: statusIgnored, schema: schema}}
	return d
}

func (d *Definition) serve(served version, openAPI *tree.Node, all *Schemas) {
	text := []byte(`{"type":"object","x-kubernetes-preserve-unknown-fields":true}`)
	if openAPI.IsSet() {
		text = encodeSchema(openAPI)
	}
	served.schema = sync.OnceValues(func() (*schema, error) {
		kept := tree.Document{Text: text, Line: 1}
		if err := kept.Parse(); err != nil {
			return nil, err
		}
		return all.parse(cmp.Or(kept.Root, &tree.Node{}), d.minor)
	})
	d.digestAlso(text)
	d.versions = append(d.versions, served)
}

func (d *Definition) digestAlso(text []byte) {
	hash := sha256.New()
	hash.Write(d.digest[:])
	hash.Write(text)
	hash.Sum(d.digest[:0])
}

// ForRelease has a new definition judge as Kubernetes 1.minor does, and returns it. Otherwise it enforces only the
// formats that every supported release does.
func (d *Definition) ForRelease(minor int) *Definition {
	d.minor = minor
	d.digestAlso(fmt.Append(nil, minor))
	return d
}

// Usable returns why the API server could not work with the schemas: they cannot be read, or are not structural.
// CEL rules are not compiled for this.
func (d *Definition) Usable() error {
	var problems []error
	for _, served := range d.versions {
		root, err := served.schema()
		if err == nil {
			err = root.checkStructural()
		}
		problems = append(problems, err)
	}
	return errors.Join(problems...)
}

// versionOf returns nil if the resource's version is not served.
func (d *Definition) versionOf(resource *tree.Node) *version {
	_, name, _ := strings.Cut(resource.Get("apiVersion").Str(), "/")
	if at := slices.IndexFunc(d.versions, func(v version) bool { return v.name == name }); at >= 0 {
		return &d.versions[at]
	}
	return nil
}

// Validate returns the reasons for which the API server would refuse the resource, and a deprecation if it has one.
// A finding with a severity of its own is no such reason.
func (d *Definition) Validate(resource *tree.Node) []finding.Finding {
	return d.validate(resource, nil)
}

func (d *Definition) validate(resource *tree.Node, old *earlier) []finding.Finding {
	served := d.versionOf(resource)
	if served == nil {
		return []finding.Finding{{
			Rule: finding.UnknownKind, Path: tree.Keys("apiVersion"),
			Message: "the CustomResourceDefinition does not serve this version" + d.alternatives(),
		}}
	}
	var findings []finding.Finding
	if served.deprecated {
		findings = append(findings, finding.Finding{
			Rule: finding.DeprecatedAPI, Path: tree.Keys("apiVersion"), Help: served.warning,
			Message: "the CustomResourceDefinition marks " + served.name + " as deprecated" + d.alternatives(),
		})
	}
	root, err := served.schema()
	if err != nil {
		broken := fmt.Sprintf("cannot be checked, because its CustomResourceDefinition is broken: %v", err)
		return append(findings, expect.Breach(tree.Keys("kind"), broken))
	}
	return append(findings, served.admit(resource, old, root, d.scope)...)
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
