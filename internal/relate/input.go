package relate

import (
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/trellis/trellis/internal/core/tree"
)

// input is the input of a rule, apart from the settings and the object itself. docs/policies.md describes each field.
type input struct {
	Pod            *podFacts        `json:"pod,omitempty"`
	Scale          *scaleFacts      `json:"scale,omitempty"`
	Budget         *budgetFacts     `json:"budget,omitempty"`
	Service        *serviceFacts    `json:"service,omitempty"`
	Autoscaler     *autoscalerFacts `json:"autoscaler,omitempty"`
	Denial         string           `json:"denial,omitempty"`
	MissingSecrets []string         `json:"missing_secrets,omitempty"`
	Repeated       bool             `json:"repeated,omitempty"`
}

type podFacts struct {
	Path               steps            `json:"path"`
	Partial            bool             `json:"partial,omitempty"`
	LongRunning        bool             `json:"long_running,omitempty"`
	Enforce            string           `json:"enforce,omitempty"`
	Account            string           `json:"account"`
	AccountAutomount   *bool            `json:"account_automount,omitempty"`
	NetworkPolicies    []policyFacts    `json:"network_policies,omitempty"`
	Traffic            []trafficFacts   `json:"traffic,omitempty"`
	DefaultRequests    []string         `json:"default_requests,omitempty"`
	SingleWriterClaims []string         `json:"single_writer_claims,omitempty"`
	Collectable        []referenceFacts `json:"collectable,omitempty"`
}

type policyFacts struct {
	Name       string   `json:"name"`
	Labels     []string `json:"labels,omitempty"`
	OpenEgress bool     `json:"open_egress,omitempty"`
}

type trafficFacts struct {
	Service string             `json:"service"`
	Port    intstr.IntOrString `json:"port"`
}

type referenceFacts struct {
	Kind       string `json:"kind"`
	Name       string `json:"name"`
	Annotation string `json:"annotation"`
	Path       steps  `json:"path"`
}

type scaleFacts struct {
	Replicas         *int32                            `json:"replicas,omitempty"`
	Floor            *int32                            `json:"floor,omitempty"`
	Ceiling          *int32                            `json:"ceiling,omitempty"`
	Autoscaler       string                            `json:"autoscaler,omitempty"`
	Webhook          bool                              `json:"webhook,omitempty"`
	GardenerReplicas *int32                            `json:"gardener_replicas,omitempty"`
	Zones            []string                          `json:"zones,omitempty"`
	ZoneRequirement  *corev1.NodeSelectorRequirement   `json:"zone_requirement,omitempty"`
	SelectorMatches  bool                              `json:"selector_matches,omitempty"`
	Spreads          []spreadFacts                     `json:"spreads,omitempty"`
	WantedSpreads    []corev1.TopologySpreadConstraint `json:"wanted_spreads,omitempty"`
	Rollout          *rolloutFacts                     `json:"rollout,omitempty"`
	Budgets          []linkFacts                       `json:"budgets,omitempty"`
	MayHaveBudget    bool                              `json:"may_have_budget,omitempty"`
	NearBudget       string                            `json:"near_budget,omitempty"`
	NewBudget        *budgetManifest                   `json:"new_budget,omitempty"`
}

type spreadFacts struct {
	Key       string `json:"key"`
	Hard      bool   `json:"hard,omitempty"`
	MaxSkew   int32  `json:"max_skew"`
	Exclusive bool   `json:"exclusive,omitempty"`
}

type rolloutFacts struct {
	Path        steps `json:"path"`
	Unavailable int   `json:"unavailable"`
}

type linkFacts struct {
	Name    string `json:"name"`
	Certain bool   `json:"certain,omitempty"`
}

type selectionFacts struct {
	Dangling bool   `json:"dangling,omitempty"`
	NearMiss string `json:"near_miss,omitempty"`
}

type budgetFacts struct {
	selectionFacts
	Pods      *int `json:"pods,omitempty"`
	Evictions *int `json:"evictions,omitempty"`
	// Unscaled is a selected workload whose pods have no scale.
	Unscaled *unscaledFacts `json:"unscaled,omitempty"`
}

type unscaledFacts struct {
	Name string `json:"name"`
	// Blocks says that the budget allows no eviction because of it.
	Blocks bool `json:"blocks,omitempty"`
	// Passing says that no drain hangs for good: its pods are soon deleted, or all are a DaemonSet's, which it skips.
	Passing bool `json:"passing,omitempty"`
}

type serviceFacts struct {
	selectionFacts
	PortNames *map[corev1.Protocol][]string `json:"port_names,omitempty"`
}

type autoscalerFacts struct {
	selectionFacts
	Floor   *int32       `json:"floor,omitempty"`
	Ceiling *int32       `json:"ceiling,omitempty"`
	Target  *targetFacts `json:"target,omitempty"`
}

type targetFacts struct {
	SingleWriter     bool   `json:"single_writer,omitempty"`
	Name             string `json:"name"`
	Floor            *int32 `json:"floor,omitempty"`
	Webhook          bool   `json:"webhook,omitempty"`
	GardenerReplicas *int32 `json:"gardener_replicas,omitempty"`
}

// steps is a path as Rego spells it: an array of keys and indices.
type steps tree.Path

func (s steps) MarshalJSON() ([]byte, error) {
	parts := make([]any, len(s))
	for i, step := range s {
		if parts[i] = step.Index; step.Index < 0 {
			parts[i] = step.Key
		}
	}
	return json.Marshal(parts)
}
