package main

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

const device corev1.ResourceName = "example.com/device"

var (
	// ladders have rising amounts of each resource. Containers take from the lower steps, and sums from the upper.
	ladders = map[corev1.ResourceName][]string{
		"cpu":               {"0", "100m", "0.25", "500m", "1", "1500m", "2", "4", "8", "16"},
		"memory":            {"0", "64Mi", "128M", "256Mi", "0.5Gi", "1G", "1Gi", "2Gi", "4Gi", "8Gi"},
		"ephemeral-storage": {"0", "1Gi", "2G", "2Gi", "3Gi", "4Gi", "8Gi", "12Gi", "16Gi", "64Gi"},
		"storage":           {"1G", "1Gi", "1500Mi", "2Gi", "3Gi", "4Gi", "6Gi", "8Gi", "12Gi", "32Gi"},
		"hugepages-2Mi":     {"2Mi", "2Mi", "2Mi", "4Mi", "4Mi", "4Mi", "6Mi", "8Mi", "16Mi", "32Mi"},
		device:              {"1", "1", "1", "1", "2", "2", "3", "4", "6", "8"},
		"count":             {"0", "1", "1", "2", "2", "3", "4", "5", "6", "8"},
	}
	quotaKeys = [][2]corev1.ResourceName{
		{"cpu", "cpu"}, {"requests.cpu", "cpu"}, {"limits.cpu", "cpu"},
		{"memory", "memory"}, {"requests.memory", "memory"}, {"limits.memory", "memory"},
		{"pods", "count"}, {"count/pods", "count"}, {"requests." + device, device}, {"limits." + device, device},
		{"requests.ephemeral-storage", "ephemeral-storage"}, {"limits.ephemeral-storage", "ephemeral-storage"},
		{"hugepages-2Mi", "hugepages-2Mi"}, {"requests.storage", "storage"}, {"persistentvolumeclaims", "count"},
		{"fast.storageclass.storage.k8s.io/requests.storage", "storage"},
	}
	scopes = []corev1.ScopedResourceSelectorRequirement{
		{ScopeName: "Terminating", Operator: "Exists"},
		{ScopeName: "NotTerminating", Operator: "Exists"},
		{ScopeName: "BestEffort", Operator: "Exists"},
		{ScopeName: "NotBestEffort", Operator: "Exists"},
		{ScopeName: "CrossNamespacePodAffinity", Operator: "Exists"},
		{ScopeName: "PriorityClass", Operator: "Exists"},
		{ScopeName: "PriorityClass", Operator: "In", Values: []string{"high"}},
		{ScopeName: "PriorityClass", Operator: "NotIn", Values: []string{"high"}},
		{ScopeName: "PriorityClass", Operator: "DoesNotExist"},
	}
)

// put sets a list's entry to a step of a ladder, one time in some.
func (d dice) put(list corev1.ResourceList, name corev1.ResourceName, lowest, highest, oneIn int) {
	if d.oneIn(oneIn) {
		list[name] = d.step(name, lowest, highest)
	}
}

func (d dice) step(ladder corev1.ResourceName, lowest, highest int) resource.Quantity {
	return resource.MustParse(ladders[ladder][lowest+d.IntN(highest-lowest+1)])
}

func typed(apiVersion, kind string) metav1.TypeMeta {
	return metav1.TypeMeta{APIVersion: apiVersion, Kind: kind}
}

