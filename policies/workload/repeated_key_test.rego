package trellis.rules.workload.repeated_key_test

import data.trellis.rules.workload.repeated_key

_repeat := {"first": 0, "key": "ip", "list": "hostAliases", "path": ["spec", "hostAliases", 2, "ip"]}

test_on_the_clients_side if {
	given := {"apply": {"repeats": [_repeat]}}
	found := repeated_key.findings with input as given

	found == {{"message": "this item has the same ip as hostAliases[0]", "path": _repeat.path}}
}

test_on_the_servers_side if {
	given := {"apply": {"repeats": [_repeat], "server_side": "Helm 4"}}
	found := repeated_key.findings with input as given

	[finding.severity | some finding in found] == ["error"]
}

test_no_repeat if {
	given := {"apply": {"server_side": "Helm 4"}}
	found := repeated_key.findings with input as given

	count(found) == 0
}
