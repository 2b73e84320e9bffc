package admissioncontroller

import (
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	baseconfig "k8s.io/component-base/config"

	"github.com/trellis/trellis/apis/component"
)

// AdmissionControllerConfiguration is the configuration file of gardener-admission-controller.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type AdmissionControllerConfiguration struct { //nolint:revive // The name is Gardener's.
	metav1.TypeMeta

	GardenClientConnection baseconfig.ClientConnectionConfiguration
	LogLevel               string
	LogFormat              string
	Server                 ServerConfiguration
	Debugging              *baseconfig.DebuggingConfiguration
}

// ServerConfiguration holds the listeners and the settings of the webhooks.
type ServerConfiguration struct {
	Webhooks                       component.HTTPSServer
	HealthProbes                   *component.Server
	Metrics                        *component.Server
	ResourceAdmissionConfiguration *ResourceAdmissionConfiguration
	EnableDebugHandlers            *bool
}

// ResourceAdmissionConfiguration limits the size and the number of objects in the garden.
type ResourceAdmissionConfiguration struct {
	Limits               []ResourceLimit
	UnrestrictedSubjects []rbacv1.Subject
	OperationMode        *ResourceAdmissionWebhookMode
}

// ResourceLimit is a limit for the resources that match all three of its lists.
type ResourceLimit struct {
	APIGroups   []string
	APIVersions []string
	Resources   []string
	Size        *resource.Quantity
	Count       *int64
}

// ResourceAdmissionWebhookMode is what happens to a request over a limit.
type ResourceAdmissionWebhookMode string

// The modes.
const (
	// AdmissionModeBlock refuses the request.
	AdmissionModeBlock ResourceAdmissionWebhookMode = "block"
	// AdmissionModeLog logs the request and lets it pass.
	AdmissionModeLog ResourceAdmissionWebhookMode = "log"
)
