package main

// conftestCase is a policy, its input and the verdict that conftest and trellis both give.
type conftestCase struct {
	name string
	// policy is policy/main.rego after its package line. files is a txtar archive, laid over conftestInputs.
	policy, files string
	// links are targets by name.
	links map[string]string
	// flags are conftest's. Without paths the input is app.yaml.
	flags, paths string
	// want has "SEVERITY ID: MESSAGE" for each result. stops says that there is no verdict.
	want  []string
	stops bool
}

const conftestInputs = `
-- app.yaml --
apiVersion: v1
kind: ConfigMap
metadata: {name: cart, namespace: shop, annotations: null}
data: {config: "port: 80", broken: "a: [", stream: "a: 1\n---\na: 2", json: '{"port": 81}'}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec: {ports: [{port: 22}], publishNotReadyAddresses: yes}
-- more/list.yaml --
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: one}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: two}}
-- more/array.json --
[{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "three"}},
 {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "cart"}}]
`

const (
	denyService  = `deny contains input.metadata.name if input.kind == "Service"`
	otherPackage = `
-- policy/other.rego --
package kubernetes.admission
deny contains "other" if input.kind == "Service"
-- policy/dashed.rego --
package team["cost-centre"]
warn contains "dashed" if input.kind == "Service"
`
	library = `
-- policy/lib.rego --
package lib.checks
deny contains "shared" if input.kind == "Service"
`
)

