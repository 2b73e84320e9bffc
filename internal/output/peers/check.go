package peers

// Check is one of another tool, with those of our findings that it would have reported in their place.
type Check struct {
	// Kinds are those that the tool runs it on.
	Kinds  []string
	Covers []Cover
	// OnPods marks a check of kube-score that also reads the annotations of the pod template.
	OnPods bool
}

// Cover is the findings of a rule, or those of them that meet a condition.
type Cover struct {
	Rule string
	When condition
}

func of(kinds []string, covers ...Cover) Check {
	return Check{Kinds: kinds, Covers: covers}
}

func ofPods(covers ...Cover) Check {
	kinds := []string{"CronJob", "DaemonSet", "Deployment", "Job", "Pod", "StatefulSet"}
	return Check{Kinds: kinds, Covers: covers, OnPods: true}
}

func all(rule string) Cover {
	return Cover{Rule: rule}
}

func some(rule string, when condition) Cover {
	return Cover{Rule: rule, When: when}
}

var (
	workloads = []string{
		"CronJob", "DaemonSet", "Deployment", "Job", "Pod", "ReplicaSet", "ReplicationController", "StatefulSet",
	}
	namespaced      = append([]string{"Service"}, workloads...)
	autoscalers     = []string{"HorizontalPodAutoscaler"}
	budgets         = []string{"PodDisruptionBudget"}
	clusterBindings = []string{"ClusterRoleBinding"}
	cronJobs        = []string{"CronJob"}
	deployments     = []string{"Deployment"}
	ingresses       = []string{"Ingress"}
	jobs            = []string{"Job"}
	monitors        = []string{"ServiceMonitor"}
	networkPolicies = []string{"NetworkPolicy"}
	roles           = []string{"ClusterRole", "Role"}
	services        = []string{"Service"}
	statefulSets    = []string{"StatefulSet"}
)
