package rules

import (
	"slices"

	"github.com/trellis/trellis/internal/core/finding"
)

const (
	configMap     = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: web}\n"
	secret        = "apiVersion: v1\nkind: Secret\nmetadata: {name: web}\n"
	configuration = "apiVersion: controllermanager.config.gardener.cloud/v1alpha1\nkind: ControllerManagerConfiguration\n"
	budget        = "kind: PodDisruptionBudget\nmetadata: {name: web}\nspec:\n  maxUnavailable: 1\n  selector:\n" +
		"    matchLabels: {app: web}\n"
)

// JudgesPlaceholders reports whether the rule also speaks of a value that another tool may yet fill in.
func JudgesPlaceholders(id string) bool {
	// What this one is about looks like a placeholder itself.
	return IsNative(id) || id == "workload/undefined-variable"
}

// IsNative reports whether the rule is written in Go, and is about reading or validity.
func IsNative(id string) bool {
	return slices.ContainsFunc(native, func(rule Rule) bool { return rule.ID == id })
}

// native describes the rules that are written in Go. Those whose cause is not in a document have no example.
var native = slices.Concat(ofObjects, ofChanges, ofCoverage, ofGitOps)

var ofObjects = []Rule{
	{
		ID: finding.Syntax, Severity: finding.Error, Title: "Text that does not parse",
		Why:  "kubectl cannot read the document either. The other documents and files are still checked.",
		Help: "correct the YAML or JSON; if the file is not meant to parse, list it under exclude",
		Bad:  configMap + "data:\n  mode: plain\n    level: info\n",
		Good: configMap + "data:\n  mode: plain\n  level: info\n",
	},
	{
		ID: finding.DuplicateKey, Severity: finding.Error, Title: "Repeated key",
		Why: "Only the last value counts, so the earlier one is lost whole. Often a --- is missing between two objects. " +
			"A chart that writes the same value twice gets a warning, since Helm installs it.",
		Help: "merge the two entries, or remove one",
		Bad:  configMap + "data: {mode: plain}\ndata: {level: info}\n",
		Good: configMap + "data: {mode: plain, level: info}\n",
	},
	{
		ID: finding.Limit, Severity: finding.Error, Title: "Input past a limit",
		Why: "A document or a decompressed bundle may have 64 MiB and nest 500 deep, aliases may expand it a hundredfold, " +
			"and a bundle may have 25,000 objects. What is past that is not checked.",
		Help: "split the document, or list the file under exclude",
	},
	{
		ID: finding.Render, Severity: finding.Error, Title: "Chart, overlay or bundle that cannot be expanded",
		Why:  "Helm or Kustomize fails on it too. What can be built without the faulty part is still checked.",
		Help: "correct the source, or render it yourself and pipe the result to `trellis check -`",
		Bad:  secret + "data:\n  data.yaml.br: bm90IGJyb3RsaQ==\n", Good: secret,
	},
	{
		ID: finding.Unreadable, Severity: finding.Error, Title: "File that cannot be read",
		Why:  "A broken link, or a file or folder without permission, may hold objects that go unchecked.",
		Help: "make it readable, remove it, or list it under exclude",
	},
	{
		ID: finding.UnknownField, Severity: finding.Error, Title: "Unknown field",
		Why: "A misspelt, miscased or misplaced field has no effect. kubectl refuses it, " +
			"and Helm and Gardener drop it without a word.",
		Help: "correct the name, move the field to where it belongs, or remove it",
		Fix:  "Unsafe: renames a key that has one clear match.",
		Bad:  "spec:\n  replica: 2\n", Good: "spec:\n  replicas: 2\n",
	},
	{
		ID: finding.WrongType, Severity: finding.Error, Title: "Value of the wrong type",
		Why:  "The object cannot be decoded. Unquoted, yes, on and 8080 are not strings.",
		Help: "give the field a value of its type",
		Fix:  "Safe: quotes a value that must be a string.",
		Bad:  configMap + "data:\n  verbose: yes\n", Good: configMap + "data:\n  verbose: \"yes\"\n",
	},
	{
		ID: finding.SchemaInvalid, Severity: finding.Error, Title: "Value that breaks a schema",
		Why: "A quantity, base64 or time that does not parse, or a breach of a CRD's schema, " +
			"makes the API server refuse the object.",
		Help: "give the field a value that its schema allows",
		Bad:  "containers:\n- name: app\n  resources:\n    requests: {memory: 64MB}\n",
		Good: "containers:\n- name: app\n  resources:\n    requests: {memory: 64Mi}\n",
	},
	{
		ID: finding.RemovedAPI, Severity: finding.Error, Title: "Removed API version",
		Why:  "The chosen Kubernetes version no longer serves it.",
		Help: "move to the API version that replaces it",
		Fix:  "Safe: replaces the apiVersion where the schema is the same.",
		Bad:  "apiVersion: policy/v1beta1\n" + budget, Good: "apiVersion: policy/v1\n" + budget,
	},
	{
		ID: finding.DeprecatedAPI, Severity: finding.Warning, Title: "Deprecated API version",
		Why:  "It is still served, but a later release may remove it.",
		Help: "move to the API version that replaces it",
		Fix:  "Safe: replaces the apiVersion where the schema is the same.",
		Bad:  "apiVersion: v1\nkind: Endpoints\nmetadata: {name: web}\n",
		Good: "apiVersion: discovery.k8s.io/v1\nkind: EndpointSlice\nmetadata: {name: web}\naddressType: IPv4\n" +
			"endpoints: []\n",
	},
	{
		ID: finding.UnknownKind, Severity: finding.Error, Title: "Unknown kind or version",
		Why: "The API server itself serves this group, and has no such kind or version in it. " +
			"Or the group's CRDs are in the run, and the kind is a slip of one of theirs.",
		Help: "correct apiVersion or kind",
		Bad:  "apiVersion: v1\nkind: Configmap\nmetadata: {name: web}\n", Good: configMap,
	},
	{
		ID: finding.APIInvalid, Severity: finding.Error, Title: "Object that the API server rejects",
		Why:  "The object is well-formed, but breaks one of the constraints that no schema states.",
		Help: "change the field as the message says",
		Bad:  "containers:\n- name: app\n  ports:\n  - {name: prometheus-metrics, containerPort: 9090}\n",
		Good: "containers:\n- name: app\n  ports:\n  - {name: metrics, containerPort: 9090}\n",
	},
	{
		ID: finding.ConfigInvalid, Severity: finding.Error, Title: "Configuration that its component rejects",
		Why:  "The component's own validation fails after defaulting, so it does not start.",
		Help: "change the value; `trellis explain FIELD` describes it",
		Bad:  configuration + "logLevel: warn\n", Good: configuration + "logLevel: error\n",
	},
	{
		ID: finding.ConfigHarmful, Severity: finding.Error, Title: "Configuration that passes validation and then breaks",
		Why:  "The value passes the component's validation, and then the component exits, idles or destroys data.",
		Help: "change the value; `trellis explain FIELD` describes it",
		Bad:  configuration + "leaderElection:\n  retryPeriod: 9s\n",
		Good: configuration + "leaderElection:\n  retryPeriod: 4s\n",
	},
	{
		ID: finding.ConfigSuspicious, Severity: finding.Warning, Title: "Configuration that is probably not meant",
		Why:  "The component runs, but the value does not do what it seems to.",
		Help: "change the value; `trellis explain FIELD` describes it",
		Bad:  configuration + "controllers:\n  quota: {concurrentSyncs: 0}\n",
		Good: configuration + "controllers:\n  quota: {concurrentSyncs: 1}\n",
	},
	{
		ID: finding.UnsupportedField, Severity: finding.Error, Title: "Field that this release does not have",
		Why:  "The field was removed, or is newer than --gardener-version. Gardener ignores it without a word.",
		Help: "remove the field or use its replacement, or set --gardener-version",
		Bad:  configuration + "kubernetesLogLevel: 2\n", Good: configuration + "logLevel: debug\n",
	},
	{
		ID: finding.UnusedException, Severity: finding.Warning, Title: "Exception that is unused or has expired",
		Why:  "An exception that covers nothing today would hide the fault when it comes back.",
		Help: "remove the exception",
		Bad:  "# trellis:ignore rbac/wildcard -- needed for the migration\n" + configMap, Good: configMap,
	},
	{
		ID: finding.InvalidException, Severity: finding.Error, Title: "Exception without a rule or a reason",
		Why:  "An exception must name its rules and say why, so that others can judge it. This one has no effect.",
		Help: "write `# trellis:ignore RULE -- reason`",
		Bad:  "# trellis:ignore\n" + configMap, Good: configMap,
	},
}
