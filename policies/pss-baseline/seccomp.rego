# METADATA
# title: Seccomp turned off
# description: An unconfined container can make every system call, also those that attacks on the kernel rely on.
# custom:
#   id: pss-baseline/seccomp
#   severity: error
#   kinds: [pod]
#   help: use the profile type RuntimeDefault or Localhost
#   bad: |
#     securityContext:
#       seccompProfile: {type: Unconfined}
#   good: |
#     securityContext:
#       seccompProfile: {type: RuntimeDefault}
package trellis.rules.pss_baseline.seccomp

import data.trellis.pod
import data.trellis.pss

findings contains pss.at(subject, ["securityContext", "seccompProfile", "type"], "is not confined by seccomp") if {
	some subject in pod.subjects
	profile := subject.spec.securityContext.seccompProfile
	not object.get(profile, "type", "") in pss.confining_profiles
}
