package resourcemanager

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	baseconfig "k8s.io/component-base/config"

	"github.com/trellis/trellis/apis/component"
)

// ResourceManagerConfiguration is the configuration file of gardener-resource-manager.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type ResourceManagerConfiguration struct { //nolint:revive // The name is Gardener's.
	metav1.TypeMeta

	SourceClientConnection ClientConnection
	TargetClientConnection *ClientConnection
	LeaderElection         baseconfig.LeaderElectionConfiguration
	Server                 ServerConfiguration
	Debugging              *baseconfig.DebuggingConfiguration
	LogLevel               string
	LogFormat              string
	Controllers            ResourceManagerControllerConfiguration
	Webhooks               ResourceManagerWebhookConfiguration
}

// ClientConnection configures an API client and its cache.
type ClientConnection struct {
	baseconfig.ClientConnectionConfiguration
	Namespaces        []string
	CacheResyncPeriod *metav1.Duration
}

// ServerConfiguration holds the listeners.
type ServerConfiguration struct {
	Webhooks     component.HTTPSServer
	HealthProbes *component.Server
	Metrics      *component.Server
}

// Switch turns a controller or a webhook on.
type Switch struct {
	Enabled   *bool
	Defaulted bool
}
