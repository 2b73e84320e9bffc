package relate

import (
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/trellis/trellis/internal/relate/references"

	"github.com/trellis/trellis/internal/core/tree"
)

type serviceFacts struct {
	danglingFacts
	PortNames   *map[corev1.Protocol][]string `json:"port_names,omitempty"`
	MissedPorts []missedPortFacts             `json:"missed_ports,omitempty"`
}

// missedPortFacts are about a target port that the pods know nothing of, and that is nearly one of theirs.
type missedPortFacts struct {
	Index    int   `json:"index"`
	Target   int32 `json:"target"`
	Declared int32 `json:"declared"`
}

// serviceFactsOf lists the port names only when all the containers behind the Service are known.
func serviceFactsOf(n *node, _ *tree.Node) *serviceFacts {
	facts := &serviceFacts{danglingFacts: n.danglingSelector()}
	selected := orZero(n.selected)
	names := map[corev1.Protocol][]string{}
	certain := false
	var pods []*podSummary
	for _, found := range selected.workloads {
		if !found.near {
			continue
		}
		if found.pod.guessed || found.pod.getsSidecar || found.namespaceEnvironment().injectsSidecar {
			return facts
		}
		certain = certain || found.certain
		pods = append(pods, found.pod)
		for _, port := range found.pod.ports {
			if port.name != "" {
				names[port.protocol] = append(names[port.protocol], port.name)
			}
		}
	}
	if certain && !selected.maybeMore {
		facts.PortNames = &names
	}
	if len(pods) > 0 && !selected.maybeMore {
		facts.MissedPorts = n.service.missedPorts(pods)
	}
	return facts
}

// missedPorts passes over a declared port that the Service already leads to, since neighbours such as 8080 and 8081
// are common.
func (s *serviceSummary) missedPorts(pods []*podSummary) (missed []missedPortFacts) {
	isServed := func(port declaredPort) bool {
		return slices.Contains(s.targetPorts, intstr.FromInt32(port.number)) ||
			port.name != "" && slices.Contains(s.targetPorts, intstr.FromString(port.name))
	}
	for i, target := range s.targetPorts[:min(len(s.targetPorts), mostWorkloadsCompared)] {
		mayListen := func(pod *podSummary) bool { return pod.mayListenOn(target.IntVal) }
		if target.Type != intstr.Int || slices.ContainsFunc(pods, mayListen) {
			continue
		}
		for _, port := range pods[0].ports {
			if port.number > 0 && references.IsPortSlip(target.String(), strconv.Itoa(int(port.number))) && !isServed(port) {
				missed = append(missed, missedPortFacts{Index: i, Target: target.IntVal, Declared: port.number})
				break
			}
		}
	}
	return missed
}
