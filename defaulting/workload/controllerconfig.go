package workload

import (
	"errors"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ControllerConfig is Crossplane's pkg.crossplane.io/v1alpha1 kind of that name, and decodes from it.
type ControllerConfig struct {
	metav1.TypeMeta `json:",inline"`
	// ObjectMeta holds labels and annotations for the Deployment and the ServiceAccount.
	metav1.ObjectMeta `json:"metadata,omitzero"`
	Spec              ControllerConfigSpec `json:"spec,omitzero"`
}

// PodMetadata holds labels and annotations for the pods.
type PodMetadata struct {
	Labels      map[string]string `json:"labels,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty"`
}

// ControllerConfigSpec overrides a Deployment. The container fields are for [RuntimeContainer].
type ControllerConfigSpec struct {
	// These replace the Deployment's when set, even to an empty value.
	Replicas           *int32                       `json:"replicas,omitempty"`
	NodeSelector       map[string]string            `json:"nodeSelector,omitempty"`
	ServiceAccountName *string                      `json:"serviceAccountName,omitempty"`
	NodeName           *string                      `json:"nodeName,omitempty"`
	Affinity           *corev1.Affinity             `json:"affinity,omitempty"`
	PriorityClassName  *string                      `json:"priorityClassName,omitempty"`
	RuntimeClassName   *string                      `json:"runtimeClassName,omitempty"`
	Image              *string                      `json:"image,omitempty"`
	ImagePullPolicy    *corev1.PullPolicy           `json:"imagePullPolicy,omitempty"`
	Resources          *corev1.ResourceRequirements `json:"resources,omitempty"`

	// These replace the Deployment's unless they are empty.
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty"`
	Tolerations      []corev1.Toleration           `json:"tolerations,omitempty"`
	Args             []string                      `json:"args,omitempty"`
	EnvFrom          []corev1.EnvFromSource        `json:"envFrom,omitempty"`

	// These override the Deployment's key by key, field by field or item by item.
	Metadata           *PodMetadata               `json:"metadata,omitempty"`
	PodSecurityContext *corev1.PodSecurityContext `json:"podSecurityContext,omitempty"`
	SecurityContext    *corev1.SecurityContext    `json:"securityContext,omitempty"`
	Ports              []corev1.ContainerPort     `json:"ports,omitempty"`
	Env                []corev1.EnvVar            `json:"env,omitempty"`
	Volumes            []corev1.Volume            `json:"volumes,omitempty"`
	VolumeMounts       []corev1.VolumeMount       `json:"volumeMounts,omitempty"`
}

// ForceControllerConfig lets a ControllerConfig override a [PodOwner], or the
// labels, annotations and name of a ServiceAccount. A nil one is an error.
func ForceControllerConfig[T Credentialed](config *ControllerConfig) Option[T] {
	if config == nil {
		return failing[T](errors.New("the ControllerConfig is nil"))
	}
	specific := eitherKind[T](config.Spec.accountOverrides(), config.Spec.deploymentOverrides())
	return all(ForceLabels[T](config.Labels), ForceAnnotations[T](config.Annotations), specific)
}

func (s *ControllerConfigSpec) accountOverrides() Option[corev1.ServiceAccount] {
	if name := valueOf(s.ServiceAccountName); name != "" {
		return ForceName[corev1.ServiceAccount](name)
	}
	return all[corev1.ServiceAccount]()
}

func (s *ControllerConfigSpec) deploymentOverrides() Option[appsv1.Deployment] {
	metadata := valueOf(s.Metadata)
	options := []Option[appsv1.Deployment]{
		ForcePodLabels(metadata.Labels),
		ForcePodAnnotations(metadata.Annotations),
		ForcePullSecrets[appsv1.Deployment](s.ImagePullSecrets...),
		ForceVolumes(s.Volumes...),
		s.podOverrides(),
	}
	if container := s.containerOverrides(); container != nil {
		options = append(options, container)
	}
	return all(options...)
}

func (s *ControllerConfigSpec) podOverrides() Option[appsv1.Deployment] {
	replicas := clone(s.Replicas)
	account := clone(s.ServiceAccountName)
	node := clone(s.NodeName)
	priority := clone(s.PriorityClassName)
	runtime := clone(s.RuntimeClassName)
	nodeSelector := maps.Clone(s.NodeSelector)
	affinity := s.Affinity.DeepCopy()
	tolerations := cloneAll(s.Tolerations)
	security := s.PodSecurityContext.DeepCopy()
	return infallible(func(deployment *appsv1.Deployment) {
		pod := podOf(deployment)
		replacePointer(&deployment.Spec.Replicas, clone(replicas))
		replacePointer(&pod.RuntimeClassName, clone(runtime))
		replacePointer(&pod.Affinity, affinity.DeepCopy())
		replaceValue(&pod.ServiceAccountName, account)
		replaceValue(&pod.NodeName, node)
		replaceValue(&pod.PriorityClassName, priority)
		replaceUnlessEmpty(&pod.Tolerations, cloneAll(tolerations))
		if nodeSelector != nil {
			pod.NodeSelector = maps.Clone(nodeSelector)
		}
		if security != nil {
			pod.SecurityContext = mergePodSecurity(security, pod.SecurityContext)
		}
	})
}

// containerOverrides is nil when there are none, so that only they need the container to exist.
func (s *ControllerConfigSpec) containerOverrides() Option[appsv1.Deployment] {
	image := clone(s.Image)
	policy := clone(s.ImagePullPolicy)
	resources := s.Resources.DeepCopy()
	security := s.SecurityContext.DeepCopy()
	ports := cloneAll(s.Ports)
	envFrom := cloneAll(s.EnvFrom)
	if image == nil && policy == nil && resources == nil && security == nil &&
		len(ports)+len(envFrom)+len(s.Args)+len(s.Env)+len(s.VolumeMounts) == 0 {
		return nil
	}
	lists := all(ForceArgs(s.Args...), ForceEnv(s.Env...), ForceMounts(s.VolumeMounts...))
	return func(deployment *appsv1.Deployment) error {
		pod := podOf(deployment)
		return InContainer(RuntimeContainer, lists, infallible(func(container *corev1.Container) {
			replaceValue(&container.Image, image)
			replaceValue(&container.ImagePullPolicy, policy)
			replaceValue(&container.Resources, resources.DeepCopy())
			replaceUnlessEmpty(&container.EnvFrom, cloneAll(envFrom))
			forceItems(&container.Ports, ports, samePort)
			if security != nil {
				container.SecurityContext = mergeSecurity(security, container.SecurityContext,
					valueOf(pod.SecurityContext).RunAsUser)
				exemptRoot(pod, container)
			}
		}))(deployment)
	}
}

func clone[T ~string | ~int32](value *T) *T {
	if value == nil {
		return nil
	}
	return new(*value)
}

func replaceValue[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

func replacePointer[T any](field **T, value *T) {
	if value != nil {
		*field = value
	}
}
