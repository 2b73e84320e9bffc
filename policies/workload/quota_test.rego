package trellis.rules.workload.quota_test

import data.trellis.fixture
import data.trellis.rules.workload.quota

_admitted(facts) := object.union(fixture.scaled({}), {"admission": facts})

_excesses := [{"hard": "1", "key": "requests.cpu", "needed": "2"}]

_said(findings) := [[object.get(finding, "severity", "error"), finding.message] | some finding in findings]

test_breach if {
	given := _admitted({"breaches": [{
		"bound": "1", "certain": true, "container": "app", "field": "limit", "of": "container",
		"path": ["spec", "containers", 0], "range": "sizes", "reason": "max", "resource": "cpu", "value": "2",
	}]})
	found := quota.findings with input as given

	_said(found) == [["error", `container "app" comes to a cpu limit of 2, and LimitRange "sizes" allows at most 1`]]
}

test_breach_that_is_not_certain if {
	given := _admitted({"breaches": [{
		"field": "limit", "of": "pod", "path": ["spec"],
		"range": "sizes", "reason": "unset", "resource": "cpu",
	}]})
	found := quota.findings with input as given

	_said(found) == [["warning", `the pod has no cpu limit, which LimitRange "sizes" demands`]]
}

test_omission if {
	given := _admitted({"omissions": [{
		"certain": true, "container": "warm", "limits": ["cpu", "memory"],
		"path": ["spec", "initContainers", 0], "quota": "all",
	}]})
	found := quota.findings with input as given

	message := `init container "warm" has no cpu or memory limit, so ResourceQuota "all" refuses the pod`
	_said(found) == [["error", message]]
}

test_floor if {
	given := _admitted({"floors": [{"certain": true, "excesses": _excesses, "pods": 2, "quota": "all"}]})
	found := quota.findings with input as given

	fixture.paths(found) == ["spec.replicas"]
	_said(found)[0][0] == "error"
}

test_surge if {
	given := _admitted({"surges": [{"excesses": _excesses, "pods": 1, "quota": "all", "stuck": true}]})
	found := quota.findings with input as given

	[[severity, message]] := _said(found)
	severity == "warning"
	contains(message, "cannot be updated")
}

test_sum if {
	facts := {"overdraft": {"certain": true, "excesses": _excesses, "objects": 3}}
	given := object.union(fixture.of_kind("ResourceQuota", {}), facts)
	found := quota.findings with input as given

	fixture.paths(found) == ["spec.hard.requests.cpu"]
}

test_all_fits if {
	given := fixture.scaled({})
	found := quota.findings with input as given

	count(found) == 0
}
