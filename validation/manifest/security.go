package manifest

import (
	"math"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// userNamespacesSince is the release that stops dropping hostUsers and procMount.
const userNamespacesSince = 33

// forbidOnWindows reports a field that is present in a pod for Windows.
func (v *validator) forbidOnWindows(p *place, present bool) {
	v.forbid(p, present, "when os is windows").restsOn("os")
}

func (v *validator) podSecurity(pod *place, scope *podScope) {
	v.forbid(pod.child("shareProcessNamespace"), isTrue(scope.ShareProcessNamespace) && scope.HostPID,
		"together with hostPID").restsOn("hostPID")
	hostUsers := scope.HostUsers
	if v.minor < userNamespacesSince {
		hostUsers = nil
	}
	if isFalse(hostUsers) {
		const condition = "when hostUsers is false"
		v.forbid(pod.child("hostNetwork"), scope.HostNetwork, condition).restsOn("hostUsers")
		v.forbid(pod.child("hostPID"), scope.HostPID, condition).restsOn("hostUsers")
		v.forbid(pod.child("hostIPC"), scope.HostIPC, condition).restsOn("hostUsers")
		scope.containers(func(list string, i int, container *corev1.Container) {
			v.forbid(pod.child(list).item(i).child("volumeDevices"), len(container.VolumeDevices) > 0 && v.minor >= 34,
				condition).restsOn("hostUsers")
		})
	}
	if scope.runsOn(corev1.Windows) {
		v.forbidOnWindows(pod.child("hostUsers"), hostUsers != nil)
		v.forbidOnWindows(pod.child("hostPID"), scope.HostPID)
		v.forbidOnWindows(pod.child("hostIPC"), scope.HostIPC)
		v.forbidOnWindows(pod.child("shareProcessNamespace"), scope.ShareProcessNamespace != nil)
	}
	v.hostProcess(pod, scope)
	if scope.SecurityContext != nil {
		v.podSecurityContext(pod.child("securityContext"), scope.SecurityContext, scope)
	}
}

func (v *validator) podSecurityContext(p *place, context *corev1.PodSecurityContext, scope *podScope) {
	v.sharedSecurity(p, &corev1.SecurityContext{
		RunAsUser: context.RunAsUser, RunAsGroup: context.RunAsGroup, SELinuxOptions: context.SELinuxOptions,
		SeccompProfile: context.SeccompProfile, AppArmorProfile: context.AppArmorProfile,
		WindowsOptions: context.WindowsOptions,
	}, scope)
	betweenIfSet(v, p.child("fsGroup"), context.FSGroup, 0, math.MaxInt32)
	for i, group := range context.SupplementalGroups {
		between(v, p.child("supplementalGroups").item(i), group, 0, math.MaxInt32)
	}
	oneOfIfPresent(v, p.child("fsGroupChangePolicy"), context.FSGroupChangePolicy, "OnRootMismatch", "Always")
	v.sysctls(p.child("sysctls"), context.Sysctls, scope)
	windows := scope.runsOn(corev1.Windows)
	if windows {
		v.forbidOnWindows(p.child("fsGroup"), context.FSGroup != nil)
		v.forbidOnWindows(p.child("fsGroupChangePolicy"), context.FSGroupChangePolicy != nil)
		v.forbidOnWindows(p.child("supplementalGroups"), len(context.SupplementalGroups) > 0)
		v.forbidOnWindows(p.child("sysctls"), len(context.Sysctls) > 0)
	}
	const (
		policiesSince    = 33
		mountOptionSince = 37
	)
	if v.minor < policiesSince {
		return
	}
	oneOfIfPresent(v, p.child("supplementalGroupsPolicy"), context.SupplementalGroupsPolicy, "Merge", "Strict")
	v.forbidOnWindows(p.child("supplementalGroupsPolicy"), windows && context.SupplementalGroupsPolicy != nil)
	v.forbidOnWindows(p.child("seLinuxChangePolicy"), windows && context.SELinuxChangePolicy != nil)
	if v.minor < mountOptionSince {
		oneOfIfPresent(v, p.child("seLinuxChangePolicy"), context.SELinuxChangePolicy, "Recursive")
	} else {
		oneOfIfPresent(v, p.child("seLinuxChangePolicy"), context.SELinuxChangePolicy, "Recursive", "MountOption")
	}
}

func (v *validator) containerSecurity(p *place, context *corev1.SecurityContext, scope *podScope) {
	if context == nil {
		return
	}
	v.sharedSecurity(p, context, scope)
	if isFalse(context.AllowPrivilegeEscalation) {
		if isTrue(context.Privileged) {
			v.invalid(p, nil, "may not set allowPrivilegeEscalation to false while privileged is true").
				restsOn("allowPrivilegeEscalation", "privileged")
		}
		// The API server knows only this spelling, and lets SYS_ADMIN pass.
		if context.Capabilities != nil && slices.Contains(context.Capabilities.Add, "CAP_SYS_ADMIN") {
			v.invalid(p, nil, "may not set allowPrivilegeEscalation to false while it adds CAP_SYS_ADMIN").
				restsOn("allowPrivilegeEscalation")
		}
	}
	if v.minor >= userNamespacesSince {
		oneOfIfPresent(v, p.child("procMount"), context.ProcMount, "Default", "Unmasked")
		if valueOr(context.ProcMount, "") == corev1.UnmaskedProcMount && !isFalse(scope.HostUsers) {
			v.invalid(p.child("procMount"), string(corev1.UnmaskedProcMount), "needs hostUsers to be false").restsOn("hostUsers")
		}
	}
	if scope.runsOn(corev1.Windows) {
		v.forbidOnWindows(p.child("allowPrivilegeEscalation"), context.AllowPrivilegeEscalation != nil)
		v.forbidOnWindows(p.child("capabilities"), context.Capabilities != nil)
		v.forbidOnWindows(p.child("privileged"), context.Privileged != nil)
		v.forbidOnWindows(p.child("procMount"), context.ProcMount != nil)
		v.forbidOnWindows(p.child("readOnlyRootFilesystem"), context.ReadOnlyRootFilesystem != nil)
	}
}

// sharedSecurity checks the settings that a pod and a container both have.
func (v *validator) sharedSecurity(p *place, context *corev1.SecurityContext, scope *podScope) {
	betweenIfSet(v, p.child("runAsUser"), context.RunAsUser, 0, math.MaxInt32)
	betweenIfSet(v, p.child("runAsGroup"), context.RunAsGroup, 0, math.MaxInt32)
	if profile := context.SeccompProfile; profile != nil {
		v.profile(p.child("seccompProfile"), string(profile.Type), profile.LocalhostProfile)
		v.textIfSet(p.child("seccompProfile").child("localhostProfile"), valueOr(profile.LocalhostProfile, ""),
			descendingPath)
	}
	if profile := context.AppArmorProfile; profile != nil {
		v.profile(p.child("appArmorProfile"), string(profile.Type), profile.LocalhostProfile)
		v.textIfPresent(p.child("appArmorProfile").child("localhostProfile"), profile.LocalhostProfile, unpadded)
	}
	if options := context.WindowsOptions; options != nil {
		p := p.child("windowsOptions")
		v.forbid(p, scope.runsOn(corev1.Linux), "when os is linux").restsOn("os")
		v.textIfPresent(p.child("gmsaCredentialSpecName"), options.GMSACredentialSpecName, dnsSubdomain)
		v.textIfPresent(p.child("gmsaCredentialSpec"), options.GMSACredentialSpec, anyText)
		v.textIfPresent(p.child("runAsUserName"), options.RunAsUserName, windowsUser)
	}
	if scope.runsOn(corev1.Windows) {
		v.forbidOnWindows(p.child("runAsUser"), context.RunAsUser != nil)
		v.forbidOnWindows(p.child("runAsGroup"), context.RunAsGroup != nil)
		v.forbidOnWindows(p.child("seLinuxOptions"), context.SELinuxOptions != nil)
		v.forbidOnWindows(p.child("seccompProfile"), context.SeccompProfile != nil)
		v.forbidOnWindows(p.child("appArmorProfile"), context.AppArmorProfile != nil)
	}
}

func windowsUser(value string) string {
	domain, user, hasDomain := strings.Cut(value, `\`)
	if !hasDomain {
		user = domain
	}
	if strings.Trim(user, ". ") == "" || strings.ContainsAny(user, `"/\:;|=,+*?<>@[]`) {
		return `must be USER or DOMAIN\USER, where USER has none of "/\:;|=,+*?<>@[]`
	}
	return longerThan(user, 104)
}

func (v *validator) profile(p *place, kind string, localhost *string) {
	switch {
	case !oneOf(v, p.child("type"), kind, "RuntimeDefault", "Localhost", "Unconfined"):
	case kind != "Localhost":
		v.forbid(p.child("localhostProfile"), localhost != nil, "unless type is Localhost").restsOn("type")
	case localhost == nil:
		v.missing(p.child("localhostProfile"), "is required when type is Localhost").restsOn("type")
	}
}

// hostProcess checks that Windows host processes have a pod of their own, on the host's network.
func (v *validator) hostProcess(pod *place, scope *podScope) {
	var inherited *bool
	if context := scope.SecurityContext; context != nil && context.WindowsOptions != nil {
		inherited = context.WindowsOptions.HostProcess
	}
	count := 0
	scope.containers(func(list string, i int, container *corev1.Container) {
		own := inherited
		context := container.SecurityContext
		if context != nil && context.WindowsOptions != nil && context.WindowsOptions.HostProcess != nil {
			own = context.WindowsOptions.HostProcess
		}
		if inherited != nil && *own != *inherited {
			v.invalid(pod.child(list).item(i).child("securityContext").child("windowsOptions").child("hostProcess"), nil,
				"must be the same as the pod's")
		} else if isTrue(own) {
			count++
		}
	})
	if count > 0 && inherited == nil && count != len(scope.Containers)+len(scope.InitContainers) {
		v.invalid(pod, nil, "must set hostProcess on all of its containers or on none").restsOn("hostProcess", "containers")
	}
	if count > 0 && !scope.HostNetwork {
		v.invalid(pod.child("hostNetwork"), nil, "must be true for hostProcess containers").
			restsOn("containers", "hostProcess")
	}
}

func (v *validator) sysctls(list *place, sysctls []corev1.Sysctl, scope *podScope) {
	names := set[string]{}
	for i, sysctl := range sysctls {
		p := list.item(i).child("name")
		v.uniqueText(p, sysctl.Name, sysctlName, names)
		switch name := strings.ReplaceAll(sysctl.Name, "/", "."); {
		case scope.HostNetwork && strings.HasPrefix(name, "net."):
			v.invalid(p, sysctl.Name, "may not be set when hostNetwork is true").restsOn("hostNetwork")
		case scope.HostIPC && isIPCSysctl(name):
			v.invalid(p, sysctl.Name, "may not be set when hostIPC is true").restsOn("hostIPC")
		}
	}
}

func isIPCSysctl(name string) bool {
	switch strings.TrimPrefix(name, "kernel.") {
	case "sem", "shmall", "shmmax", "shmmni", "shm_rmid_forced", "msgmax", "msgmnb", "msgmni":
		return strings.HasPrefix(name, "kernel.")
	}
	return strings.HasPrefix(name, "fs.mqueue.")
}

func sysctlName(value string) string {
	if dnsSubdomain(strings.ReplaceAll(strings.ReplaceAll(value, "_", "-"), "/", ".")) != "" {
		return "must be lower-case words joined by '.' or '/', as in net.core.somaxconn"
	}
	return ""
}
