package v1alpha1

import (
	"cmp"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/trellis/trellis/apis/admissioncontroller"
	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/v1alpha1"
)

// SetDefaults implements the interface component.Configuration. All known releases have the same defaults.
func (c *AdmissionControllerConfiguration) SetDefaults(int) {
	SetObjectDefaults_AdmissionControllerConfiguration(c)
}

// SetDefaults_AdmissionControllerConfiguration fills in what all components have.
func SetDefaults_AdmissionControllerConfiguration(obj *AdmissionControllerConfiguration) {
	shared.DefaultClientConnection(&obj.GardenClientConnection, component.DefaultRates())
	shared.DefaultLogging(&obj.LogLevel, &obj.LogFormat)
}

// SetDefaults_ServerConfiguration sets the ports, and creates the missing sections.
func SetDefaults_ServerConfiguration(obj *ServerConfiguration) {
	ports := admissioncontroller.DefaultPorts()
	obj.Webhooks.Port = cmp.Or(obj.Webhooks.Port, ports.Webhooks)
	shared.DefaultServer(&shared.ServerConfiguration{
		HealthProbes: shared.EnsureSection(&obj.HealthProbes),
		Metrics:      shared.EnsureSection(&obj.Metrics),
	}, ports)
	shared.EnsureSection(&obj.ResourceAdmissionConfiguration)
}

// SetDefaults_ResourceAdmissionConfiguration gives users and groups their API group.
func SetDefaults_ResourceAdmissionConfiguration(obj *ResourceAdmissionConfiguration) {
	for i, subject := range obj.UnrestrictedSubjects {
		if subject.Kind == rbacv1.UserKind || subject.Kind == rbacv1.GroupKind {
			obj.UnrestrictedSubjects[i].APIGroup = cmp.Or(subject.APIGroup, rbacv1.GroupName)
		}
	}
}
