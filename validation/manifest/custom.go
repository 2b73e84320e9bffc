package manifest

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Scope says where a custom resource lives, which decides the rules for its metadata.
type Scope int

// The scopes.
const (
	// Namespaced is the CRD scope of that name.
	Namespaced Scope = iota
	// ClusterScoped is the CRD scope Cluster.
	ClusterScoped
	// Embedded is a resource in a field that has x-kubernetes-embedded-resource.
	Embedded
)

// CustomResource has [Validate] apply all the API server's rules for the metadata of a custom resource.
// Other unknown types get fewer, since they may never reach a cluster.
type CustomResource struct {
	metav1.PartialObjectMetadata
	Scope Scope
}

// DeepCopyObject implements [runtime.Object].
func (c *CustomResource) DeepCopyObject() runtime.Object {
	if c == nil {
		return nil
	}
	return &CustomResource{PartialObjectMetadata: *c.DeepCopy(), Scope: c.Scope}
}

func (v *validator) customResource(resource *CustomResource) {
	switch resource.Scope {
	case Embedded:
		v.embeddedResource(resource)
	case ClusterScoped:
		v.clusterScoped(resource, dnsSubdomain)
	default:
		v.namespaced(resource, dnsSubdomain)
	}
}

// embeddedResource may be of any kind, so it needs no name, and gets the loosest rule for one.
func (v *validator) embeddedResource(resource *CustomResource) {
	v.text(top("apiVersion"), resource.APIVersion, groupVersion)
	v.text(top("kind"), resource.Kind, embeddedKind)
	p := top("metadata")
	v.textIfSet(p.child("name"), resource.Name, pathSegment)
	v.textIfSet(p.child("generateName"), resource.GenerateName, pathSegmentPrefix)
	v.textIfSet(p.child("namespace"), resource.Namespace, dnsLabel)
	atLeast(v, p.child("generation"), resource.Generation, 0)
	v.metadataBesideNames(p, resource)
}

func groupVersion(value string) string {
	if _, err := schema.ParseGroupVersion(value); err != nil {
		return "must be a version, or a group and a version"
	}
	return ""
}

func embeddedKind(value string) string {
	if dns1035Label(strings.ToLower(value)) != "" {
		return "must be at most 63 letters, digits and '-', start with a letter and end with a letter or digit"
	}
	return ""
}

func pathSegmentPrefix(value string) string {
	return pathSegment(value + "x")
}
