# METADATA
# title: AppArmor turned off
# description: >-
#   The runtime's default AppArmor profile blocks many ways out of a container, and an unconfined one has none of
#   that.
# custom:
#   id: pss-baseline/apparmor
#   severity: error
#   kinds: [pod]
#   help: use the profile type RuntimeDefault or Localhost
#   bad: |
#     securityContext:
#       appArmorProfile: {type: Unconfined}
#   good: |
#     securityContext:
#       appArmorProfile: {type: RuntimeDefault}
package trellis.rules.pss_baseline.apparmor

import data.trellis.pod
import data.trellis.pss

_annotation := "container.apparmor.security.beta.kubernetes.io/"

findings contains pss.at(subject, ["securityContext", "appArmorProfile", "type"], "is not confined by AppArmor") if {
	some subject in pod.subjects
	profile := subject.spec.securityContext.appArmorProfile
	not object.get(profile, "type", "") in pss.confining_profiles
}

findings contains pss.at(subject, ["annotations", key], "turns AppArmor off by annotation") if {
	some key, profile in pod.metadata.spec.annotations
	startswith(key, _annotation)
	not profile in {"", "runtime/default"}
	not startswith(profile, "localhost/")
	subject := object.union(pod.metadata, {"name": trim_prefix(key, _annotation)})
}
