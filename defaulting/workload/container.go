package workload

import (
	"errors"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// containersOf lists the regular containers, and then the init containers and sidecars.
func containersOf(pod *corev1.PodSpec) []*corev1.Container {
	containers := make([]*corev1.Container, 0, len(pod.Containers)+len(pod.InitContainers))
	for _, list := range [][]corev1.Container{pod.Containers, pod.InitContainers} {
		for i := range list {
			containers = append(containers, &list[i])
		}
	}
	return containers
}

// ForceFirstContainer moves the named container to the front, or inserts one
// with only that name. The others keep their order.
func ForceFirstContainer(name string) Option[appsv1.Deployment] {
	if name == "" {
		return failing[appsv1.Deployment](errors.New("the container has no name"))
	}
	hasName := func(container corev1.Container) bool { return container.Name == name }
	return func(deployment *appsv1.Deployment) error {
		pod := podOf(deployment)
		if slices.ContainsFunc(pod.InitContainers, hasName) {
			return fmt.Errorf("%q is the name of an init container", name)
		}
		if at := slices.IndexFunc(pod.Containers, hasName); at >= 0 {
			pod.Containers = slices.Concat(pod.Containers[at:at+1], pod.Containers[:at], pod.Containers[at+1:])
		} else {
			pod.Containers = slices.Concat([]corev1.Container{{Name: name}}, pod.Containers)
		}
		return nil
	}
}

// InContainer runs options on the container or init container with the name.
// If there is none, that is an error.
func InContainer(name string, options ...Option[corev1.Container]) Option[appsv1.Deployment] {
	change := all(options...)
	return func(deployment *appsv1.Deployment) error {
		for _, container := range containersOf(podOf(deployment)) {
			if container.Name == name {
				return change(container)
			}
		}
		return fmt.Errorf("there is no container %q", name)
	}
}

// InAllContainers runs options on every container, init containers and sidecars included.
func InAllContainers(options ...Option[corev1.Container]) Option[appsv1.Deployment] {
	change := all(options...)
	return func(deployment *appsv1.Deployment) error {
		for _, container := range containersOf(podOf(deployment)) {
			if err := change(container); err != nil {
				return err
			}
		}
		return nil
	}
}

// FillImage sets the image.
func FillImage(image string) Option[corev1.Container] {
	return infallible(func(container *corev1.Container) { fill(&container.Image, image) })
}

// FillPullPolicy sets the image pull policy.
func FillPullPolicy(policy corev1.PullPolicy) Option[corev1.Container] {
	return infallible(func(container *corev1.Container) { fill(&container.ImagePullPolicy, policy) })
}

// ForcePullPolicy sets the image pull policy.
func ForcePullPolicy(policy corev1.PullPolicy) Option[corev1.Container] {
	return infallible(func(container *corev1.Container) { container.ImagePullPolicy = policy })
}

// ForceArgs replaces the arguments, unless none is given.
func ForceArgs(args ...string) Option[corev1.Container] {
	args = slices.Clone(args)
	return infallible(func(container *corev1.Container) { replaceUnlessEmpty(&container.Args, slices.Clone(args)) })
}

// FillEnv adds each variable whose name is free.
func FillEnv(variables ...corev1.EnvVar) Option[corev1.Container] {
	variables = cloneAll(variables)
	return infallible(func(container *corev1.Container) { fillItems(&container.Env, variables, sameVariable) })
}

// ForceEnv puts each variable in place of those with its name, or else adds it.
func ForceEnv(variables ...corev1.EnvVar) Option[corev1.Container] {
	variables = cloneAll(variables)
	return infallible(func(container *corev1.Container) { forceItems(&container.Env, variables, sameVariable) })
}

func sameVariable(a, b corev1.EnvVar) bool { return a.Name == b.Name }

// FillPorts adds each port whose name is free. Ports without a name go by number and protocol.
func FillPorts(ports ...corev1.ContainerPort) Option[corev1.Container] {
	ports = slices.Clone(ports)
	return infallible(func(container *corev1.Container) { fillItems(&container.Ports, ports, samePort) })
}

func samePort(a, b corev1.ContainerPort) bool {
	return a.Name == b.Name && (a.Name != "" || a.ContainerPort == b.ContainerPort && sameProtocol(a.Protocol, b.Protocol))
}

// ForceMounts puts each mount in place of the one at its path, or else adds it.
func ForceMounts(mounts ...corev1.VolumeMount) Option[corev1.Container] {
	mounts = cloneAll(mounts)
	return infallible(func(container *corev1.Container) {
		forceItems(&container.VolumeMounts, mounts, func(a, b corev1.VolumeMount) bool { return a.MountPath == b.MountPath })
	})
}

// FillRequests requests each resource that has neither a request nor a limit.
// A limit is its own request, and a larger one beside it would be rejected.
func FillRequests(requests corev1.ResourceList) Option[corev1.Container] {
	requests = requests.DeepCopy()
	return infallible(func(container *corev1.Container) {
		resources := container.Resources.DeepCopy()
		for name, quantity := range requests {
			_, requested := resources.Requests[name]
			if _, limited := resources.Limits[name]; requested || limited {
				continue
			}
			if resources.Requests == nil {
				resources.Requests = corev1.ResourceList{}
			}
			resources.Requests[name] = quantity.DeepCopy()
		}
		container.Resources = *resources
	})
}

// FillProbes sets the liveness and the readiness probe, each as a whole. Either may be nil.
func FillProbes(liveness, readiness *corev1.Probe) Option[corev1.Container] {
	liveness, readiness = liveness.DeepCopy(), readiness.DeepCopy()
	return infallible(func(container *corev1.Container) {
		fill(&container.LivenessProbe, liveness.DeepCopy())
		fill(&container.ReadinessProbe, readiness.DeepCopy())
	})
}

// HTTPProbe returns a probe that gets the path over HTTP, with Gardener's timeout of five seconds.
func HTTPProbe(path string, port, initialDelaySeconds int32) *corev1.Probe {
	return &corev1.Probe{
		ProbeHandler: corev1.ProbeHandler{
			HTTPGet: &corev1.HTTPGetAction{Path: path, Port: intstr.FromInt32(port), Scheme: corev1.URISchemeHTTP},
		},
		InitialDelaySeconds: initialDelaySeconds,
		TimeoutSeconds:      5,
	}
}
