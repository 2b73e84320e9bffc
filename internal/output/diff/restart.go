package diff

import (
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
)

type workloadName struct {
	namespace, name string
}

func groupKind(root *tree.Node) string {
	return kinds.GroupOf(root.Get("apiVersion").Str()) + "/" + root.Get("kind").Str()
}

const (
	deployment = "apps/Deployment"
	rollout    = "argoproj.io/Rollout"
)

// isWorkload reports whether a controller replaces the object's pods when its template changes.
func isWorkload(root *tree.Node) bool {
	switch groupKind(root) {
	case deployment, rollout, "apps/StatefulSet", "apps/DaemonSet":
		return true
	}
	return false
}

func templateLenders(objects []*tree.Node) map[workloadName]bool {
	lenders := map[workloadName]bool{}
	for _, root := range objects {
		if ref := root.Get("spec", "workloadRef"); groupKind(root) == rollout && ref.Get("kind").Str() == "Deployment" {
			lenders[workloadName{root.Get("metadata", "namespace").Str(), ref.Get("name").Str()}] = true
		}
	}
	return lenders
}

// restarts reports whether an update replaces running pods, or else why a new pod template does not.
func (c Comparer) restarts(before, after *tree.Node) (_ bool, whyNot string) {
	was, is := before.Get("spec"), after.Get("spec")
	differs := func(key string) bool { return is.Get(key).IsSet() && !tree.Equal(was.Get(key), is.Get(key)) }
	isAskedFor := groupKind(after) == rollout && differs("restartAt")
	if !isWorkload(after) || !differs("template") && !isAskedFor {
		return false, ""
	}
	name := workloadName{after.Get("metadata", "namespace").Str(), after.Get("metadata", "name").Str()}
	replicas, hasReplicas := is.Get("replicas").Int()
	earlierReplicas, hadReplicas := was.Get("replicas").Int()
	partition, _ := is.Get("updateStrategy", "rollingUpdate", "partition").Int()
	switch {
	case groupKind(after) == deployment && c.lendsTemplate[name]:
	case hasReplicas && replicas == 0:
		return false, "it has no replicas"
	case hadReplicas && earlierReplicas == 0:
		return false, "it had no replicas"
	case isAskedFor:
	case is.Get("paused").True():
		return false, "it is paused"
	case is.Get("updateStrategy", "type").Str() == "OnDelete":
		return false, "its update strategy is OnDelete"
	case hasReplicas && partition >= replicas:
		return false, "its partition holds back all pods"
	}
	return true, ""
}
