package main

import "reflect"

// foreignField stands in for the comment and the tags of a field that Kubernetes declares.
type foreignField struct {
	comment string
	tag     reflect.StructTag
}

// foreignFields says what the fields of Kubernetes' types mean to Gardener.
func foreignFields() map[string]foreignField {
	const pitfall = "\n\nPitfall: "
	return map[string]foreignField{
		"ClientConnectionConfiguration.Kubeconfig": {
			comment: "Kubeconfig is the path of a kubeconfig file. " +
				"The environment variable KUBECONFIG wins over it. With neither, the pod's own credentials are used.",
		},
		"ClientConnectionConfiguration.AcceptContentTypes": {comment: "AcceptContentTypes is the Accept header of requests."},
		"ClientConnectionConfiguration.ContentType": {
			comment: "ContentType is the encoding of request bodies." +
				pitfall + "With anything but application/json, application/yaml or application/vnd.kubernetes.protobuf, " +
				"every write fails.",
		},
		"ClientConnectionConfiguration.QPS": {
			comment: "QPS is the number of requests a second that the client allows itself." +
				pitfall + "A negative value turns throttling off.",
		},
		"ClientConnectionConfiguration.Burst": {
			tag: `minimum:"0"`,
			comment: "Burst is the number of requests that may go out at once." +
				pitfall + "Below qps, spikes are throttled early.",
		},

		"LeaderElectionConfiguration.LeaderElect": {
			comment: "LeaderElect lets only the holder of the lock work." +
				pitfall + "If it is false, two pods work at once during a rollout or with several replicas.",
		},
		"LeaderElectionConfiguration.LeaseDuration": {
			comment: "LeaseDuration is how long other replicas wait before they take over." +
				pitfall + "It must be above renewDeadline, even where that is a default. Under 1s, nobody leads.",
		},
		"LeaderElectionConfiguration.RenewDeadline": {
			comment: "RenewDeadline is how long the leader tries to renew the lock before it quits." +
				pitfall + "The process exits unless it is above 1.2 times retryPeriod.",
		},
		"LeaderElectionConfiguration.RetryPeriod": {
			comment: "RetryPeriod is the pause between attempts to take or renew the lock." +
				pitfall + "The process exits unless 1.2 times it is below renewDeadline, so 9s alone is fatal.",
		},
		"LeaderElectionConfiguration.ResourceLock": {
			comment: "ResourceLock is the kind of lock." +
				pitfall + "With anything but leases, the process exits.",
		},
		"LeaderElectionConfiguration.ResourceName": {
			tag: `since:"1.36"`,
			comment: "ResourceName is the name of the lock." +
				pitfall + "Unless it is a DNS subdomain, the process idles.",
		},
		"LeaderElectionConfiguration.ResourceNamespace": {
			tag: `since:"1.36"`,
			comment: "ResourceNamespace is the namespace of the lock." +
				pitfall + "Unless it is a DNS label, the process idles.",
		},

		"DebuggingConfiguration.EnableProfiling": {
			comment: "EnableProfiling serves pprof on the metrics port. Unset acts as false." +
				pitfall + "The endpoints have no authentication.",
		},
		"DebuggingConfiguration.EnableContentionProfiling": {
			comment: "EnableContentionProfiling adds block profiling. Unset acts as false." +
				pitfall + "It has no effect without enableProfiling.",
		},

		"ResourceQuota.Spec": {comment: "Spec holds the limits." + pitfall + "Gardener ignores scopes and scopeSelector."},
		"ResourceQuotaSpec.Hard": {
			comment: "Hard maps resource names to limits. A limit that a quota already has keeps its value." +
				pitfall + "A negative limit or an unknown resource sends the selected Projects to phase Failed.",
		},
		"LabelSelector.MatchLabels": {comment: "MatchLabels lists labels that a Project must have."},
		"LabelSelector.MatchExpressions": {
			comment: "MatchExpressions lists conditions that a Project's labels must meet.",
		},
		"LabelSelectorRequirement.Key":      {comment: "Key is the label's key."},
		"LabelSelectorRequirement.Operator": {comment: "Operator is In, NotIn, Exists or DoesNotExist."},
		"LabelSelectorRequirement.Values": {
			comment: "Values lists the values for In and NotIn, and must be empty otherwise.",
		},
	}
}
