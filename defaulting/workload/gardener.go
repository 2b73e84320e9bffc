package workload

import (
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/trellis/trellis/defaulting/ha"
)

// RevisionHistoryLimit is how many old revisions Gardener's workloads keep.
const RevisionHistoryLimit = 2

// The generic kubeconfig, through which a component reaches another cluster.
const (
	GenericKubeconfigVolume    = "kubeconfig"
	GenericKubeconfigMountPath = "/var/run/secrets/gardener.cloud/shoot/generic-kubeconfig"
)

// Pod labels that open Gardener's network policies, and the one value that they take.
const (
	NetworkAllowed = "allowed"

	ToDNS              = "networking.gardener.cloud/to-dns"
	ToRuntimeAPIServer = "networking.gardener.cloud/to-runtime-apiserver"
	ToPublicNetworks   = "networking.gardener.cloud/to-public-networks"
	ToPrivateNetworks  = "networking.gardener.cloud/to-private-networks"
	ToBlockedCIDRs     = "networking.gardener.cloud/to-blocked-cidrs"
)

// ToService returns the key of the pod label that opens a Service's TCP target
// port. Name a Service elsewhere as "<namespace or alias>-<service>".
func ToService(service string, targetPort int32) string {
	name := fmt.Sprintf("to-%s-tcp-%d", service, targetPort)
	if len(name) > validation.LabelValueMaxLength {
		name = name[:57] + "-" + digest([]byte(name))[:5]
	}
	return "networking.resources.gardener.cloud/" + name
}

// ForceNetworkLabels labels the pods as allowed for each key, such as [ToDNS] or one from [ToService].
func ForceNetworkLabels(keys ...string) Option[appsv1.Deployment] {
	labels := make(map[string]string, len(keys))
	for _, key := range keys {
		labels[key] = NetworkAllowed
	}
	return ForcePodLabels(labels)
}

// ForceHAType has Gardener's webhook set the replica count. A type other than
// [ha.Controller] and [ha.Server] is an error.
func ForceHAType(component ha.ComponentType) Option[appsv1.Deployment] {
	if component != ha.Controller && component != ha.Server {
		return failing[appsv1.Deployment](fmt.Errorf("the HA type %q is neither %s nor %s", component, ha.Controller,
			ha.Server))
	}
	return ForceLabels[appsv1.Deployment](map[string]string{ha.LabelType: string(component)})
}

// ForceGenericKubeconfig mounts the generic kubeconfig with the access Secret's
// token in the named containers or, without names, in all of them.
func ForceGenericKubeconfig(kubeconfigSecret, accessSecret string, containers ...string) Option[appsv1.Deployment] {
	source := func(secret, key string) corev1.VolumeProjection {
		return corev1.VolumeProjection{Secret: &corev1.SecretProjection{
			LocalObjectReference: corev1.LocalObjectReference{Name: secret}, Items: keysAsFiles(key), Optional: new(false),
		}}
	}
	options := []Option[appsv1.Deployment]{ForceVolumes(corev1.Volume{
		Name: GenericKubeconfigVolume,
		VolumeSource: corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{
			DefaultMode: new(int32(0o644)),
			Sources:     []corev1.VolumeProjection{source(kubeconfigSecret, "kubeconfig"), source(accessSecret, "token")},
		}},
	})}
	mounts := []corev1.VolumeMount{{Name: GenericKubeconfigVolume, MountPath: GenericKubeconfigMountPath, ReadOnly: true}}
	mount := infallible(func(container *corev1.Container) {
		forceItems(&container.VolumeMounts, mounts, func(a, b corev1.VolumeMount) bool {
			return a.Name == b.Name || a.MountPath == b.MountPath
		})
	})
	if len(containers) == 0 {
		options = append(options, InAllContainers(mount))
	}
	for _, name := range containers {
		options = append(options, InContainer(name, mount))
	}
	return all(options...)
}

// DisruptionBudget returns Gardener's budget for the selected pods: one may be
// unavailable, and an unhealthy one can always be evicted.
func DisruptionBudget(name, namespace string, selector *metav1.LabelSelector) *policyv1.PodDisruptionBudget {
	return &policyv1.PodDisruptionBudget{
		TypeMeta:   metav1.TypeMeta{APIVersion: "policy/v1", Kind: "PodDisruptionBudget"},
		ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: namespace},
		Spec: policyv1.PodDisruptionBudgetSpec{
			MaxUnavailable:             new(intstr.FromInt32(1)),
			Selector:                   selector.DeepCopy(),
			UnhealthyPodEvictionPolicy: new(policyv1.AlwaysAllow),
		},
	}
}
