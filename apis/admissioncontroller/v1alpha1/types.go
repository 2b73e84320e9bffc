package v1alpha1

import (
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	baseconfig "k8s.io/component-base/config/v1alpha1"

	componentv1alpha1 "github.com/trellis/trellis/apis/component/v1alpha1"
)

// AdmissionControllerConfiguration is the configuration file of gardener-admission-controller.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type AdmissionControllerConfiguration struct {
	metav1.TypeMeta `json:",inline"`

	// GardenClientConnection configures the client for the garden API server.
	GardenClientConnection baseconfig.ClientConnectionConfiguration `json:"gardenClientConnection" mistakenAs:"clientConnection"` //nolint:lll // A tag cannot be split.
	// LogLevel is the least severe level that is logged.
	LogLevel string `json:"logLevel" enum:"debug,info,error"`
	// LogFormat is the format of log lines.
	LogFormat string `json:"logFormat" enum:"json,text"`
	// Server holds the listeners and the settings of the webhooks.
	Server ServerConfiguration `json:"server"`
	// Debugging holds the profiling switches.
	Debugging *baseconfig.DebuggingConfiguration `json:"debugging,omitempty"`
}

// ServerConfiguration holds the listeners and the settings of the webhooks.
type ServerConfiguration struct {
	// Webhooks is the listener that the API server calls.
	//
	// Pitfall: A negative port becomes 9443, where the Service does not point.
	Webhooks componentv1alpha1.HTTPSServer `json:"webhooks"`
	// HealthProbes is the listener for /healthz and /readyz.
	//
	// Pitfall: The kubelet's probes cannot reach a loopback bindAddress.
	HealthProbes *componentv1alpha1.Server `json:"healthProbes,omitempty"`
	// Metrics is the listener for /metrics, and for profiling if that is enabled.
	Metrics *componentv1alpha1.Server `json:"metrics,omitempty"`
	// ResourceAdmissionConfiguration limits the size and the number of objects in the garden.
	ResourceAdmissionConfiguration *ResourceAdmissionConfiguration `json:"resourceAdmissionConfiguration,omitempty"`
	// EnableDebugHandlers serves pages under /debug on the port of the webhooks. Unset acts as false.
	//
	// Pitfall: They show the authorizer's graph of Seeds, Shoots and Secrets to whoever can reach that port.
	EnableDebugHandlers *bool `json:"enableDebugHandlers,omitempty"`
}

// ResourceAdmissionConfiguration limits the size and the number of objects in the garden.
type ResourceAdmissionConfiguration struct {
	// Limits lists the limits, each with the resources that it is for.
	//
	// Pitfall: Only the first entry that matches counts. Put narrow entries before wide ones, and the size and the
	// count of one resource into one entry.
	Limits []ResourceLimit `json:"limits"`
	// UnrestrictedSubjects lists the users, groups and service accounts to whom no limit applies.
	//
	// Pitfall: A service account is compared only with subjects of kind ServiceAccount, so the group
	// system:serviceaccounts and a user system:serviceaccount:NAMESPACE:NAME exempt nobody.
	//
	// Pitfall: A User or Group named * exempts everyone who is not a service account.
	//
	// Pitfall: A ServiceAccount's name may be *, but its namespace is taken literally.
	UnrestrictedSubjects []rbacv1.Subject `json:"unrestrictedSubjects,omitempty"`
	// OperationMode says whether a request over a limit is refused or only logged. Unset acts as block.
	//
	// Pitfall: Gardener's error message calls this field mode, but a key of that name is ignored.
	OperationMode *ResourceAdmissionWebhookMode `json:"operationMode,omitempty" enum:"block,log" mistakenAs:"mode"`
}

// ResourceLimit is a limit for the resources that match all three of its lists.
type ResourceLimit struct {
	// APIGroups lists API groups, or * for all.
	//
	// Pitfall: The group of Secrets and ConfigMaps is "". The name core matches nothing.
	APIGroups []string `json:"apiGroups,omitempty"`
	// APIVersions lists versions without their group, or * for all.
	//
	// Pitfall: Gardener's error message calls this field versions, but a key of that name is ignored.
	APIVersions []string `json:"apiVersions,omitempty" mistakenAs:"versions"`
	// Resources lists resources by their plural in lower case, or * for all.
	//
	// Pitfall: Names are compared exactly, so Shoot and shoot match nothing.
	Resources []string `json:"resources"`
	// Size is the most bytes that an object may have as JSON, without its status and managed fields.
	//
	// Pitfall: With 0, 100 or 100m (a tenth of a byte), every create and update is refused. Before Gardener 1.132 a
	// missing size is 0.
	Size *resource.Quantity `json:"size,omitempty"`
	// Count is the most objects of the resource that may exist.
	//
	// Pitfall: It is never enforced for a namespaced resource, such as shoots or secrets.
	//
	// Pitfall: 0 does not mean "no limit": no object can be created.
	Count *int64 `json:"count,omitempty" since:"1.132" minimum:"0"`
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
