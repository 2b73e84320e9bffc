package trellis.rules.workload.no_effect_test

import data.trellis.fixture
import data.trellis.rules.workload.no_effect

test_spread_without_selector if {
	given := fixture.pod({"topologySpreadConstraints": [
		{"topologyKey": "zone"},
		{"labelSelector": {}, "topologyKey": "zone"},
	]})
	found := no_effect.findings with input as given

	fixture.paths(found) == ["spec.topologySpreadConstraints.0"]
}

test_affinity_without_selector if {
	given := fixture.pod({"affinity": {"podAntiAffinity": {
		"preferredDuringSchedulingIgnoredDuringExecution": [{"podAffinityTerm": {"topologyKey": "zone"}}],
		"requiredDuringSchedulingIgnoredDuringExecution": [{"labelSelector": {}, "topologyKey": "zone"}],
	}}})
	found := no_effect.findings with input as given

	fixture.paths(found) == ["spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.0"]
}

test_impossible_label_value if {
	term := {"preference": {"matchExpressions": [{"values": ["a", "a, b", ""]}]}}
	given := fixture.pod({"affinity": {"nodeAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": [term]}}})
	found := no_effect.findings with input as given

	[finding.path[9] | some finding in found] == [1]
}

test_host_ip if {
	given := fixture.container({"ports": [
		{"containerPort": 80, "hostIP": "127.0.0.1"},
		{"containerPort": 80, "hostIP": "127.0.0.1", "hostPort": 80},
	]})
	found := no_effect.findings with input as given

	fixture.paths(found) == ["spec.containers.0.ports.0.hostIP"]
}

test_host_network_supplies_the_port if {
	given := fixture.pod({
		"containers": [{"ports": [{"containerPort": 80, "hostIP": "127.0.0.1"}]}],
		"hostNetwork": true,
	})
	found := no_effect.findings with input as given

	count(found) == 0
}

test_empty_entries if {
	given := fixture.pod({
		"imagePullSecrets": [{"name": ""}, {"name": "pull"}],
		"volumes": [{"projected": {"sources": [{}, {"secret": {"name": "a"}}]}}],
	})
	found := no_effect.findings with input as given

	fixture.paths(found) == ["spec.imagePullSecrets.0", "spec.volumes.0.projected.sources.0"]
}

test_two_accounts if {
	given := fixture.pod({"serviceAccount": "old", "serviceAccountName": "new"})
	found := no_effect.findings with input as given

	fixture.paths(found) == ["spec.serviceAccount"]
}

test_one_account_twice if {
	given := fixture.pod({"serviceAccount": "web", "serviceAccountName": "web"})
	found := no_effect.findings with input as given

	count(found) == 0
}

test_negative_grace_period if {
	given := fixture.pod({"terminationGracePeriodSeconds": -1})
	found := no_effect.findings with input as given

	fixture.paths(found) == ["spec.terminationGracePeriodSeconds"]
}

test_no_grace_period if {
	given := fixture.pod({"terminationGracePeriodSeconds": 0})
	found := no_effect.findings with input as given

	count(found) == 0
}

test_negative_history if {
	given := fixture.of_kind("StatefulSet", {"apiVersion": "apps/v1", "spec": {"revisionHistoryLimit": -1}})
	found := no_effect.findings with input as given

	fixture.paths(found) == ["spec.revisionHistoryLimit"]
}

test_headless if {
	given := fixture.of_kind("Service", {
		"apiVersion": "v1",
		"spec": {"clusterIP": "None", "externalIPs": [], "sessionAffinity": "ClientIP"},
	})
	found := no_effect.findings with input as given

	fixture.paths(found) == ["spec.sessionAffinity"]
}

test_headless_with_the_default if {
	given := fixture.of_kind("Service", {
		"apiVersion": "v1",
		"spec": {"clusterIP": "None", "sessionAffinity": "None"},
	})
	found := no_effect.findings with input as given

	count(found) == 0
}

test_external_name_without_its_type if {
	given := fixture.of_kind("Service", {"apiVersion": "v1", "spec": {"externalName": "db.example"}})
	found := no_effect.findings with input as given

	fixture.paths(found) == ["spec.externalName"]
}

test_external_name if {
	given := fixture.of_kind("Service", {
		"apiVersion": "v1",
		"spec": {"externalName": "db.example", "type": "ExternalName"},
	})
	found := no_effect.findings with input as given

	count(found) == 0
}

test_quota if {
	given := fixture.of_kind("ResourceQuota", {
		"apiVersion": "v1",
		"spec": {"hard": {
			"limits.cpu": 1,
			"limits.memory": "1Gi",
			"requests.cpu": "500m",
			"requests.memory": "2Gi",
		}},
	})
	found := no_effect.findings with input as given

	fixture.paths(found) == ["spec.hard.requests.memory"]
}

test_review_in_a_webhook if {
	base := fixture.of_kind("ValidatingWebhookConfiguration", {
		"apiVersion": "admissionregistration.k8s.io/v1",
		"webhooks": [{"rules": [
			{"apiGroups": ["authentication.k8s.io"], "resources": ["tokenreviews"]},
			{"apiGroups": ["*"], "resources": ["*"]},
		]}],
	})
	given := fixture.having(base, ["settings", "kubernetes_minor"], 37)
	found := no_effect.findings with input as given

	fixture.paths(found) == ["webhooks.0.rules.0.resources.0"]
}

test_review_in_an_older_release if {
	base := fixture.of_kind("ValidatingWebhookConfiguration", {
		"apiVersion": "admissionregistration.k8s.io/v1",
		"webhooks": [{"rules": [
			{"apiGroups": ["authentication.k8s.io"], "resources": ["tokenreviews"]},
			{"apiGroups": ["*"], "resources": ["*"]},
		]}],
	})
	given := fixture.having(base, ["settings", "kubernetes_minor"], 36)
	found := no_effect.findings with input as given

	count(found) == 0
}
