// Package ownkind is a kind of configuration as a controller's author might write it, for tests.
package ownkind

import (
	"cmp"
	"encoding/json"
	"net/netip"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	baseconfig "k8s.io/component-base/config/v1alpha1"

	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/v1alpha1"
)

// Header starts a file of the kind.
const Header = "apiVersion: shop.example/v1\nkind: TillConfiguration\n"

// Till has a field of each shape.
type Till struct {
	metav1.TypeMeta `json:",inline"`

	Election baseconfig.LeaderElectionConfiguration `json:"election"`
	Server   *shared.ServerConfiguration            `json:"server,omitempty"`
	// Workers is how many serve at once.
	//
	// Pitfall: Each needs a drawer.
	// +optional
	Workers int `json:"workers" minimum:"1" maximum:"8" mistakenAs:"threads"`
	// Queue is how many may wait.
	Queue   int                `json:"queue"`
	Mode    string             `json:"mode,omitempty" enum:"fast,safe"`
	Coins   []uint16           `json:"coins,omitempty" enum:"1,2,5"`
	Rates   map[string]float64 `json:"rates,omitempty" maximum:"0.5"`
	Timeout *metav1.Duration   `json:"timeout,omitempty" minimum:"1s"`
	Cache   *resource.Quantity `json:"cache,omitempty" maximum:"1Gi"`
	Serial  int64              `json:"serial,string,omitempty"`
	Key     []byte             `json:"key,omitempty"`
	Address *netip.Addr        `json:"address,omitempty"`
	Extra   any                `json:"extra,omitempty"`
	Aisles  []Aisle            `json:"aisles,omitempty"`
	Runtime string             `json:"-"`
}

// Aisle contains itself.
type Aisle struct {
	Width  *int    `json:"width,omitempty" minimum:"1"`
	Aisles []Aisle `json:"aisles,omitempty"`
}

// DeepCopyObject implements [runtime.Object].
func (t *Till) DeepCopyObject() runtime.Object {
	var copied Till
	text, err := json.Marshal(t)
	if err = cmp.Or(err, json.Unmarshal(text, &copied)); err != nil {
		panic(err)
	}
	return &copied
}

// Describe implements [component.Configuration].
func (*Till) Describe() component.Description {
	return component.Description{GroupVersionKind: schema.FromAPIVersionAndKind("shop.example/v1", "TillConfiguration")}
}

// SetDefaults implements [component.Configuration].
func (t *Till) SetDefaults(int) {
	shared.DefaultLeaderElection(&t.Election, "shop", "till")
	shared.DefaultServer(shared.EnsureSection(&t.Server), component.Ports{HealthProbes: 8081, Metrics: 8080})
	t.Workers = cmp.Or(t.Workers, 2)
	t.Queue = cmp.Or(t.Queue, 10*t.Workers)
}

// Check implements [component.Configuration].
func (*Till) Check(*component.Report) error {
	return nil
}
