package config

import (
	"cmp"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	baseconfig "k8s.io/component-base/config/v1alpha1"

	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/v1alpha1"
)

// ReaperConfiguration is the configuration file of the reaper, which deletes pods that have finished.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type ReaperConfiguration struct {
	metav1.TypeMeta `json:",inline"`

	// ClientConnection configures the client for the API server.
	ClientConnection baseconfig.ClientConnectionConfiguration `json:"clientConnection"`
	// LeaderElection makes sure that only one replica works at a time.
	LeaderElection baseconfig.LeaderElectionConfiguration `json:"leaderElection"`
	// Server holds the listeners.
	Server shared.ServerConfiguration `json:"server"`
	// Namespace is the one whose pods are deleted.
	Namespace string `json:"namespace"`
	// Phases lists those in which a pod counts as finished.
	Phases []string `json:"phases" enum:"Succeeded,Failed"`
	// MaxAge is how old a finished pod may get.
	MaxAge *metav1.Duration `json:"maxAge,omitempty" minimum:"1m"`
	// Interval is the pause between two rounds.
	//
	// Default: a tenth of maxAge
	Interval *metav1.Duration `json:"interval,omitempty" minimum:"1s"`
	// Batch is the most pods that one round deletes.
	Batch int `json:"batch" minimum:"1" maximum:"500"`
}

// Describe implements [component.Configuration].
func (*ReaperConfiguration) Describe() component.Description {
	return component.Description{
		GroupVersionKind: schema.GroupVersionKind{
			Group: "reaper.example.com", Version: "v1alpha1", Kind: "ReaperConfiguration",
		},
		Product: component.Product{Name: "the reaper"},
	}
}

// SetDefaults implements [component.Configuration]. The reaper has no releases.
func (c *ReaperConfiguration) SetDefaults(int) {
	c.Namespace = cmp.Or(c.Namespace, "default")
	shared.DefaultClientConnection(&c.ClientConnection, component.DefaultRates())
	shared.DefaultLeaderElection(&c.LeaderElection, c.Namespace, "reaper")
	shared.DefaultServer(&c.Server, component.Ports{HealthProbes: 8081, Metrics: 8080})
	if c.Phases == nil {
		c.Phases = []string{"Succeeded"}
	}
	shared.EnsureDuration(&c.MaxAge, time.Hour)
	shared.EnsureDuration(&c.Interval, max(c.MaxAge.Duration/10, time.Second))
	c.Batch = cmp.Or(c.Batch, 100)
}

// Check implements [component.Configuration]. The tags and the shared sections are checked without it.
func (c *ReaperConfiguration) Check(report *component.Report) error {
	if c.Interval.Duration > c.MaxAge.Duration {
		report.AddConflict(component.Suspicious, field.NewPath("interval"), field.NewPath("maxAge"), c.Interval.Duration,
			"is above maxAge, so pods get much older than that")
	}
	return nil
}