func (d dice) scene(namespace string) *scene {
	sc := &scene{}
	named := func(name string, i int) metav1.ObjectMeta {
		return metav1.ObjectMeta{Namespace: namespace, Name: fmt.Sprint(name, i)}
	}
	// Two LimitRanges never have defaults for one resource, since the server takes them in no fixed order.
	for i, names := range [][]corev1.ResourceName{{"cpu", "memory"}, {"ephemeral-storage", device}} {
		if d.oneIn(2 + 6*i) {
			spec := corev1.LimitRangeSpec{Limits: d.limits(names)}
			limits := &corev1.LimitRange{TypeMeta: typed("v1", "LimitRange"), ObjectMeta: named("limits", i), Spec: spec}
			sc.ranges = append(sc.ranges, limits)
		}
	}
	for i := range choose(d, 0, 1, 1, 1, 2) {
		quota := &corev1.ResourceQuota{TypeMeta: typed("v1", "ResourceQuota"), ObjectMeta: named("quota", i), Spec: d.quota()}
		sc.quotas = append(sc.quotas, quota)
	}
	for i := range 1 + d.IntN(2) {
		d.addWorkload(sc, named("app", i))
	}
	if d.oneIn(5) {
		claim := d.claim(named("claim", 0))
		sc.workloads = append(sc.workloads, claim)
		sc.lasting = append(sc.lasting, claim)
	}
	return sc
}

func (d dice) limits(names []corev1.ResourceName) (items []corev1.LimitRangeItem) {
	for _, on := range []corev1.LimitType{"Container", "Pod", "PersistentVolumeClaim"} {
		item := corev1.LimitRangeItem{
			Type: on, Min: corev1.ResourceList{}, Max: corev1.ResourceList{}, MaxLimitRequestRatio: corev1.ResourceList{},
			Default: corev1.ResourceList{}, DefaultRequest: corev1.ResourceList{},
		}
		if on == "PersistentVolumeClaim" {
			names = []corev1.ResourceName{"storage"}
		}
		for _, name := range names {
			d.put(item.Min, name, 0, 2, 4)
			d.put(item.Max, name, 3, 8, 3)
			if d.oneIn(8) {
				item.MaxLimitRequestRatio[name] = resource.MustParse(choose(d, "1", "2", "2.5", "4", "10"))
			}
			if on == "Container" {
				d.put(item.DefaultRequest, name, 1, 3, 2)
				d.put(item.Default, name, 2, 5, 2)
			}
		}
		if on == "Container" || d.oneIn(3) {
			items = append(items, item)
		}
	}
	return items
}

func (d dice) quota() corev1.ResourceQuotaSpec {
	spec := corev1.ResourceQuotaSpec{Hard: corev1.ResourceList{}}
	for range 1 + d.IntN(3) {
		key := choose(d, quotaKeys...)
		spec.Hard[key[0]] = d.step(key[1], choose(d, 0, 5, 6, 7), 9)
	}
	switch scope := choose(d, scopes...); {
	case d.oneIn(2):
	case scope.Operator == "Exists" && d.oneIn(2):
		spec.Scopes = []corev1.ResourceQuotaScope{scope.ScopeName}
	default:
		spec.ScopeSelector = &corev1.ScopeSelector{MatchExpressions: []corev1.ScopedResourceSelectorRequirement{scope}}
	}
	return spec
}

func (d dice) resources(lowest int) corev1.ResourceRequirements {
	r := corev1.ResourceRequirements{Requests: corev1.ResourceList{}, Limits: corev1.ResourceList{}}
	oneIn := choose(d, 1, 1, 2, 8)
	for _, name := range []corev1.ResourceName{"cpu", "memory"} {
		d.put(r.Requests, name, lowest, lowest+3, oneIn)
		d.put(r.Limits, name, lowest+3, lowest+4, oneIn)
	}
	return r
}

func (d dice) containers(prefix string, count int) []corev1.Container {
	containers := make([]corev1.Container, count)
	for i := range containers {
		r := d.resources(0)
		d.put(r.Requests, "ephemeral-storage", 1, 3, 6)
		d.put(r.Limits, "ephemeral-storage", 3, 4, 6)
		d.put(r.Limits, device, 0, 5, 6)
		d.put(r.Limits, "hugepages-2Mi", 0, 5, 12)
		containers[i] = corev1.Container{Name: fmt.Sprint(prefix, i), Image: "a", Resources: r}
		if prefix == "init" && d.oneIn(2) {
			containers[i].RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
		}
	}
	return containers
}

