package v1alpha1

import (
	"cmp"
	"time"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/v1alpha1"
	"github.com/trellis/trellis/apis/nodeagent"
)

// SetDefaults implements the interface component.Configuration. All known releases have the same defaults.
func (c *NodeAgentConfiguration) SetDefaults(int) {
	SetObjectDefaults_NodeAgentConfiguration(c)
}

// SetDefaults_NodeAgentConfiguration fills in what all components have. Only this one has a default content type.
func SetDefaults_NodeAgentConfiguration(obj *NodeAgentConfiguration) {
	shared.DefaultClientConnection(&obj.ClientConnection, component.DefaultRates())
	obj.ClientConnection.ContentType = cmp.Or(obj.ClientConnection.ContentType, runtime.ContentTypeProtobuf)
	shared.DefaultLogging(&obj.LogLevel, &obj.LogFormat)
	shared.DefaultServer((*shared.ServerConfiguration)(&obj.Server), nodeagent.DefaultPorts())
}

// SetDefaults_ControllerConfiguration fills in the section of each controller.
func SetDefaults_ControllerConfiguration(obj *ControllerConfiguration) {
	shared.EnsureDuration(&obj.OperatingSystemConfig.SyncPeriod, 10*time.Minute)
	shared.EnsureDuration(&obj.Token.SyncPeriod, time.Hour)
	shared.EnsureDuration(&obj.SystemdUnitCheck.SyncPeriod, time.Minute)
	shared.EnsureDuration(&obj.SystemdUnitCheck.StuckThreshold, 5*time.Minute)
}
