package read

import (
	"slices"
	"strings"
)

// isNeverApplied reports whether the group's documents look like objects, but are read by a tool and by no cluster.
func isNeverApplied(group string) bool {
	return isWithin(group, "kustomize.config.k8s.io", "backstage.io", "skaffold")
}

// isGardenerConfiguration reports whether the group is that of a Gardener component, known or not.
func isGardenerConfiguration(group string) bool {
	return strings.HasSuffix(group, ".config.gardener.cloud")
}

// configuresTool reports whether a document of this type may well have a spec and no metadata.
func configuresTool(group, kind string) bool {
	if strings.HasSuffix(kind, "Config") || strings.HasSuffix(kind, "Configuration") {
		return true
	}
	return isWithin(group,
		"config.k8s.io", "config.kubernetes.io", "kubeadm.k8s.io", "audit.k8s.io", "client.authentication.k8s.io",
		"abac.authorization.kubernetes.io", "imagepolicy.k8s.io", "kind.x-k8s.io", "kind.sigs.k8s.io", "k3d.io",
		"k0sproject.io", "eksctl.io", "install.istio.io", "kpt.dev", "kuttl.dev", "chainsaw.kyverno.io", "cli.kyverno.io",
		"troubleshoot.sh", "k14s.io", "imgpkg.carvel.dev", "ctlptl.dev", "score.dev",
	)
}

// isWithin reports whether the group is one of the domains, or lies under one.
func isWithin(group string, domains ...string) bool {
	return slices.ContainsFunc(domains, func(domain string) bool {
		return group == domain || strings.HasSuffix(group, "."+domain)
	})
}
