package relate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// mostMentioned bounds what a summary keeps of a long script.
const mostMentioned = 64

func (p *podSummary) addPorts(container *corev1.Container) {
	for _, port := range container.Ports {
		p.ports = append(p.ports, declaredPort{port.Name, port.ContainerPort, cmp.Or(port.Protocol, corev1.ProtocolTCP)})
		p.holdsHostPort = p.holdsHostPort || port.HostPort != 0
	}
	for _, probe := range [...]*corev1.Probe{container.LivenessProbe, container.ReadinessProbe, container.StartupProbe} {
		if probe != nil {
			p.mention(cmp.Or(orZero(probe.HTTPGet).Port.IntVal, orZero(probe.TCPSocket).Port.IntVal, orZero(probe.GRPC).Port))
		}
	}
	for _, texts := range [...][]string{container.Command, container.Args} {
		for _, text := range texts {
			p.mentionAllIn(text)
		}
	}
	for i := range container.Env {
		p.mentionAllIn(container.Env[i].Value)
	}
}

func (p *podSummary) mentionAllIn(text string) {
	for digits := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < '0' || r > '9' }) {
		if len(digits) >= 2 && len(digits) <= 5 {
			number, _ := strconv.Atoi(digits) // It has only digits, and few.
			p.mention(int32(number))
		}
	}
}

func (p *podSummary) mention(number int32) {
	if number > 0 && number == int32(uint16(number)) && len(p.mentioned) < mostMentioned && !p.mayListenOn(number) {
		p.mentioned = append(p.mentioned, uint16(number))
	}
}

// mayListenOn reports whether the pod declares the port, or has its number anywhere.
func (p *podSummary) mayListenOn(number int32) bool {
	return slices.Contains(p.mentioned, uint16(number)) || len(p.mentioned) == mostMentioned ||
		slices.ContainsFunc(p.ports, func(port declaredPort) bool { return port.number == number })
}
