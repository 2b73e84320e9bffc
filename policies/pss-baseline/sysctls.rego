# METADATA
# title: Unsafe sysctl
# description: >-
#   Only some kernel parameters are kept apart for each pod. The others can affect the whole node, and the kubelet
#   refuses them by default.
# custom:
#   id: pss-baseline/sysctls
#   severity: error
#   kinds: [pod]
#   help: remove the sysctl, or set it on the nodes
#   bad: |
#     securityContext:
#       sysctls:
#       - {name: net.core.somaxconn, value: "2048"}
#   good: |
#     securityContext:
#       sysctls:
#       - {name: net.ipv4.tcp_syncookies, value: "1"}
package trellis.rules.pss_baseline.sysctls

import data.trellis.pod
import data.trellis.pss

_safe_since := {
	"kernel.shm_rmid_forced": 0,
	"net.ipv4.ip_local_port_range": 0,
	"net.ipv4.ip_local_reserved_ports": 27,
	"net.ipv4.ip_unprivileged_port_start": 0,
	"net.ipv4.ping_group_range": 0,
	"net.ipv4.tcp_fin_timeout": 29,
	"net.ipv4.tcp_keepalive_intvl": 29,
	"net.ipv4.tcp_keepalive_probes": 29,
	"net.ipv4.tcp_keepalive_time": 29,
	"net.ipv4.tcp_notsent_lowat": 37,
	"net.ipv4.tcp_rmem": 32,
	"net.ipv4.tcp_slow_start_after_idle": 37,
	"net.ipv4.tcp_syncookies": 0,
	"net.ipv4.tcp_wmem": 32,
}

findings contains pss.at(pod.self, ["securityContext", "sysctls", index, "name"], text) if {
	some index, sysctl in pod.spec.securityContext.sysctls
	not _safe(sysctl.name)
	text := sprintf("sets the sysctl %v, which is not in the safe set", [sysctl.name])
}

_safe(name) if input.settings.kubernetes_minor >= _safe_since[name]
