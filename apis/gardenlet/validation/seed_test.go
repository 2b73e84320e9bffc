package validation_test

import (
	"testing"

	"github.com/trellis/trellis/internal/testkit/problemtest"
)

func TestSeed(t *testing.T) {
	run(t, []problemtest.Change{
		{Set: "seedConfig.spec.provider.type: null", Class: harmful, Says: "refuses the Seed"},
		{Set: "seedConfig.spec.provider.region: null", Class: harmful, Says: "refuses the Seed"},
		{Set: "seedConfig.spec.networks.pods: null", Class: harmful, Says: "refuses the Seed"},
		{Set: "seedConfig.spec.networks.services: null", Class: harmful, Says: "refuses the Seed"},
		{Set: "seedConfig.spec.ingress: null", Class: harmful, Says: "refuses the Seed"},
		{Set: "seedConfig.spec.ingress.domain: Example.com", Class: invalid, Says: "subdomain"},
		{Set: "seedConfig.spec.ingress.controller.kind: istio", Class: invalid, Says: "nginx"},
		{
			Set:   "seedConfig.spec.provider.zones: [a, a]",
			Class: invalid, Says: "repeat", At: "seedConfig.spec.provider.zones[1]",
		},
		{Set: "seedConfig.metadata.labels.a: b c", Class: invalid, Says: "label", At: "seedConfig.metadata.labels[a]"},
		{
			Set:   "seedConfig.spec.taints: [{key: a}, {key: a}]",
			Class: invalid, Says: "repeat", At: "seedConfig.spec.taints[1]",
		},
		{Set: "seedConfig.spec.taints: [{key: a}, {key: a, value: b}]"},
		{
			Set:   "seedConfig.spec.taints: [{value: b}]",
			Class: invalid, Says: "must be set", At: "seedConfig.spec.taints[0].key",
		},
		{Set: "seedConfig.spec.dns.provider: null", Class: invalid, Says: "along with ingress"},
		{Set: "seedConfig.spec.dns.internal: null", Release: 135, Class: invalid, Says: "must be set"},
		{Set: "seedConfig.spec.dns.internal: null", Release: 134},
		{
			Set: "seedConfig.spec.dns.defaults: [&d {type: a, domain: b, credentialsRef: {apiVersion: v1, kind: " +
				"Secret, name: a, namespace: b}}, *d]",
			Class: invalid, Says: "repeat", At: "seedConfig.spec.dns.defaults[1].domain",
		},
		{
			Set:   "seedConfig.spec.settings.topologyAwareRouting.enabled: true, seedConfig.spec.provider.zones: [a]",
			Class: invalid, Says: "two zones",
		},
		{Set: "seedConfig.spec.settings.topologyAwareRouting.enabled: true"},
		{
			Set: "seedConfig.spec.settings.loadBalancerServices.zones: [{name: a}], seedConfig.spec.provider.zones: " +
				"[a]",
			Class: invalid, Says: "two zones",
		},
		{
			Set:   "seedConfig.spec.settings.loadBalancerServices.zones: [{name: a}, {name: c}]",
			Class: invalid, Says: "provider.zones", At: "seedConfig.spec.settings.loadBalancerServices.zones[1].name",
		},
		{
			Set: "seedConfig.spec.settings: {scheduling: {visible: false}, loadBalancerServices: {zones: [{name: a}, " +
				"{name: b}]}}",
		},
		{Set: "seedConfig.spec.settings: [a]", Class: invalid, Says: "section"},
	})
}

