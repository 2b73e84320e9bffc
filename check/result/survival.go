package result

// Survival says what each workload survives. Its fields are those of `trellis survive --format json`.
type Survival struct {
	Topology Topology `json:"topology"`
	// Workloads are sorted by their verdicts, the worst first.
	Workloads []Workload `json:"workloads"`
	// Unjudged are the workloads without verdicts.
	Unjudged []Unjudged `json:"unjudged,omitempty"`
}

// Topology is the cluster that is assumed. Its nodes are alike, and have room for any pod.
type Topology struct {
	Zones        []string `json:"zones"`
	NodesPerZone int      `json:"nodesPerZone"`
	// ZonesFrom is "settings" for a flag or the settings file, "namespace" or "default".
	ZonesFrom string `json:"zonesFrom"`
}

// Located is an object and where it comes from.
type Located struct {
	Object Object `json:"object"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	// Cluster is empty unless Flux or Argo CD deploys it. Via is as in a [Finding].
	Cluster string   `json:"cluster,omitempty"`
	Via     []string `json:"via,omitempty"`
	// Excerpt is the text of Line with secrets hidden, or empty.
	Excerpt string `json:"-"`
	// Fields are the lines that name a workload and set its replicas, strategy and constraints. They come with excerpts.
	Fields []SourceLine `json:"-"`
}

// SourceLine is a line of one of the user's files, with secrets hidden.
type SourceLine struct {
	File string
	Line int
	Text string
}

// Workload is a Deployment, a StatefulSet or a Rollout at its least number of replicas.
type Workload struct {
	Located
	Replicas int `json:"replicas"`
	// Pending counts the replicas that cannot be scheduled or cannot start, and PendingWhy says why.
	Pending    int    `json:"pending,omitempty"`
	PendingWhy string `json:"pendingWhy,omitempty"`
	// Topology is set if it differs from that of the whole run.
	Topology  *Topology `json:"topology,omitempty"`
	Scenarios Scenarios `json:"scenarios"`
}

// Scenarios are the four things that can happen to a workload.
type Scenarios struct {
	// Node and Zone are the loss of the one that has most of its pods.
	Node Outcome `json:"node"`
	Zone Outcome `json:"zone"`
	// Drain is that of all nodes in turn, each of which comes back before the next.
	Drain   Outcome `json:"drain"`
	Rollout Outcome `json:"rollout"`
}

// ScenarioNames lists them in the order of [Scenarios.All].
func ScenarioNames() []string {
	return []string{"node", "zone", "drain", "rollout"}
}

// All returns the outcomes in the order of [ScenarioNames].
func (s Scenarios) All() []Outcome {
	return []Outcome{s.Node, s.Zone, s.Drain, s.Rollout}
}

// Outcome is that of one scenario.
type Outcome struct {
	Verdict Verdict `json:"verdict"`
	// Left is the fewest pods that still serve, over every placement that the hard constraints allow.
	Left int    `json:"left"`
	Why  string `json:"why"`
	// Help is the smallest change that makes it survive, if it does not.
	Help string `json:"help,omitempty"`
	// Placement is the worst one: for each zone of the topology, the pods on each of its nodes. What is lost or drained
	// first is the zone or the node with most pods. A rollout has none.
	Placement [][]int `json:"placement,omitempty"`
}

// Verdict sums an outcome up.
type Verdict string

// The verdicts.
const (
	// Survives says that at least one pod always serves.
	Survives Verdict = "survives"
	// AtRisk says that this depends on where the pods are, or on how fast nodes are drained.
	AtRisk Verdict = "at-risk"
	// Down says that none serves, wherever they are.
	Down Verdict = "down"
	// Stuck says that in the worst placement the drain or the rollout cannot finish.
	Stuck Verdict = "stuck"
)

// Rank grows with the harm.
func (v Verdict) Rank() int {
	switch v {
	case Stuck:
		return 3
	case Down:
		return 2
	case AtRisk:
		return 1
	default:
		return 0
	}
}

// Unjudged is a workload without verdicts.
type Unjudged struct {
	Located
	Why string `json:"why"`
	// IsAsleep says that it is meant to run no pods. Otherwise something about it cannot be known.
	IsAsleep bool `json:"asleep,omitempty"`
}
