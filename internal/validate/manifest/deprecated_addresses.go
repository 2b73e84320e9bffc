package manifest

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	constraints "github.com/trellis/trellis/validation/manifest"
)

// podAddressPlaces and addressPlaces hold addresses and ranges.
var (
	podAddressPlaces = placesOf("spec.dnsConfig.nameservers[*]", "spec.hostAliases[*].ip")
	addressPlaces    = map[string]places{
		"Endpoints":     placesOf("subsets[*].addresses[*].ip", "subsets[*].notReadyAddresses[*].ip"),
		"EndpointSlice": placesOf("endpoints[*].addresses[*]"),
		"NetworkPolicy": placesOf(
			"spec.ingress[*].from[*].ipBlock.cidr", "spec.ingress[*].from[*].ipBlock.except[*]",
			"spec.egress[*].to[*].ipBlock.cidr", "spec.egress[*].to[*].ipBlock.except[*]",
		),
		"Node": placesOf("spec.podCIDRs[*]"),
		"Service": placesOf(
			"spec.clusterIP", "spec.clusterIPs[*]", "spec.externalIPs[*]", "spec.loadBalancerSourceRanges[*]",
		),
	}
)

// looseAddresses reports the spellings that programs read in different ways, in the releases that still accept them.
func looseAddresses(node *tree.Node, path tree.Path, at places, minor int) (findings []finding.Finding) {
	if minor >= constraints.StrictAddressesSince {
		return nil
	}
	for _, found := range at.find(node, path) {
		text := strings.TrimSpace(found.Str())
		check, what, advice := validation.IsValidIPForLegacyField, "address", "write it as plain IPv4, without leading zeros"
		if strings.Contains(text, "/") {
			check, what = validation.IsValidCIDRForLegacyField, "range"
			advice = "write the range's first address, without leading zeros, or use /32 or /128 for one host"
		}
		if len(check(nil, text, true, nil)) > 0 && len(check(nil, text, false, nil)) == 0 {
			findings = append(findings, finding.Finding{
				Rule: finding.DeprecatedField, Path: found.path, Help: advice,
				Message: fmt.Sprintf("the %s is ambiguous, and Kubernetes 1.%d refuses it", what, constraints.StrictAddressesSince),
			})
		}
	}
	return findings
}
