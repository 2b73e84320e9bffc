package workload_test

import (
	"fmt"
	"log"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/trellis/trellis/defaulting/ha"
	"github.com/trellis/trellis/defaulting/workload"
)

const schedulerConfiguration = `apiVersion: scheduler.config.gardener.cloud/v1alpha1
kind: SchedulerConfiguration
clientConnection:
  kubeconfig: ` + workload.GenericKubeconfigMountPath + `/kubeconfig
leaderElection:
  leaderElect: true
  resourceNamespace: kube-system
`

func schedulerOptions(image, configMap string) []workload.Option[appsv1.Deployment] {
	const (
		name   = "gardener-scheduler"
		folder = "/etc/gardener-scheduler/config"
	)
	selector := map[string]string{"app": "gardener", "role": "scheduler"}
	nonRoot := new(int64(65532))
	return []workload.Option[appsv1.Deployment]{
		workload.FillName[appsv1.Deployment](name),
		workload.ForceNamespace[appsv1.Deployment]("garden"),
		workload.ForceLabels[appsv1.Deployment](selector),
		workload.ForceSelector[appsv1.Deployment](selector),
		workload.ForceHAType(ha.Controller),
		workload.FillReplicas(1),
		workload.FillRevisionHistoryLimit(workload.RevisionHistoryLimit),
		workload.ForceNetworkLabels(workload.ToDNS, workload.ToService("virtual-garden-kube-apiserver", 443)),
		workload.FillPriorityClass("gardener-garden-system-200"),
		workload.FillAutomountToken[appsv1.Deployment](false),
		workload.ForceFirstContainer(name),
		workload.InContainer(name,
			workload.FillImage(image),
			workload.FillPullPolicy(corev1.PullIfNotPresent),
			workload.ForceArgs("--config="+folder+"/schedulerconfiguration.yaml"),
			workload.FillRequests(corev1.ResourceList{"cpu": resource.MustParse("50m"), "memory": resource.MustParse("50Mi")}),
			workload.FillProbes(workload.HTTPProbe("/healthz", 10251, 15), workload.HTTPProbe("/readyz", 10251, 10)),
			workload.ForceMounts(corev1.VolumeMount{Name: name + "-config", MountPath: folder}),
		),
		workload.FillPodSecurityContext(corev1.PodSecurityContext{
			RunAsNonRoot: new(true), RunAsUser: nonRoot, RunAsGroup: nonRoot, FSGroup: nonRoot,
		}),
		workload.FillContainerSecurityContexts(corev1.SecurityContext{AllowPrivilegeEscalation: new(false)}),
		workload.ForceVolumes(corev1.Volume{Name: name + "-config", VolumeSource: corev1.VolumeSource{
			ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: configMap}},
		}}),
		workload.ForceGenericKubeconfig("generic-token-kubeconfig", "shoot-access-"+name),
		workload.ForceReferenceAnnotations(),
	}
}

func scheduler() (*corev1.ConfigMap, *appsv1.Deployment, *policyv1.PodDisruptionBudget) {
	config := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Name: "gardener-scheduler-config", Namespace: "garden"},
		Data:       map[string]string{"schedulerconfiguration.yaml": schedulerConfiguration},
	}
	if err := workload.Apply(config, workload.ForceUniqueName[corev1.ConfigMap]()); err != nil {
		log.Fatal(err)
	}
	deployment := &appsv1.Deployment{}
	err := workload.Apply(deployment, schedulerOptions("registry.example/gardener/scheduler:v1.149.3", config.Name)...)
	if err != nil {
		log.Fatal(err)
	}
	return config, deployment, workload.DisruptionBudget(deployment.Name, deployment.Namespace, deployment.Spec.Selector)
}

// Gardener's scheduler, with its configuration and its disruption budget.
func Example_gardenerScheduler() {
	config, deployment, budget := scheduler()

	fmt.Println(config.Name)
	for _, used := range workload.References(&deployment.Spec.Template.Spec) {
		key := workload.ReferenceKey(used.Kind, used.Name)
		fmt.Printf("%s: %s\n", key, deployment.Annotations[key])
	}
	fmt.Println(metav1.FormatLabelSelector(budget.Spec.Selector), "may lose", budget.Spec.MaxUnavailable)
	// Output:
	// gardener-scheduler-config-2c050b90
	// reference.resources.gardener.cloud/configmap-6dc27ec6: gardener-scheduler-config-2c050b90
	// reference.resources.gardener.cloud/secret-867d23cd: generic-token-kubeconfig
	// reference.resources.gardener.cloud/secret-de131197: shoot-access-gardener-scheduler
	// app=gardener,role=scheduler may lose 1
}