func TestCredentials(t *testing.T) {
	run(t, []problemtest.Change{
		{
			Set: "seedConfig.spec.backup: {provider: local, credentialsRef: {apiVersion: v1, kind: Secret, name: a, " +
				"namespace: b}}",
			Release: 118,
		},
		{
			Set: "seedConfig.spec.backup: {provider: local, credentialsRef: {apiVersion: v1, kind: Secret, name: a, " +
				"namespace: b}}",
			Release: 117, Class: invalid, Says: "Secret", At: "seedConfig.spec.backup.secretRef",
		},
		{Set: "seedConfig.spec.backup: {provider: local, secretRef: {name: a, namespace: b}}", Release: 122},
		{
			Set:     "seedConfig.spec.backup: {provider: local, secretRef: {name: a, namespace: b}}",
			Release: 123, Class: invalid, Says: "credentials", At: "seedConfig.spec.backup.credentialsRef",
		},
		{
			Set: "seedConfig.spec.backup: {provider: local, credentialsRef: {apiVersion: " +
				"security.gardener.cloud/v1alpha1, kind: WorkloadIdentity, name: a, namespace: b}}",
			Release: 127, Class: invalid, Says: "before Gardener 1.128", At: "seedConfig.spec.backup.credentialsRef",
		},
		{
			Set: "seedConfig.spec.backup: {provider: local, credentialsRef: {apiVersion: " +
				"security.gardener.cloud/v1alpha1, kind: WorkloadIdentity, name: a, namespace: b}}",
			Release: 128,
		},
		{
			Set:   "seedConfig.spec.backup: {credentialsRef: {apiVersion: v1, kind: Secret, name: a, namespace: b}}",
			Class: invalid, Says: "must be set", At: "seedConfig.spec.backup.provider",
		},
		{
			Set: "seedConfig.spec.backup: {provider: other, credentialsRef: {apiVersion: v1, kind: Secret, name: a, " +
				"namespace: b}}",
			Class: invalid, Says: "provider.type", At: "seedConfig.spec.backup.region",
		},
		{
			Set: "seedConfig.spec.backup: {provider: other, region: there, credentialsRef: {apiVersion: v1, kind: " +
				"Secret, name: a, namespace: b}}",
		},
		{Set: "seedConfig.spec.dns.provider.credentialsRef: null", Release: 138},
		{Set: "seedConfig.spec.dns.provider.credentialsRef: null", Release: 139, Class: invalid, Says: "credentials"},
		{
			Set:     "seedConfig.spec.dns.provider.secretRef: {name: other, namespace: garden}",
			Release: 135, Class: invalid, Says: "same Secret",
		},
		{
			Set:   "seedConfig.spec.dns.internal.credentialsRef.kind: ConfigMap",
			Class: invalid, Says: "kind", At: "seedConfig.spec.dns.internal.credentialsRef",
		},
		{Set: "seedConfig.spec.dns.internal.credentialsRef.namespace: null", Class: invalid, Says: "must be set"},
	})
}

func TestNetworks(t *testing.T) {
	run(t, []problemtest.Change{
		{Set: "seedConfig.spec.networks.nodes: 10.3.0.0", Class: invalid, Says: "CIDR"},
		{Set: "seedConfig.spec.networks.nodes: 10.1.128.0/24", Class: invalid, Says: "networks.pods"},
		{Set: "seedConfig.spec.networks.nodes: 10.3.0.0/16"},
		{Set: "seedConfig.spec.networks.nodes: 'fd00::/64'", Class: invalid, Says: "ipFamilies"},
		{Set: "seedConfig.spec.networks.nodes: 'fd00::/64', seedConfig.spec.networks.ipFamilies: [IPv4, IPv6]"},
		{
			Set:   "seedConfig.spec.networks.ipFamilies: [ipv6]",
			Class: invalid, Says: "one of", At: "seedConfig.spec.networks.ipFamilies[0]",
		},
		{Set: "seedConfig.spec.networks.services: 12.0.0.0/7", Class: invalid, Says: "wider"},
		{Set: "seedConfig.spec.networks.services: 12.0.0.0/7", Release: 110},
		{Set: "seedConfig.spec.networks.pods: 242.0.0.0/16", Release: 132, Class: invalid, Says: "reserved"},
		{Set: "seedConfig.spec.networks.pods: 242.0.0.0/16", Release: 131},
		{Set: "seedConfig.spec.networks.nodes: 192.168.0.0/16", Release: 115, Class: invalid, Says: "reserved"},
		{Set: "seedConfig.spec.networks.nodes: 192.168.0.0/16", Release: 116},
		{Set: "seedConfig.spec.networks.shootDefaults.pods: 10.1.0.0/16", Release: 131, Class: invalid, Says: "overlap"},
		{Set: "seedConfig.spec.networks.shootDefaults.pods: 10.1.0.0/16", Release: 132},
		{
			Set:   "seedConfig.spec.networks.shootDefaults: {pods: 10.4.0.0/16, services: 10.4.0.0/24}",
			Class: invalid, Says: "overlap", At: "seedConfig.spec.networks.shootDefaults.services",
		},
		{
			Set: "seedConfig.spec.networks.shootDefaults.pods: 'fd00::/64', seedConfig.spec.networks.nodes: " +
				"'fd00::/64', seedConfig.spec.networks.ipFamilies: [IPv4, IPv6]",
			Class: invalid, Says: "overlap",
		},
	})
}
