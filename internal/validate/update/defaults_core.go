package update

import (
	"encoding/base64"
	"slices"

	"github.com/trellis/trellis/internal/core/tree"
)

const headless = "None"

func (f fields) coreDefaults(typeName string) {
	switch typeName {
	case "ServiceSpec":
		f.serviceDefaults()
	case "ServicePort":
		if target := f.Get("targetPort"); target == nil || target.Kind == tree.String && target.Text == "" {
			f.set("targetPort", f.Get("port"))
		}
		fallthrough
	case "EndpointPort":
		f.fill("protocol", text("TCP"))
	case "Secret":
		f.fill("type", text("Opaque"))
		f.foldStringData()
	case "Namespace":
		f.open("metadata", "labels").set("kubernetes.io/metadata.name", f.Get("metadata", "name"))
		spec := f.open("spec")
		if finalizers := spec.Get("finalizers"); !slices.Contains(finalizers.Texts(), "kubernetes") {
			items := slices.Concat(finalizers.Items(), []tree.Node{*text("kubernetes")})
			spec.set("finalizers", &tree.Node{Kind: tree.List, Children: items})
		}
	case "ReplicationController":
		f.inheritLabels()
	case "ReplicationControllerSpec":
		f.fill("replicas", number(1))
		f.fill("selector", f.Get("template", "metadata", "labels"))
	case "LimitRangeItem":
		if f.has("type", "Container") {
			f.fillFrom("default", "max")
			f.fillFrom("defaultRequest", "default")
			f.fillFrom("defaultRequest", "min")
		}
	case "NodeSpec":
		if single := f.Get("podCIDR"); single != nil && !tree.Equal(single, f.Get("podCIDRs").Step(tree.Step{})) {
			f.remove("podCIDRs")
		}
		f.mirrorFirst("podCIDR", "podCIDRs")
	}
}

func (f fields) serviceDefaults() {
	f.fill("type", text("ClusterIP"))
	f.fill("sessionAffinity", text("None"))
	if f.has("sessionAffinity", "None") {
		f.remove("sessionAffinityConfig")
	} else if f.has("sessionAffinity", "ClientIP") {
		f.open("sessionAffinityConfig", "clientIP").fill("timeoutSeconds", number(10800))
	}
	if f.has("type", "ExternalName") {
		f.remove("internalTrafficPolicy")
		return
	}
	f.fill("internalTrafficPolicy", text("Cluster"))
	if f.has("type", "LoadBalancer") {
		f.fill("allocateLoadBalancerNodePorts", boolean(true))
	}
	if f.has("type", "LoadBalancer") || f.has("type", "NodePort") || f.Get("externalIPs") != nil {
		f.fill("externalTrafficPolicy", text("Cluster"))
	}
	f.mirrorFirst("clusterIP", "clusterIPs")
	if f.has("clusterIP", headless) && f.Get("selector") == nil {
		f.fill("ipFamilyPolicy", text("RequireDualStack"))
	}
	f.fill("ipFamilyPolicy", text("SingleStack"))
}

// mirrorFirst completes a field that has a plural for dual-stack clusters, and the plural.
func (f fields) mirrorFirst(single, plural string) {
	if items := f.Get(plural).Items(); len(items) > 0 {
		f.fill(single, &items[0])
	} else if value := f.Get(single); value != nil {
		f.fill(plural, list(value))
	}
}

// foldStringData encodes no unknown value, so that it can still be recognised.
func (f fields) foldStringData() {
	written := f.Get("stringData")
	isUnreadable := func(entry tree.Node) bool { return entry.Kind != tree.String && entry.Kind != tree.Null }
	if !written.Is(tree.Map) || slices.ContainsFunc(written.Children, isUnreadable) ||
		f.Get("data") != nil && !f.Get("data").Is(tree.Map) {
		return
	}
	folded := withEach(*written, func(entry tree.Node) tree.Node {
		if !isUnknown(&entry) {
			entry.Text = base64.StdEncoding.EncodeToString([]byte(entry.Str()))
		}
		entry.Kind = tree.String
		return entry
	})
	f.set("stringData", &folded)
	f.fillFrom("stringData", "data")
	f.set("data", f.Get("stringData"))
	f.remove("stringData")
}
