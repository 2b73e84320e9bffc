package generate

import "reflect"

// Field stands in for the comment and the tags of a field that another project declares.
type Field struct {
	Comment string
	Tag     reflect.StructTag
}

// kubernetesFields says what the fields of Kubernetes' types mean to a controller.
func kubernetesFields() map[string]Field {
	const pitfall = "\n\nPitfall: "
	return map[string]Field{
		"ClientConnectionConfiguration.Kubeconfig": {
			Comment: "Kubeconfig is the path of a kubeconfig file.",
		},
		"ClientConnectionConfiguration.AcceptContentTypes": {Comment: "AcceptContentTypes is the Accept header of requests."},
		"ClientConnectionConfiguration.ContentType": {
			Comment: "ContentType is the encoding of request bodies." +
				pitfall + "With anything but application/json, application/yaml or application/vnd.kubernetes.protobuf, " +
				"every write fails.",
		},
		"ClientConnectionConfiguration.QPS": {
			Comment: "QPS is the number of requests a second that the client allows itself." +
				pitfall + "A negative value turns throttling off.",
		},
		"ClientConnectionConfiguration.Burst": {
			Tag: `minimum:"0"`,
			Comment: "Burst is the number of requests that may go out at once." +
				pitfall + "Below qps, spikes are throttled early.",
		},

		"LeaderElectionConfiguration.LeaderElect": {
			Comment: "LeaderElect lets only the holder of the lock work." +
				pitfall + "If it is false, two pods work at once during a rollout or with several replicas.",
		},
		"LeaderElectionConfiguration.LeaseDuration": {
			Comment: "LeaseDuration is how long other replicas wait before they take over." +
				pitfall + "It must be above renewDeadline, even where that is a default. Under 1s, nobody leads.",
		},
		"LeaderElectionConfiguration.RenewDeadline": {
			Comment: "RenewDeadline is how long the leader tries to renew the lock before it quits." +
				pitfall + "The process exits unless it is above 1.2 times retryPeriod.",
		},
		"LeaderElectionConfiguration.RetryPeriod": {
			Comment: "RetryPeriod is the pause between attempts to take or renew the lock." +
				pitfall + "The process exits unless 1.2 times it is below renewDeadline, so 9s alone is fatal.",
		},
		"LeaderElectionConfiguration.ResourceLock": {
			Comment: "ResourceLock is the kind of lock." +
				pitfall + "With anything but leases, the process exits.",
		},
		"LeaderElectionConfiguration.ResourceName": {
			Comment: "ResourceName is the name of the lock." +
				pitfall + "Unless it is a DNS subdomain, the process idles.",
		},
		"LeaderElectionConfiguration.ResourceNamespace": {
			Comment: "ResourceNamespace is the namespace of the lock." +
				pitfall + "Unless it is a DNS label, the process idles.",
		},

		"DebuggingConfiguration.EnableProfiling": {
			Comment: "EnableProfiling serves pprof on the metrics port. Unset acts as false." +
				pitfall + "The endpoints have no authentication.",
		},
		"DebuggingConfiguration.EnableContentionProfiling": {
			Comment: "EnableContentionProfiling adds block profiling. Unset acts as false." +
				pitfall + "It has no effect without enableProfiling.",
		},

		"Subject.Kind":      {Comment: "Kind is User, Group or ServiceAccount."},
		"Subject.Name":      {Comment: "Name is that of the user, group or service account."},
		"Subject.Namespace": {Comment: "Namespace is that of a service account, and must be empty otherwise."},
		"Subject.APIGroup": {
			Comment: "APIGroup is rbac.authorization.k8s.io for a user or a group, and empty for a service account.",
		},

		"SecretReference.Name":      {Comment: "Name is that of the Secret."},
		"SecretReference.Namespace": {Comment: "Namespace is that of the Secret."},

		"LabelSelector.MatchLabels": {Comment: "MatchLabels lists labels that an object must have."},
		"LabelSelector.MatchExpressions": {
			Comment: "MatchExpressions lists conditions that an object's labels must meet.",
		},
		"LabelSelectorRequirement.Key":      {Comment: "Key is the label's key."},
		"LabelSelectorRequirement.Operator": {Comment: "Operator is In, NotIn, Exists or DoesNotExist."},
		"LabelSelectorRequirement.Values": {
			Comment: "Values lists the values for In and NotIn, and must be empty otherwise.",
		},
	}
}
