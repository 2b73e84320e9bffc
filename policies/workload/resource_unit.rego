# METADATA
# title: Unit that cannot be meant
# description: >-
#   The API server takes any unit for any resource. 256m of memory is a quarter of a byte and 512 is 512 bytes, so
#   the container cannot start; 500Mi of CPU is half a billion cores, so no node fits. A fraction such as 0.1Gi is
#   rounded to a whole byte, and is left alone.
# custom:
#   id: workload/resource-unit
#   severity: warning
#   kinds:
#   - pod
#   - HorizontalPodAutoscaler
#   - LimitRange
#   - PersistentVolume
#   - PersistentVolumeClaim
#   - ResourceQuota
#   - VerticalPodAutoscaler
#   help: write bytes with Mi or Gi, and CPU as cores or with m
#   fix: Unsafe. Writes Mi for m of bytes, and m for Mi or hundreds of CPU.
#   bad: |
#     containers:
#     - name: app
#       resources:
#         requests: {cpu: 500Mi, memory: 256m}
#   good: |
#     containers:
#     - name: app
#       resources:
#         requests: {cpu: 500m, memory: 256Mi}
package trellis.rules.workload.resource_unit

import data.trellis.pod
import data.trellis.result

findings contains _finding(subject, ["resources", bound, name], amount, slip) if {
	some subject in pod.subjects
	some bound, amounts in subject.spec.resources
	some name, amount in amounts
	slip := _slip(name, amount, "one pod")
	not _fills_large_machine(slip, amounts)
}

findings contains _finding(pod.self, ["volumes", index, "emptyDir", "sizeLimit"], amount, _byte_slip(amount)) if {
	some index, volume in pod.spec.volumes
	amount := volume.emptyDir.sizeLimit
}

findings contains _finding(result.self, array.concat(path, [name]), amount, _slip(name, amount, extent)) if {
	some [path, extent] in _lists
	some name, amount in object.get(input.object, path, {})
}

findings contains _finding(result.self, path, amount, slip) if {
	some index, metric in input.object.spec.metrics
	some source in ["containerResource", "resource"]
	amount := metric[source].target.averageValue
	slip := _slip(metric[source].name, amount, "one pod")
	path := ["spec", "metrics", index, source, "target", "averageValue"]
}

# The other maps of amounts, each with what it measures.
_lists contains [array.concat(claim, ["resources", bound]), "one pod"] if {
	some claim in _claims
	some bound in ["limits", "requests"]
}

_lists contains [array.concat(pod.self.path, ["overhead"]), "one pod"] if pod.spec.overhead

_lists contains [["spec", "capacity"], "one pod"] if input.object.kind == "PersistentVolume"

_lists contains [["spec", "hard"], "a ceiling"] if input.object.kind == "ResourceQuota"

_lists contains [["spec", "limits", index, bound], extent] if {
	some index, _ in input.object.spec.limits
	some bound, extent in {"default": "one pod", "defaultRequest": "one pod", "max": "a ceiling", "min": "one pod"}
}

_lists contains [["spec", "resourcePolicy", "containerPolicies", index, bound], extent] if {
	some index, _ in input.object.spec.resourcePolicy.containerPolicies
	some bound, extent in {"maxAllowed": "a ceiling", "minAllowed": "one pod"}
}

_claims contains ["spec"] if input.object.kind == "PersistentVolumeClaim"

_claims contains ["spec", "volumeClaimTemplates", index, "spec"] if {
	some index, _ in input.object.spec.volumeClaimTemplates
}

_claims contains array.concat(pod.self.path, ["volumes", index, "ephemeral", "volumeClaimTemplate", "spec"]) if {
	some index, volume in pod.spec.volumes
	volume.ephemeral
}

_finding(subject, path, amount, slip) := result.fixed(
	result.at(subject, path, sprintf("sets %s to %v, which is %s", [path[count(path) - 1], amount, slip.reading])),
	"unsafe",
	[result.write(subject, path, slip.meant) | slip.meant],
)

_slip(name, amount, extent) := _cpu_slip(amount, extent) if name in {"cpu", "limits.cpu", "requests.cpu"}

_slip(name, amount, _) := _byte_slip(amount) if {
	not endswith(amount, "i")
	_is_in_bytes(name)
}

# A device's resource, such as example.com/gpu-memory, has a unit of its own.
_is_in_bytes(name) if {
	strings.any_suffix_match(name, ["memory", "storage"])
	not contains(name, "/")
}

_is_in_bytes(name) if endswith(name, ".storageclass.storage.k8s.io/requests.storage")

_is_in_bytes(name) if strings.any_prefix_match(name, ["hugepages-", "requests.hugepages-"])

# Far larger numbers of m are the server's own spelling of a fraction such as 0.1Gi.
_byte_slip(amount) := {"meant": sprintf("%sMi", [digits]), "reading": "in thousandths of a byte"} if {
	endswith(amount, "m")
	digits := trim_suffix(amount, "m")
	to_number(digits) > 0
	to_number(digits) < 1000000
}

_byte_slip(amount) := {"reading": "in bytes"} if {
	not endswith(amount, "m")
	to_number(amount) > 0
	to_number(amount) <= 65536
}

_cpu_slip(amount, _) := {"meant": sprintf("%sm", [trim_right(amount, "Mi")]), "reading": "millions of cores"} if {
	strings.any_suffix_match(amount, ["M", "Mi"])
	to_number(trim_right(amount, "Mi")) >= 1
}

_cpu_slip(amount, _) := {"reading": "in a unit of bytes"} if {
	strings.any_suffix_match(amount, ["G", "Gi", "Ki", "T", "Ti"])
	to_number(trim_right(amount, "GKTi")) > 0
}

_cpu_slip(amount, _) := {"reading": "less than a thousandth of a core"} if {
	startswith(amount, "0.")
	endswith(amount, "m")
	to_number(trim_suffix(amount, "m")) > 0
}

# Large machines have 96, 128 or 192 cores, and millicores come in round numbers.
_cpu_slip(amount, "one pod") := {"meant": sprintf("%vm", [amount]), "reading": "in whole cores"} if {
	not endswith(amount, "m")
	cores := to_number(amount)
	cores >= 100
	cores % 50 == 0
}

# Beside accelerators or tens of gigabytes, so many cores are meant.
_fills_large_machine(slip, amounts) if {
	slip.reading == "in whole cores"
	some name, amount in amounts
	_is_large(name, amount)
}

_is_large(name, _) if contains(name, "/")

_is_large("memory", amount) if regex.match(`^[0-9]{2,}G|T`, amount)
