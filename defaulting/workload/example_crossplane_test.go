package workload_test

import (
	"fmt"
	"log"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/trellis/trellis/defaulting/workload"
)

func providerOptions(config *workload.ControllerConfig) []workload.Option[appsv1.Deployment] {
	const (
		revision = "provider-nop-6c1f"
		runtime  = workload.RuntimeContainer
	)
	user := new(int64(2000))
	return []workload.Option[appsv1.Deployment]{
		workload.ForceFirstContainer(runtime),

		// Defaults, which the template beats.
		workload.FillName[appsv1.Deployment](revision),
		workload.FillReplicas(1),
		workload.FillPodSecurityContext(corev1.PodSecurityContext{
			RunAsNonRoot: new(true), RunAsUser: user, RunAsGroup: user,
		}),
		workload.InContainer(runtime, workload.FillPullPolicy(corev1.PullIfNotPresent)),
		workload.FillContainerSecurityContexts(corev1.SecurityContext{
			RunAsNonRoot: new(true), RunAsUser: user, RunAsGroup: user,
			AllowPrivilegeEscalation: new(false), Privileged: new(false),
		}),
		workload.FillServiceAccount(revision),

		// What the package manager decides.
		workload.ForceNamespace[appsv1.Deployment]("crossplane-system"),
		workload.ForceOwners[appsv1.Deployment](metav1.OwnerReference{
			APIVersion: "pkg.crossplane.io/v1", Kind: "ProviderRevision", Name: revision, UID: "6c1f", Controller: new(true),
		}),
		workload.ForceSelector[appsv1.Deployment](map[string]string{
			"pkg.crossplane.io/revision": revision, "pkg.crossplane.io/provider": "provider-nop",
		}),
		workload.ForcePullSecrets[appsv1.Deployment](corev1.LocalObjectReference{Name: "registry"}),
		workload.InContainer(runtime, workload.FillPorts(corev1.ContainerPort{Name: "metrics", ContainerPort: 8080})),

		// The package's own pull policy and certificates.
		workload.InContainer(runtime, workload.ForcePullPolicy(corev1.PullAlways)),
		workload.ForceClientTLS(runtime, "provider-nop-tls-client"),
		workload.ForceServerTLS(runtime, "provider-nop-tls-server"),

		// What makes it a provider. A function has only the image and the port grpc.
		workload.InContainer(runtime,
			workload.FillImage("registry.example/provider-nop:v0.4.0"),
			workload.FillEnv(corev1.EnvVar{Name: "POD_NAMESPACE", ValueFrom: &corev1.EnvVarSource{
				FieldRef: &corev1.ObjectFieldSelector{FieldPath: "metadata.namespace"},
			}}),
			workload.FillPorts(corev1.ContainerPort{Name: "webhook", ContainerPort: 9443}),
		),
		workload.FillScrapeAnnotations(),

		workload.ForceControllerConfig[appsv1.Deployment](config),
	}
}

// The runtime of a Crossplane provider, from a user's partial template and a ControllerConfig.
func Example_crossplaneRuntime() {
	deployment := &appsv1.Deployment{}
	pod := &deployment.Spec.Template.Spec
	pod.SecurityContext = &corev1.PodSecurityContext{RunAsUser: new(int64(1000))}
	pod.Containers = []corev1.Container{{Name: "proxy", Image: "registry.example/proxy:1.2.0"}}

	config := &workload.ControllerConfig{Spec: workload.ControllerConfigSpec{
		Ports: []corev1.ContainerPort{{Name: "debug", ContainerPort: 6060}},
	}}
	if err := workload.Apply(deployment, providerOptions(config)...); err != nil {
		log.Fatal(err)
	}

	fmt.Println("user", *pod.SecurityContext.RunAsUser, "group", *pod.SecurityContext.RunAsGroup)
	for _, container := range pod.Containers {
		fmt.Println(container.Name, "may escalate:", *container.SecurityContext.AllowPrivilegeEscalation)
		for _, port := range container.Ports {
			fmt.Println("  port", port.Name, port.ContainerPort)
		}
		for _, mount := range container.VolumeMounts {
			fmt.Println("  mount", mount.Name, mount.MountPath)
		}
	}
	// Output:
	// user 1000 group 2000
	// package-runtime may escalate: false
	//   port metrics 8080
	//   port webhook 9443
	//   port debug 6060
	//   mount tls-client-certs /tls/client
	//   mount tls-server-certs /tls/server
	// proxy may escalate: false
}
