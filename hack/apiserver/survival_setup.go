package main

import (
	"encoding/json"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	// subject names the workload that is judged. Each workload's name is also its pods' value for appLabel.
	subject  = "web"
	appLabel = "app"
	// poolLabel is the label and the taint that give each setup its own nodes.
	poolLabel = "pool"
	// The volumes of these storage classes are tied to a node and to a zone.
	localClass, zonalClass = "local-path", "zonal"
)

// topology is the shape of a cluster.
type topology struct {
	Zones        int `json:"zones"`
	NodesPerZone int `json:"nodesPerZone"`
}

func (t topology) nodes() int {
	return t.Zones * t.NodesPerZone
}

func (t topology) zoneNames() []string {
	return []string{"a", "b", "c", "d"}[:t.Zones]
}

// labelsOf counts the nodes zone by zone.
func (t topology) labelsOf(node int) map[string]string {
	zone := t.zoneNames()[node/t.NodesPerZone]
	return map[string]string{
		corev1.LabelTopologyZone: zone, corev1.LabelHostname: fmt.Sprint(zone, node%t.NodesPerZone),
	}
}

// setup is one workload, which is a Deployment or a StatefulSet, with what else is in its namespace.
type setup struct {
	topology
	Deployment  *appsv1.Deployment              `json:"deployment,omitempty"`
	StatefulSet *appsv1.StatefulSet             `json:"statefulSet,omitempty"`
	Claim       *corev1.PersistentVolumeClaim   `json:"claim,omitempty"`
	Neighbour   *appsv1.Deployment              `json:"neighbour,omitempty"`
	Job         *batchv1.Job                    `json:"job,omitempty"`
	DaemonSet   *appsv1.DaemonSet               `json:"daemonSet,omitempty"`
	Budgets     []*policyv1.PodDisruptionBudget `json:"budgets,omitempty"`
}

func (c *setup) template() *corev1.PodTemplateSpec {
	if c.Deployment != nil {
		return &c.Deployment.Spec.Template
	}
	return &c.StatefulSet.Spec.Template
}

func (c *setup) replicas() int {
	if c.Deployment != nil {
		return int(*c.Deployment.Spec.Replicas)
	}
	return int(*c.StatefulSet.Spec.Replicas)
}

// replaced is the number of pods that an update replaces by itself.
func (c *setup) replaced() int {
	if c.Deployment != nil {
		return c.replicas()
	}
	switch strategy := c.StatefulSet.Spec.UpdateStrategy; {
	case strategy.Type == appsv1.OnDeleteStatefulSetStrategyType:
		return 0
	case strategy.RollingUpdate != nil:
		return max(c.replicas()-int(*strategy.RollingUpdate.Partition), 0)
	default:
		return c.replicas()
	}
}

func (c *setup) isPartitioned() bool {
	return c.replaced() > 0 && c.replaced() < c.replicas()
}

// neighbours counts the second Deployment's replicas, or only those that can run.
func (c *setup) neighbours(mustRun bool) int {
	if c.Neighbour == nil || mustRun && c.Neighbour.Spec.Template.Spec.NodeSelector[corev1.LabelTopologyZone] != "" {
		return 0
	}
	return int(*c.Neighbour.Spec.Replicas)
}

func (c *setup) selectsNeighbour(selector *metav1.LabelSelector) bool {
	return c.Neighbour != nil && selects(selector, c.Neighbour.Spec.Template.Labels)
}

// tieToNeighbour returns the topology key by which the subject must be near its neighbour, or "".
func (c *setup) tieToNeighbour() string {
	for _, term := range c.template().Spec.Affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution {
		if c.selectsNeighbour(term.LabelSelector) {
			return term.TopologyKey
		}
	}
	return ""
}

// workloads returns the objects other than budgets, and the templates of their pods.
func (c *setup) workloads() (objects []metav1.Object, templates []*corev1.PodTemplateSpec) {
	add := func(object metav1.Object, template *corev1.PodTemplateSpec) {
		objects, templates = append(objects, object), append(templates, template)
	}
	if c.Claim != nil {
		objects = append(objects, c.Claim)
	}
	if c.Neighbour != nil {
		add(c.Neighbour, &c.Neighbour.Spec.Template)
	}
	if c.Job != nil {
		add(c.Job, &c.Job.Spec.Template)
	}
	if c.DaemonSet != nil {
		add(c.DaemonSet, &c.DaemonSet.Spec.Template)
	}
	if c.Deployment != nil {
		add(c.Deployment, c.template())
	} else {
		add(c.StatefulSet, c.template())
	}
	return objects, templates
}

// keepTo sends all pods to one pool of nodes.
func (c *setup) keepTo(pool string) {
	_, templates := c.workloads()
	for _, template := range templates {
		if template.Spec.NodeSelector == nil {
			template.Spec.NodeSelector = map[string]string{}
		}
		template.Spec.NodeSelector[poolLabel] = pool
		template.Spec.Tolerations = []corev1.Toleration{{Key: poolLabel, Value: pool}}
	}
}

func (c *setup) manifests() (text []byte, err error) {
	objects, _ := c.workloads()
	for _, budget := range c.Budgets {
		objects = append(objects, budget)
	}
	for _, object := range objects {
		manifest, err := json.Marshal(object)
		if err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, "---\n%s\n", manifest)
	}
	return text, nil
}
