package trellis.rules.gardener.network_labels_test

import data.trellis.fixture
import data.trellis.rules.gardener.network_labels

test_well_formed if {
	base := fixture.pod({})
	given := fixture.having(base, ["object", "metadata", "labels"], {
		"networking.gardener.cloud/to-dns": "allowed",
		"networking.resources.gardener.cloud/to-etcd-tcp-2379": "allowed",
		"networking.resources.gardener.cloud/to-all-scrape-targets": "allowed",
	})
	found := network_labels.findings with input as given

	count(found) == 0
}

test_none if {
	given := fixture.pod({})
	found := network_labels.findings with input as given

	count(found) == 0
}

test_other_value if {
	base := fixture.pod({})
	given := fixture.having(base, ["object", "metadata", "labels"], {"networking.gardener.cloud/to-dns": "true"})
	found := network_labels.findings with input as given

	count(found) == 1
}

test_misspelt if {
	base := fixture.pod({})
	given := fixture.having(base, ["object", "metadata", "labels"], {
		"networking.gardener.cloud/to-dns": "allowed",
		"networking.gardener.cloud/to-public-network": "allowed",
	})
	found := network_labels.findings with input as given

	count(found) == 1
}

test_no_protocol if {
	base := fixture.pod({})
	given := fixture.having(base, ["object", "metadata", "labels"], {
		"networking.gardener.cloud/to-dns": "allowed",
		"networking.resources.gardener.cloud/to-etcd-2379": "allowed",
	})
	found := network_labels.findings with input as given

	count(found) == 1
}

test_no_dns if {
	base := fixture.pod({})
	given := fixture.having(base, ["object", "metadata", "labels"], {"networking.gardener.cloud/to-apiserver": "allowed"})
	found := network_labels.findings with input as given

	fixture.paths(found) == ["metadata.labels"]
}

test_own_policy_opens_the_way if {
	key := "networking.gardener.cloud/to-kind-network"
	base := fixture.having(fixture.pod({}), ["object", "metadata", "labels"], {key: "allowed"})
	given := fixture.having(base, ["pod", "network_policies"], [{"labels": [key], "open_egress": true}])
	found := network_labels.findings with input as given

	count(found) == 0
}