func (d dice) pod() corev1.PodSpec {
	spec := corev1.PodSpec{
		Containers: d.containers("main", choose(d, 1, 1, 2)), InitContainers: d.containers("init", choose(d, 0, 0, 1, 2)),
		PriorityClassName: choose(d, "", "high", "low"),
	}
	if d.oneIn(6) {
		spec.Resources = new(d.resources(3))
	}
	if d.oneIn(6) {
		spec.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{
				{TopologyKey: "zone", Namespaces: choose(d, nil, []string{"other"})},
			},
		}}
	}
	return spec
}

func (d dice) claim(meta metav1.ObjectMeta) *corev1.PersistentVolumeClaim {
	claim := &corev1.PersistentVolumeClaim{TypeMeta: typed("v1", "PersistentVolumeClaim"), ObjectMeta: meta}
	claim.Spec.AccessModes = []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}
	claim.Spec.StorageClassName = choose(d, nil, new("fast"), new("slow"))
	claim.Spec.Resources.Requests = corev1.ResourceList{"storage": d.step("storage", 0, 5)}
	return claim
}

// addWorkload adds one with what its controller would make. Only the first Deployment of a scene has a surge.
func (d dice) addWorkload(sc *scene, meta metav1.ObjectMeta) {
	labels := map[string]string{"app": meta.Name}
	selector := &metav1.LabelSelector{MatchLabels: labels}
	template := corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels}, Spec: d.pod()}
	replicas := 1 + d.IntN(3)
	generated := metav1.ObjectMeta{Namespace: meta.Namespace, GenerateName: "made-"}
	pod := &corev1.Pod{TypeMeta: typed("v1", "Pod"), ObjectMeta: generated, Spec: template.Spec}
	plain := &corev1.Pod{TypeMeta: pod.TypeMeta, ObjectMeta: metav1.ObjectMeta{Name: "a"}, Spec: pod.Spec}
	sc.plain = append(sc.plain, plain)
	switch d.IntN(4) {
	case 0:
		pod.Spec.RestartPolicy = corev1.RestartPolicyNever
		pod.Spec.ActiveDeadlineSeconds = choose(d, nil, new(int64(60)))
		template.Spec = pod.Spec
		job := &batchv1.Job{TypeMeta: typed("batch/v1", "Job"), ObjectMeta: meta, Spec: batchv1.JobSpec{Template: template}}
		sc.workloads = append(sc.workloads, job)
		sc.passing = append(sc.passing, pod)
	case 1:
		claim := d.claim(generated)
		set := &appsv1.StatefulSet{TypeMeta: typed("apps/v1", "StatefulSet"), ObjectMeta: meta}
		set.Spec = appsv1.StatefulSetSpec{Replicas: new(int32(replicas)), Selector: selector, Template: template}
		set.Spec.VolumeClaimTemplates = []corev1.PersistentVolumeClaim{
			{ObjectMeta: metav1.ObjectMeta{Name: "data"}, Spec: claim.Spec},
		}
		sc.workloads = append(sc.workloads, set)
		sc.lasting = append(sc.lasting, slices.Repeat([]any{claim, pod}, replicas)...)
	default:
		deployment := &appsv1.Deployment{TypeMeta: typed("apps/v1", "Deployment"), ObjectMeta: meta}
		deployment.Spec = appsv1.DeploymentSpec{Replicas: new(int32(replicas)), Selector: selector, Template: template}
		if surge := 1 + d.IntN(replicas); sc.surge == nil {
			deployment.Spec.Strategy.RollingUpdate = &appsv1.RollingUpdateDeployment{MaxSurge: new(intstr.FromInt(surge))}
			sc.surge = slices.Repeat([]any{pod}, surge)
		} else {
			deployment.Spec.Strategy.Type = appsv1.RecreateDeploymentStrategyType
		}
		sc.workloads = append(sc.workloads, deployment)
		sc.lasting = append(sc.lasting, slices.Repeat([]any{pod}, replicas)...)
	}
}
