package workload

import (
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

// RuntimeContainer names the main container of a Crossplane package.
const RuntimeContainer = "package-runtime"

// FillScrapeAnnotations fills each of the pod annotations prometheus.io/scrape,
// port and path. The port is the container port named "metrics", or else 8080.
func FillScrapeAnnotations() Option[appsv1.Deployment] {
	return infallible(func(deployment *appsv1.Deployment) {
		deployment.Spec.Template.Annotations = merged(map[string]string{
			"prometheus.io/scrape": "true",
			"prometheus.io/port":   strconv.Itoa(int(metricsPort(podOf(deployment)))),
			"prometheus.io/path":   "/metrics",
		}, deployment.Spec.Template.Annotations)
	})
}

func metricsPort(pod *corev1.PodSpec) int32 {
	for _, container := range containersOf(pod) {
		if at := slices.IndexFunc(container.Ports, func(p corev1.ContainerPort) bool {
			return p.Name == "metrics"
		}); at >= 0 {
			return container.Ports[at].ContainerPort
		}
	}
	return 8080
}

// ForceServerTLS mounts a TLS Secret at /tls/server in the container, and names
// that folder in TLS_SERVER_CERTS_DIR.
func ForceServerTLS(container, secret string) Option[appsv1.Deployment] {
	return forceTLS(container, secret, "server", "TLS_SERVER_CERTS_DIR")
}

// ForceClientTLS mounts a TLS Secret at /tls/client in the container, and names
// that folder in TLS_CLIENT_CERTS_DIR.
func ForceClientTLS(container, secret string) Option[appsv1.Deployment] {
	return forceTLS(container, secret, "client", "TLS_CLIENT_CERTS_DIR")
}

func forceTLS(container, secret, side, variable string) Option[appsv1.Deployment] {
	volume := "tls-" + side + "-certs"
	folder := "/tls/" + side
	return all(
		InContainer(container,
			ForceMounts(corev1.VolumeMount{Name: volume, MountPath: folder, ReadOnly: true}),
			ForceEnv(corev1.EnvVar{Name: variable, Value: folder}),
		),
		ForceVolumes(corev1.Volume{Name: volume, VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{
			SecretName: secret, Items: keysAsFiles(corev1.TLSCertKey, corev1.TLSPrivateKeyKey, "ca.crt"),
		}}}),
	)
}

func keysAsFiles(keys ...string) []corev1.KeyToPath {
	files := make([]corev1.KeyToPath, len(keys))
	for i, key := range keys {
		files[i] = corev1.KeyToPath{Key: key, Path: key}
	}
	return files
}
