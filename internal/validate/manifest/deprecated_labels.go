package manifest

import (
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// retiredLabel is a label of nodes that another has replaced.
type retiredLabel struct {
	deprecated int
	successor  string
}

var retiredNodeLabels = map[string]retiredLabel{
	"beta.kubernetes.io/arch":                  {14, "kubernetes.io/arch"},
	"beta.kubernetes.io/instance-type":         {17, "node.kubernetes.io/instance-type"},
	"beta.kubernetes.io/os":                    {14, "kubernetes.io/os"},
	"failure-domain.beta.kubernetes.io/region": {17, "topology.kubernetes.io/region"},
	"failure-domain.beta.kubernetes.io/zone":   {17, "topology.kubernetes.io/zone"},
	"node-role.kubernetes.io/master":           {20, "node-role.kubernetes.io/control-plane"},
}

const (
	required       = ".requiredDuringSchedulingIgnoredDuringExecution"
	preferred      = ".preferredDuringSchedulingIgnoredDuringExecution[*]"
	expressionKeys = ".matchExpressions[*].key"
)

// podLabelPlaces and labelPlaces name labels of nodes, as a value or as the keys of a map.
var (
	podLabelPlaces = placesOf(
		"spec.nodeSelector",
		"spec.topologySpreadConstraints[*].topologyKey",
		"spec.affinity.nodeAffinity"+required+".nodeSelectorTerms[*]"+expressionKeys,
		"spec.affinity.nodeAffinity"+preferred+".preference"+expressionKeys,
		"spec.affinity.podAffinity"+required+"[*].topologyKey",
		"spec.affinity.podAffinity"+preferred+".podAffinityTerm.topologyKey",
		"spec.affinity.podAntiAffinity"+required+"[*].topologyKey",
		"spec.affinity.podAntiAffinity"+preferred+".podAffinityTerm.topologyKey",
	)
	labelPlaces = map[string]places{
		"CSIStorageCapacity": placesOf("nodeTopology.matchLabels", "nodeTopology"+expressionKeys),
		"PersistentVolume":   placesOf("spec.nodeAffinity.required.nodeSelectorTerms[*]" + expressionKeys),
		"RuntimeClass":       placesOf("scheduling.nodeSelector"),
		"StorageClass":       placesOf("allowedTopologies[*].matchLabelExpressions[*].key"),
	}
)

// retiredLabels lets a label pass that is named beside its successor, to suit old nodes as well as new ones.
func retiredLabels(node *tree.Node, path tree.Path, at places, minor int) (findings []finding.Finding) {
	type use struct {
		label string
		path  tree.Path
	}
	var uses []use
	named := map[string]bool{}
	for _, found := range at.find(node, path) {
		uses = append(uses, use{found.Str(), found.path})
		for _, entry := range found.Entries() {
			uses = append(uses, use{entry.Key, found.path.Child(entry.Key)})
		}
	}
	for _, use := range uses {
		named[use.label] = true
	}
	for _, use := range uses {
		if label, isRetired := retiredNodeLabels[use.label]; isRetired && !named[label.successor] {
			end := retirement{deprecated: label.deprecated, advice: "use " + label.successor}
			findings = append(findings, end.report(use.path, "the node label "+use.label, "", minor)...)
		}
	}
	return findings
}
