package main

import (
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

var topologies = []topology{{3, 3}, {3, 2}, {3, 1}, {2, 2}, {2, 1}, {1, 3}}

// mostReplicas keeps every setup within the reach of brute force.
const mostReplicas = 7

func selecting(app string) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: map[string]string{appLabel: app}}
}

// selectingAll matches the pods of every workload in a setup.
func selectingAll() *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: map[string]string{"team": "shop"}}
}

func plainTemplate(app string) corev1.PodTemplateSpec {
	return corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: metav1.AddLabelToSelector(selectingAll(), appLabel, app).MatchLabels},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "main", Image: "app:1"}}},
	}
}

func plainDeployment(app string, replicas int) *appsv1.Deployment {
	return &appsv1.Deployment{
		TypeMeta: typed("apps/v1", "Deployment"), ObjectMeta: metav1.ObjectMeta{Name: app},
		Spec: appsv1.DeploymentSpec{Replicas: new(int32(replicas)), Selector: selecting(app), Template: plainTemplate(app)},
	}
}

func dataClaim(class string, mode corev1.PersistentVolumeAccessMode) *corev1.PersistentVolumeClaim {
	size := corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")}
	return &corev1.PersistentVolumeClaim{
		TypeMeta: typed("v1", "PersistentVolumeClaim"), ObjectMeta: metav1.ObjectMeta{Name: "data"},
		Spec: corev1.PersistentVolumeClaimSpec{
			StorageClassName: &class, AccessModes: []corev1.PersistentVolumeAccessMode{mode},
			Resources: corev1.VolumeResourceRequirements{Requests: size},
		},
	}
}

func (d dice) setup() *setup {
	c := &setup{topology: choose(d, topologies...)}
	replicas := min(choose(d, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, mostReplicas), 2*c.nodes()+1)
	revisionLabel := appsv1.DefaultDeploymentUniqueLabelKey
	if d.oneIn(3) {
		c.StatefulSet, revisionLabel = d.statefulSet(replicas), appsv1.ControllerRevisionHashLabelKey
	} else {
		c.Deployment = plainDeployment(subject, replicas)
		c.Deployment.Spec.Strategy = d.strategy()
		d.addSharedClaim(c)
	}
	d.addBudgets(c)
	pod := &c.template().Spec
	pod.Affinity = &corev1.Affinity{}
	d.addPreferences(pod)
	if c.Neighbour != nil && c.Deployment != nil && c.Claim == nil && d.oneIn(2) {
		// Beside another hard constraint, the neighbour's placement would decide how many pods run.
		pod.TopologySpreadConstraints = []corev1.TopologySpreadConstraint{{
			TopologyKey: d.topologyKey(), MaxSkew: 1, WhenUnsatisfiable: corev1.DoNotSchedule,
			LabelSelector: selectingAll(), NodeTaintsPolicy: new(corev1.NodeInclusionPolicyHonor),
		}}
		return c
	}
	if c.Neighbour == nil && c.Deployment != nil && c.Claim == nil && d.oneIn(16) {
		d.follow(c)
		return c
	}
	d.addSpreads(pod, revisionLabel)
	d.addAffinities(pod, revisionLabel)
	d.addNodeSelection(pod, c.zoneNames())
	if !d.oneIn(3) {
		c.scaleToFit()
	}
	return c
}

// scaleToFit drops the replicas that find no node, so that more cases are full to the brim and fewer overflow.
func (c *setup) scaleToFit() {
	replicas := new(int32(max(newBrute(c).scheduled()[0].count(current), 1)))
	if c.Deployment != nil {
		c.Deployment.Spec.Replicas = replicas
	} else {
		c.StatefulSet.Spec.Replicas = replicas
	}
}

func (d dice) topologyKey() string {
	return choose(d, corev1.LabelHostname, corev1.LabelTopologyZone)
}

func (d dice) bound(choices ...string) *intstr.IntOrString {
	return new(intstr.Parse(choose(d, choices...)))
}

func (d dice) strategy() appsv1.DeploymentStrategy {
	switch d.IntN(8) {
	case 0:
		return appsv1.DeploymentStrategy{Type: appsv1.RecreateDeploymentStrategyType}
	case 1, 2, 3:
		return appsv1.DeploymentStrategy{}
	case 4:
		return appsv1.DeploymentStrategy{RollingUpdate: &appsv1.RollingUpdateDeployment{
			MaxSurge: d.bound("0", "0%"), MaxUnavailable: d.bound("1", "2", "10%", "50%", "100%"),
		}}
	default:
		return appsv1.DeploymentStrategy{RollingUpdate: &appsv1.RollingUpdateDeployment{
			MaxSurge: d.bound("1", "2", "30%", "100%"), MaxUnavailable: d.bound("0", "0", "1", "2", "34%"),
		}}
	}
}

