package workload

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
)

// FillServicePorts adds each port whose name and number are both free.
func FillServicePorts(ports ...corev1.ServicePort) Option[corev1.Service] {
	ports = cloneAll(ports)
	return infallible(func(service *corev1.Service) {
		fillItems(&service.Spec.Ports, ports, func(a, b corev1.ServicePort) bool {
			return a.Name == b.Name || a.Port == b.Port && sameProtocol(a.Protocol, b.Protocol)
		})
	})
}

// ForceClusterIP sets the cluster IP; [corev1.ClusterIPNone] makes the Service headless.
func ForceClusterIP(ip string) Option[corev1.Service] {
	return infallible(func(service *corev1.Service) {
		service.Spec.ClusterIP = ip
		// The API server rejects a list that starts with another address.
		if ips := service.Spec.ClusterIPs; len(ips) > 0 && ips[0] != ip {
			service.Spec.ClusterIPs = nil
		}
	})
}

func sameProtocol(a, b corev1.Protocol) bool {
	return cmp.Or(a, corev1.ProtocolTCP) == cmp.Or(b, corev1.ProtocolTCP)
}
