package relate

import (
	"github.com/trellis/trellis/defaulting/ha"
)

// Settings are what the user has said about where an object goes.
type Settings struct {
	KubernetesMinor int
	GardenerMinor   int
	Profile         string
	// Namespace is for objects that name none. Empty means that it may be any.
	Namespace string
	// Webhook says that the HA webhook runs, whatever the Namespace says.
	Webhook bool
	// HA stands in for the annotations that the Namespace lacks.
	HA ha.Namespace
}
