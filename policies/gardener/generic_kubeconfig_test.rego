package trellis.rules.gardener.generic_kubeconfig_test

import data.trellis.fixture
import data.trellis.rules.gardener.generic_kubeconfig

test_complete if {
	base := fixture.container({"volumeMounts": [{
		"mountPath": "/var/run/secrets/gardener.cloud/shoot/generic-kubeconfig",
		"name": "kubeconfig",
		"readOnly": true,
	}]})
	given := fixture.having(base, ["object", "spec", "volumes"], [{
		"name": "kubeconfig",
		"projected": {"sources": [
			{"secret": {"name": "generic-token-kubeconfig-1a2b"}},
			{"secret": {"name": "shoot-access-web"}},
		]},
	}])
	found := generic_kubeconfig.findings with input as given

	count(found) == 0
}

test_no_token if {
	base := fixture.container({"volumeMounts": [{
		"mountPath": "/var/run/secrets/gardener.cloud/shoot/generic-kubeconfig",
		"name": "kubeconfig",
		"readOnly": true,
	}]})
	given := fixture.having(base, ["object", "spec", "volumes"], [{
		"name": "kubeconfig",
		"projected": {"sources": [{"secret": {"name": "generic-token-kubeconfig-1a2b"}}]},
	}])
	found := generic_kubeconfig.findings with input as given

	fixture.paths(found) == ["spec.volumes.0.projected.sources"]
}

test_not_mounted if {
	base := fixture.container({"volumeMounts": []})
	given := fixture.having(base, ["object", "spec", "volumes"], [{
		"name": "kubeconfig",
		"projected": {"sources": [
			{"secret": {"name": "generic-token-kubeconfig-1a2b"}},
			{"secret": {"name": "shoot-access-web"}},
		]},
	}])
	found := generic_kubeconfig.findings with input as given

	fixture.paths(found) == ["spec.volumes.0.name"]
}

test_writable_and_elsewhere if {
	base := fixture.container({"volumeMounts": [{
		"mountPath": "/kube",
		"name": "kubeconfig",
		"readOnly": false,
	}]})
	given := fixture.having(base, ["object", "spec", "volumes"], [{
		"name": "kubeconfig",
		"projected": {"sources": [
			{"secret": {"name": "generic-token-kubeconfig-1a2b"}},
			{"secret": {"name": "shoot-access-web"}},
		]},
	}])
	found := generic_kubeconfig.findings with input as given

	count(found) == 2
}

test_another_kubeconfig if {
	base := fixture.container({"volumeMounts": []})
	given := fixture.having(base, ["object", "spec", "volumes"], [{
		"name": "kubeconfig",
		"projected": {"sources": [{"secret": {"name": "admin"}}]},
	}])
	found := generic_kubeconfig.findings with input as given

	count(found) == 0
}