func (d dice) statefulSet(replicas int) *appsv1.StatefulSet {
	set := &appsv1.StatefulSet{
		TypeMeta: typed("apps/v1", "StatefulSet"), ObjectMeta: metav1.ObjectMeta{Name: subject},
		Spec: appsv1.StatefulSetSpec{
			Replicas: new(int32(replicas)), Selector: selecting(subject), Template: plainTemplate(subject),
			ServiceName: subject, PodManagementPolicy: choose(d, "", appsv1.ParallelPodManagement),
		},
	}
	switch d.IntN(8) {
	case 0:
		set.Spec.UpdateStrategy.Type = appsv1.OnDeleteStatefulSetStrategyType
	case 1:
		set.Spec.UpdateStrategy.RollingUpdate = &appsv1.RollingUpdateStatefulSetStrategy{Partition: new(d.Int32N(4))}
	}
	if class := choose(d, "", zonalClass, localClass); class != "" {
		set.Spec.VolumeClaimTemplates = []corev1.PersistentVolumeClaim{*dataClaim(class, corev1.ReadWriteOnce)}
	}
	return set
}

// addSharedClaim keeps to the claims that the scheduler enforces. Others are left to the kubelet and a volume's driver.
func (d dice) addSharedClaim(c *setup) {
	switch d.IntN(16) {
	case 0:
		c.Claim = dataClaim(localClass, corev1.ReadWriteOnce)
	case 1:
		c.Claim = dataClaim(choose(d, localClass, zonalClass), corev1.ReadWriteOncePod)
		c.Deployment.Spec.Replicas = new(choose[int32](d, 1, 1, 2))
	default:
		return
	}
	source := corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: "data"}}
	c.template().Spec.Volumes = []corev1.Volume{{Name: "data", VolumeSource: source}}
}

func (d dice) addBudgets(c *setup) {
	selector := selectingAll()
	switch d.IntN(16) {
	case 0, 1:
		return
	case 2, 3, 4:
		c.Neighbour = plainDeployment("cart", 1+d.IntN(3))
		if d.oneIn(4) {
			c.Neighbour.Spec.Template.Spec.NodeSelector = map[string]string{corev1.LabelTopologyZone: "elsewhere"}
		}
		selector = choose(d, selector, selector, selecting(subject))
	case 5:
		c.Job = &batchv1.Job{TypeMeta: typed("batch/v1", "Job"), ObjectMeta: metav1.ObjectMeta{Name: "import"}}
		c.Job.Spec.Template = plainTemplate(c.Job.Name)
		c.Job.Spec.Template.Spec.RestartPolicy = corev1.RestartPolicyNever
	case 6:
		c.DaemonSet = &appsv1.DaemonSet{TypeMeta: typed("apps/v1", "DaemonSet"), ObjectMeta: metav1.ObjectMeta{Name: "agent"}}
		c.DaemonSet.Spec = appsv1.DaemonSetSpec{Selector: selecting("agent"), Template: plainTemplate("agent")}
	case 7:
		selector = &metav1.LabelSelector{}
	default:
		selector = selecting(subject)
	}
	c.Budgets = append(c.Budgets, d.budget("first", selector, c))
	if d.oneIn(20) {
		c.Budgets = append(c.Budgets, d.budget("second", selecting(subject), c))
	}
}

func (d dice) budget(name string, selector *metav1.LabelSelector, c *setup) *policyv1.PodDisruptionBudget {
	budget := &policyv1.PodDisruptionBudget{
		TypeMeta: typed("policy/v1", "PodDisruptionBudget"), ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec: policyv1.PodDisruptionBudgetSpec{Selector: selector},
	}
	switch hasNoScale := c.Job != nil || c.DaemonSet != nil; {
	case hasNoScale && d.oneIn(2):
		budget.Spec.MinAvailable = new(intstr.FromInt(c.replicas() + choose(d, -1, 0, 1, c.nodes())))
	case d.oneIn(30):
	case d.oneIn(3):
		budget.Spec.MinAvailable = d.bound("0", "1", "1", "2", "3", "30%", "50%", "67%", "100%")
	default:
		budget.Spec.MaxUnavailable = d.bound("0", "1", "1", "1", "1", "1", "2", "10%", "34%", "50%", "100%")
	}
	return budget
}