var conftestCases = []conftestCase{
	{
		name: "verbs and suffixes",
		policy: `deny contains "a" if input.kind == "Service"
			violation_Two_words2 contains {"msg": "b", "details": {}} if input.kind == "Service"
			warn_c contains "c" if input.kind == "Service"`,
		want: []string{"error main/deny: a", "error main/violation_Two_words2: b", "warning main/warn_c: c"},
	},
	{
		name: "names that are no rules",
		policy: `denyRoot contains "a" if true
			denied contains "b" if true
			deny_ contains "c" if true
			deny__d contains "d" if true
			warn_e_ contains "e" if true
			warnings contains "f" if true
			` + denyService,
		want: []string{"error main/deny: web"},
	},
	{
		name: "helpers with the name of a rule",
		policy: `warn_only if input.kind == "ConfigMap"
			deny_prefix := "not "
			deny_limit := 3
			deny_unused := "constant"
			deny_ports := [22, 23]
			deny_table := {"Service": "allowed"}
			deny_seen[kind] := true if kind := input.kind
			refusal(kind) := concat("", [deny_prefix, deny_table[kind]])
			deny contains refusal(input.kind) if {
				not warn_only
				deny_seen.Service
				input.spec.ports[_].port in deny_ports
			}`,
		want: []string{"error main/deny: not allowed"},
	},
	{
		name:   "an array of strings counts, whatever it was meant as",
		policy: `deny_kinds := ["Pod"] if input.kind == "Service"`,
		want:   []string{"error main/deny_kinds: Pod"},
	},
	{name: "an empty message", policy: `deny contains "" if true`},
	{name: "an object without msg", policy: `deny contains {"message": "a"} if true`, stops: true},
	{name: "a msg that is no string", policy: `deny contains {"msg": 1} if true`, stops: true},
	{name: "a function as a rule", policy: `deny(x) := x`, stops: true},
	{
		name: "a findings helper under another tool's METADATA",
		policy: `findings contains input.metadata.name if input.kind == "Service"
			deny contains message if some message in findings`,
		files: "-- policy/about.rego --\n# METADATA\n# custom:\n#   id: KSV001\n#   avd: x\npackage main\n",
		want:  []string{"error main/deny: web"},
	},
	{
		name: "exceptions by suffix",
		policy: `deny_owner contains input.metadata.name if true
			warn_owner contains input.metadata.name if true
			violation_deny_owner contains input.metadata.name if true
			deny_tier contains input.metadata.name if input.kind == "Service"
			exception contains ["owner", "deny_tier"] if input.kind == "Service"
			` + denyService,
		want: []string{
			"error main/deny_owner: cart", "warning main/warn_owner: cart", "error main/violation_deny_owner: cart",
			"error main/deny_tier: web", "error main/deny: web",
		},
	},
	{
		name: "the empty exception",
		policy: `deny_tier contains "tier" if input.kind == "Service"
			exception contains {""} if input.kind == "Service"
			` + denyService,
		want: []string{"error main/deny_tier: tier"},
	},
	{
		name:   "an exception holds in its own package only",
		policy: "exception contains [\"\"] if true\n" + denyService, files: otherPackage, flags: "--all-namespaces",
		want: []string{"error kubernetes.admission/deny: other", "warning team.cost-centre/warn: dashed"},
	},
	{name: "an exception that is no list", policy: "exception contains \"\" if true\n" + denyService, stops: true},
	{
		name: "the file",
		policy: `deny contains data.conftest.file.name if {
				startswith(data.conftest.file.dir, "/")
				endswith(data.conftest.file.dir, "/more")
				input.metadata.name == "cart"
			}`,
		paths: "app.yaml more/array.json",
		want:  []string{"error main/deny: array.json"},
	},
	{
		name: "nulls, YAML 1.1 and print",
		policy: `deny contains "null" if { print(input.missing); input.metadata.annotations == null }
			deny contains "yes" if input.spec.publishNotReadyAddresses == true`,
		want: []string{"error main/deny: null", "error main/deny: yes"},
	},
	{
		name:   "a built-in's error leaves it undefined",
		policy: `deny contains "a" if to_number(input.kind) > 0`,
	},
	{
		name: "Rego v0",
		policy: `deny[msg] { re_match("^Serv", input.kind); msg := "old" }
			deny_b[msg] { msg := "excepted" }
			exception[rules] { rules := ["b"] }`,
		files: `-- policy/keywords.rego --
			package main
			import future.keywords
			warn contains "keywords" if any([input.kind == "Service"])`,
		flags: "--rego-version v0",
		want:  []string{"error main/deny: old", "warning main/warn: keywords"},
	},
	{
		name: "parse_config",
		policy: `deny contains sprintf("%v", [parse_config("yaml", input.data.config).port])
			deny contains sprintf("%v", [parse_config("json", input.data.json).port])
			deny contains json.marshal(parse_config("yaml", input.data.stream))
			deny contains "parsed" if parse_config("yaml", input.data.broken)`,
		want: []string{"error main/deny: 80", "error main/deny: 81", `error main/deny: [{"a":1},{"a":2}]`},
	},
	{
		name:  "a rule in a file that is named like a test",
		files: "-- policy/smoke_test.rego --\npackage main\n" + denyService,
		want:  []string{"error main/deny: web"},
	},
	{
		name:  "linked folders and files",
		files: "-- shared/a.rego --\npackage main\n" + denyService + "\n-- b.txt --\npackage main\nwarn contains \"b\"",
		links: map[string]string{"policy/shared": "../shared", "policy/b.rego": "../b.txt"},
		want:  []string{"error main/deny: web", "warning main/warn: b", "warning main/warn: b"},
	},
	{name: "a broken link", policy: denyService, links: map[string]string{"policy/shared": "../gone"}, stops: true},
	{
		name: "one file", policy: denyService, files: "-- policy/b.rego --\npackage main\nwarn contains \"b\"",
		flags: "--policy policy/main.rego",
		want:  []string{"error main/deny: web"},
	},
	{
		name: "one namespace", policy: denyService, files: otherPackage, flags: "--namespace kubernetes.admission",
		want: []string{"error kubernetes.admission/deny: other"},
	},
	{
		name: "two namespaces", policy: denyService, files: otherPackage,
		flags: "--namespace main,kubernetes.admission",
		want:  []string{"error main/deny: web", "error kubernetes.admission/deny: other"},
	},
	{
		name: "a library", policy: `deny contains message if some message in data.lib.checks.deny`, files: library,
		want: []string{"error main/deny: shared"},
	},
	{
		name: "a library that is found by a variable", policy: `deny contains data.lib[_].deny[_]`, files: library,
		want: []string{"error main/deny: shared"},
	},
	{
		name: "a library with all namespaces", policy: `deny contains data.lib.checks.deny[_]`, files: library,
		flags: "--all-namespaces",
		want:  []string{"error main/deny: shared", "error lib.checks/deny: shared"},
	},
	{
		name: "data by folder, merged, and under a prefix",
		policy: `deny contains json.marshal([data.ports, data.team, data.x.y.ports]) if input.kind == "Service"
			warn contains "blocked" if input.spec.ports[_].port in data.ports.blocked`,
		files: "-- data/a.yaml --\nports: {blocked: [22]}\n---\nports: {lost: 1}\n" +
			"-- data/b.json --\n{\"ports\": {\"open\": 1.5}}\n" +
			"-- data/team/names/c.yml --\n[a, on]\n-- data/d.txt --\n[",
		flags: "--data data --data x.y:data/b.json",
		want: []string{
			`error main/deny: [{"blocked":[22],"open":1.5},{"names":["a",true]},{"open":1.5}]`,
			"warning main/warn: blocked",
		},
	},
	{
		name: "data that conflicts", policy: denyService, files: "-- d/a.yaml --\na: 1\n-- d/b.yaml --\na: 2",
		flags: "--data d", stops: true,
	},
	{name: "data that is no map", policy: denyService, files: "-- d.yaml --\n[1]", flags: "--data d.yaml", stops: true},
	{name: "data that is not there", policy: denyService, flags: "--data gone", stops: true},
	{
		name: "optional data",
		policy: `default limit := 1
			limit := data.limits.ports
			strict if data.config.strict
			warn_only := data.config.lenient
			deny contains "unless exempt" if { input.kind == "Service"; not data.exempt[input.metadata.name] }
			deny contains "by default" if count(input.spec.ports) == limit
			deny contains "none" if { input.kind == "Service"; count([x | x := data.allowed[_]]) == 0 }
			deny contains "switched" if { strict; input.kind in data.kinds }
			deny contains "staged" if data.stage == "prod"
			deny contains "extra" if data.main.extra[_]
			exception contains [""] if input.metadata.name in data.excepted`,
		want: []string{"error main/deny: unless exempt", "error main/deny: by default", "error main/deny: none"},
	},
	{
		name: "combined",
		policy: `deny contains sprintf("%s has %s %s", [a.path, a.contents.kind, a.contents.metadata.name]) if {
				some a in input
				some b in input
				a.path < b.path
				a.contents.metadata.name == b.contents.metadata.name
			}
			warn contains sprintf("%d in %s", [count(input), data.conftest.file.name])
			deny_excepted contains "a"
			exception contains ["excepted"] if count(input) > 1`,
		flags: "--combine", paths: "more/array.json app.yaml",
		want: []string{"error main/deny: app.yaml has ConfigMap cart", "warning main/warn: 4 in Combined"},
	},
	{
		name:   "a List, combined",
		policy: `deny contains sprintf("%d, %d", [count(input), count(input[_].contents.items)])`,
		flags:  "--combine", paths: "app.yaml more/list.yaml",
		want: []string{"error main/deny: 3, 2"},
	},
	{
		name:   "a policy for Lists",
		policy: `deny contains sprintf("a List of %d", [count(input.items)]) if input.kind == "List"`,
		paths:  "app.yaml more/list.yaml",
		want:   []string{"error main/deny: a List of 2"},
	},
	{
		name: "a policy for Lists and objects",
		policy: `objects := input.items if input.kind == "List" else := [input]
			deny contains object.metadata.name if some object in objects`,
		paths: "more",
		want: []string{
			"error main/deny: one", "error main/deny: two", "error main/deny: three", "error main/deny: cart",
		},
	},
}
