package workload

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

// FillPodSecurityContext fills the pod's security context field by field.
//
// Defaults never contradict the template. A Windows pod gets no Linux setting, and
// where the pod or a container asks for user 0, runAsNonRoot becomes false there.
func FillPodSecurityContext(defaults corev1.PodSecurityContext) Option[appsv1.Deployment] {
	kept := defaults.DeepCopy()
	return onPod(func(pod *corev1.PodSpec) {
		offered := kept
		if isWindows(pod) {
			offered = &corev1.PodSecurityContext{RunAsNonRoot: kept.RunAsNonRoot, WindowsOptions: kept.WindowsOptions}
		}
		wasNonRoot := is(valueOf(pod.SecurityContext).RunAsNonRoot, true)
		pod.SecurityContext = mergePodSecurity(pod.SecurityContext, offered)
		if wasNonRoot {
			return
		}
		for _, container := range containersOf(pod) {
			exemptRoot(pod, container)
		}
	})
}

// FillContainerSecurityContexts fills the security context of every container,
// init containers and sidecars included, field by field. It leaves out what a
// container inherits from the pod, so run it after [FillPodSecurityContext].
//
// Defaults never contradict the template. A Windows pod gets no Linux setting, a
// privileged container may escalate, and one that asks for user 0 may be root.
func FillContainerSecurityContexts(defaults corev1.SecurityContext) Option[appsv1.Deployment] {
	kept := defaults.DeepCopy()
	return onPod(func(pod *corev1.PodSpec) {
		offered := *kept
		inherited := valueOf(pod.SecurityContext)
		if isWindows(pod) {
			offered = corev1.SecurityContext{RunAsNonRoot: kept.RunAsNonRoot, WindowsOptions: kept.WindowsOptions}
		}
		yield(&offered.RunAsUser, inherited.RunAsUser)
		yield(&offered.RunAsGroup, inherited.RunAsGroup)
		yield(&offered.RunAsNonRoot, inherited.RunAsNonRoot)
		yield(&offered.SeccompProfile, inherited.SeccompProfile)
		yield(&offered.AppArmorProfile, inherited.AppArmorProfile)
		yield(&offered.SELinuxOptions, inherited.SELinuxOptions)
		yield(&offered.WindowsOptions, inherited.WindowsOptions)
		for _, container := range containersOf(pod) {
			container.SecurityContext = mergeSecurity(container.SecurityContext, &offered, inherited.RunAsUser)
		}
	})
}

// Hardening is a step beyond the Pod Security level "restricted". Each one stops
// some programs from working, so [FillHardenedSecurity] takes it only when asked.
type Hardening int

// With both steps, a pod has the security settings that the profile "strict" asks for.
const (
	// ReadOnlyRoot fills readOnlyRootFilesystem: true. The program can then write only to volumes.
	ReadOnlyRoot Hardening = iota + 1
	// NoToken fills automountServiceAccountToken: false. The program then has no token for the API server.
	NoToken
)

// FillHardenedSecurity fills in what the Pod Security level "restricted" asks
// of security contexts, with the ID as user, group and file system group,
// and then what the further steps ask.
func FillHardenedSecurity(id int64, further ...Hardening) Option[appsv1.Deployment] {
	options := []Option[appsv1.Deployment]{
		FillPodSecurityContext(corev1.PodSecurityContext{
			RunAsNonRoot: new(true), RunAsUser: &id, RunAsGroup: &id, FSGroup: &id,
			SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		}),
		FillContainerSecurityContexts(corev1.SecurityContext{
			AllowPrivilegeEscalation: new(false),
			Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		}),
	}
	for _, step := range further {
		options = append(options, step.option())
	}
	return all(options...)
}

func (h Hardening) option() Option[appsv1.Deployment] {
	switch h {
	case ReadOnlyRoot:
		return FillContainerSecurityContexts(corev1.SecurityContext{ReadOnlyRootFilesystem: new(true)})
	case NoToken:
		return FillAutomountToken[appsv1.Deployment](false)
	default:
		return failing[appsv1.Deployment](fmt.Errorf("the hardening %d is neither ReadOnlyRoot nor NoToken", h))
	}
}

// mergePodSecurity returns a new context with the fields of over, and those of under that fit them.
func mergePodSecurity(over, under *corev1.PodSecurityContext) *corev1.PodSecurityContext {
	both := mergeFields(over, under)
	if both != nil && valueOf(over).RunAsNonRoot == nil && is(both.RunAsNonRoot, true) && is(both.RunAsUser, 0) {
		both.RunAsNonRoot = new(false)
	}
	return both
}

// mergeSecurity is mergePodSecurity for a container. A field of under that does
// not fit is turned around, not dropped, so that no later run fills it again.
func mergeSecurity(over, under *corev1.SecurityContext, podUser *int64) *corev1.SecurityContext {
	both := mergeFields(over, under)
	written := valueOf(over)
	if both == nil {
		return nil
	}
	both.Capabilities = mergeFields(written.Capabilities, valueOf(under).Capabilities)
	if written.RunAsNonRoot == nil && is(both.RunAsNonRoot, true) && is(cmp.Or(both.RunAsUser, podUser), 0) {
		both.RunAsNonRoot = new(false)
	}
	// The API server rejects either of these beside allowPrivilegeEscalation: false.
	escalates := is(both.Privileged, true) || slices.Contains(valueOf(both.Capabilities).Add, "CAP_SYS_ADMIN")
	switch {
	case !escalates || !is(both.AllowPrivilegeEscalation, false):
	case written.AllowPrivilegeEscalation == nil:
		both.AllowPrivilegeEscalation = new(true)
	case written.Privileged == nil:
		both.Privileged = new(false)
	}
	return both
}

// exemptRoot lets a container that asks for user 0 start in a pod that forbids root.
func exemptRoot(pod *corev1.PodSpec, container *corev1.Container) {
	own := valueOf(container.SecurityContext)
	if is(valueOf(pod.SecurityContext).RunAsNonRoot, true) && is(own.RunAsUser, 0) && own.RunAsNonRoot == nil {
		own.RunAsNonRoot = new(false)
		container.SecurityContext = &own
	}
}

// mergeFields returns a copy of the struct over whose unset fields come from
// under. Reflection covers the fields that later Kubernetes releases add.
func mergeFields[T any, P copier[T]](over, under P) *T {
	both := valueOf(over.DeepCopy())
	fallback := reflect.ValueOf(valueOf(under.DeepCopy()))
	fields := reflect.ValueOf(&both).Elem()
	for i := range fields.NumField() {
		if field := fields.Field(i); field.IsZero() {
			field.Set(fallback.Field(i))
		}
	}
	if over == nil && fields.IsZero() {
		return nil
	}
	return &both
}

// yield withdraws a container's default where the pod has a value.
func yield[T any](offered **T, inherited *T) {
	if inherited != nil {
		*offered = nil
	}
}

func isWindows(pod *corev1.PodSpec) bool {
	return valueOf(pod.OS).Name == corev1.Windows
}

func is[T comparable](field *T, value T) bool {
	return field != nil && *field == value
}

func valueOf[T any](field *T) (value T) {
	if field != nil {
		value = *field
	}
	return value
}
