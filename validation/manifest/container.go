package manifest

import (
	"cmp"
	"fmt"
	"math"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// restartRulesSince is the release from which any container may have a restart policy of its own.
const restartRulesSince = 35

func (v *validator) containers(pod *place, scope *podScope) {
	v.require(pod.child("containers"), len(scope.Containers) > 0)
	names := set[string]{}
	hostPorts := set[hostPort]{}
	scope.containers(func(list string, i int, container *corev1.Container) {
		p := pod.child(list).item(i)
		isInit := list == "initContainers"
		if isInit {
			// Init containers run one at a time.
			clear(hostPorts)
		}
		v.uniqueText(p.child("name"), container.Name, dnsLabel, names)
		if v.require(p.child("image"), container.Image != "") && scope.bare {
			v.text(p.child("image"), container.Image, unpadded)
		}
		oneOfIfSet(v, p.child("imagePullPolicy"), container.ImagePullPolicy, "Always", "IfNotPresent", "Never")
		oneOfIfSet(v, p.child("terminationMessagePolicy"), container.TerminationMessagePolicy,
			"File", "FallbackToLogsOnError")
		v.containerPorts(p.child("ports"), container.Ports, scope, isInit, hostPorts)
		v.environment(p, container, scope)
		v.mounts(p, container, scope)
		v.containerResources(p.child("resources"), &container.Resources, scope)
		v.containerSecurity(p.child("securityContext"), container.SecurityContext, scope)
		v.resizePolicy(p.child("resizePolicy"), container.ResizePolicy, scope)
		policyIsValid := v.containerRestart(p, container, isInit)
		if !isInit || valueOr(container.RestartPolicy, "") == corev1.ContainerRestartPolicyAlways {
			v.probesAndHooks(p, container, scope)
		} else if policyIsValid {
			const condition = "on an init container unless its restartPolicy is Always"
			v.forbid(p.child("lifecycle"), container.Lifecycle != nil, condition).restsOn("restartPolicy")
			v.forbid(p.child("livenessProbe"), container.LivenessProbe != nil, condition).restsOn("restartPolicy")
			v.forbid(p.child("readinessProbe"), container.ReadinessProbe != nil, condition).restsOn("restartPolicy")
			v.forbid(p.child("startupProbe"), container.StartupProbe != nil, condition).restsOn("restartPolicy")
		}
	})
}

// containerRestart reports whether the container's restartPolicy is valid.
func (v *validator) containerRestart(p *place, container *corev1.Container, isInit bool) bool {
	policy := container.RestartPolicy
	// The release that brought the feature drops these policies while it is off.
	if v.minor == restartRulesSince-1 {
		return true
	}
	if v.minor < restartRulesSince {
		v.forbid(p.child("restartPolicy"), !isInit && policy != nil, "on a container that is not an init container")
		return !isInit || oneOfIfPresent(v, p.child("restartPolicy"), policy, "Always")
	}
	if !isInit && policy == nil && len(container.RestartPolicyRules) > 0 {
		v.missing(p.child("restartPolicy"), "is required with restartPolicyRules").restsOn("restartPolicyRules")
	}
	if policy != nil {
		v.atMostItems(p.child("restartPolicyRules"), len(container.RestartPolicyRules), 20)
		for i, rule := range container.RestartPolicyRules {
			p := p.child("restartPolicyRules").item(i)
			oneOf(v, p.child("action"), rule.Action, "Restart", "RestartAllContainers")
			if v.require(p.child("exitCodes"), rule.ExitCodes != nil) {
				oneOf(v, p.child("exitCodes").child("operator"), rule.ExitCodes.Operator, "In", "NotIn")
			}
		}
	}
	return oneOfIfPresent(v, p.child("restartPolicy"), policy, "Always", "OnFailure", "Never")
}

func (v *validator) resizePolicy(list *place, policies []corev1.ContainerResizePolicy, scope *podScope) {
	const enabledSince = 33
	if v.minor < enabledSince {
		return
	}
	seen := set[corev1.ResourceName]{}
	for i, policy := range policies {
		p := list.item(i)
		if oneOf(v, p.child("resourceName"), policy.ResourceName, "cpu", "memory") && !seen.add(policy.ResourceName) {
			v.duplicate(p.child("resourceName"), string(policy.ResourceName))
		}
		oneOf(v, p.child("restartPolicy"), policy.RestartPolicy, "NotRequired", "RestartContainer")
		if scope.RestartPolicy == corev1.RestartPolicyNever && policy.RestartPolicy == corev1.RestartContainer {
			v.invalid(p.child("restartPolicy"), string(policy.RestartPolicy),
				"must be NotRequired when the pod's restartPolicy is Never").restsOn("restartPolicy")
		}
	}
}

type hostPort struct {
	protocol corev1.Protocol
	address  string
	port     int32
}

func (v *validator) containerPorts(
	list *place, ports []corev1.ContainerPort, scope *podScope, isInit bool, taken set[hostPort],
) {
	names := set[string]{}
	for i, port := range ports {
		p := list.item(i)
		if port.Name != "" {
			v.uniqueText(p.child("name"), port.Name, portName, names)
		}
		valid := v.require(p.child("containerPort"), port.ContainerPort != 0) &&
			v.portNumber(p.child("containerPort"), port.ContainerPort)
		v.protocol(p.child("protocol"), port.Protocol)
		if scope.HostNetwork && scope.bare && valid {
			port.HostPort = cmp.Or(port.HostPort, port.ContainerPort)
		}
		switch {
		case port.HostPort == 0 || !v.portNumber(p.child("hostPort"), port.HostPort):
		case scope.HostNetwork && !isInit && valid && port.HostPort != port.ContainerPort:
			v.invalid(p.child("hostPort"), port.HostPort, "must equal containerPort when hostNetwork is true").
				restsOn("containerPort", "hostNetwork")
		case !taken.add(hostPort{cmp.Or(port.Protocol, corev1.ProtocolTCP), port.HostIP, port.HostPort}):
			v.invalid(p.child("hostPort"), port.HostPort, "must be unique in the pod for its protocol and hostIP").
				restsOn("protocol", "hostIP")
		}
	}
}

func (v *validator) protocol(p *place, protocol corev1.Protocol) {
	oneOfIfSet(v, p, protocol, "TCP", "UDP", "SCTP")
}

func (v *validator) portNumber(p *place, port int32) bool {
	return between(v, p, port, 1, math.MaxUint16)
}

func (v *validator) portNumberOrName(p *place, port intstr.IntOrString) bool {
	if port.Type == intstr.String {
		return v.text(p, port.StrVal, portName)
	}
	return v.require(p, port.IntVal != 0) && v.portNumber(p, port.IntVal)
}

func (v *validator) probesAndHooks(p *place, container *corev1.Container, scope *podScope) {
	v.probe(p.child("livenessProbe"), container.LivenessProbe, false)
	v.probe(p.child("startupProbe"), container.StartupProbe, false)
	v.probe(p.child("readinessProbe"), container.ReadinessProbe, true)
	if hooks := container.Lifecycle; hooks != nil {
		v.hook(p.child("lifecycle").child("postStart"), hooks.PostStart, scope)
		v.hook(p.child("lifecycle").child("preStop"), hooks.PreStop, scope)
	}
}

func (v *validator) probe(p *place, probe *corev1.Probe, isReadiness bool) {
	if probe == nil {
		return
	}
	v.exactlyOne(p, &probe.ProbeHandler, "exec", "httpGet", "tcpSocket", "grpc")
	v.actions(p, probe.Exec, probe.HTTPGet, probe.TCPSocket)
	if probe.GRPC != nil {
		v.portNumberOrName(p.child("grpc").child("port"), intstr.FromInt32(probe.GRPC.Port))
	}
	// Zero stands for the default.
	atLeast(v, p.child("initialDelaySeconds"), probe.InitialDelaySeconds, 0)
	atLeast(v, p.child("timeoutSeconds"), probe.TimeoutSeconds, 0)
	atLeast(v, p.child("periodSeconds"), probe.PeriodSeconds, 0)
	atLeast(v, p.child("failureThreshold"), probe.FailureThreshold, 0)
	if atLeast(v, p.child("successThreshold"), probe.SuccessThreshold, 0) && !isReadiness && probe.SuccessThreshold > 1 {
		v.invalid(p.child("successThreshold"), probe.SuccessThreshold, "must be 1 for a liveness or startup probe")
	}
	if isReadiness {
		v.forbid(p.child("terminationGracePeriodSeconds"), probe.TerminationGracePeriodSeconds != nil, "on a readiness probe")
	} else {
		atLeastIfSet(v, p.child("terminationGracePeriodSeconds"), probe.TerminationGracePeriodSeconds, 1)
	}
}

func (v *validator) hook(p *place, hook *corev1.LifecycleHandler, scope *podScope) {
	if hook == nil {
		return
	}
	v.exactlyOne(p, hook, "exec", "httpGet", "sleep")
	v.actions(p, hook.Exec, hook.HTTPGet, hook.TCPSocket)
	if hook.Sleep == nil {
		return
	}
	const zeroSince = 33
	shortest := int64(1)
	grace := valueOr(scope.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds)
	if v.minor >= zeroSince {
		shortest = 0
	}
	if grace < 0 && scope.bare {
		grace = 1
	}
	if seconds := hook.Sleep.Seconds; atLeast(v, p.child("sleep").child("seconds"), seconds, shortest) && seconds > grace {
		v.invalid(p.child("sleep").child("seconds"), seconds,
			fmt.Sprintf("must be at most terminationGracePeriodSeconds, which is %d", grace)).
			restsOn("terminationGracePeriodSeconds")
	}
}

func (v *validator) actions(
	handler *place, exec *corev1.ExecAction, get *corev1.HTTPGetAction, socket *corev1.TCPSocketAction,
) {
	if exec != nil {
		v.require(handler.child("exec").child("command"), len(exec.Command) > 0)
	}
	if socket != nil {
		v.portNumberOrName(handler.child("tcpSocket").child("port"), socket.Port)
	}
	if get != nil {
		p := handler.child("httpGet")
		v.portNumberOrName(p.child("port"), get.Port)
		oneOfIfSet(v, p.child("scheme"), get.Scheme, "HTTP", "HTTPS")
		for i, header := range get.HTTPHeaders {
			v.privateText(p.child("httpHeaders").item(i).child("name"), header.Name, headerName)
		}
	}
}
