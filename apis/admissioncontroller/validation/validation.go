// Package validation checks the configuration of gardener-admission-controller.
package validation

import (
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/trellis/trellis/apis/admissioncontroller"
	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/validation"
)

// Configuration reports the problems of a defaulted configuration, in Gardener's order.
func Configuration(r *component.Report, config *admissioncontroller.AdmissionControllerConfiguration) {
	connection := config.GardenClientConnection
	// The encoding of request bodies cannot stop a component that reads and holds no lock.
	connection.ContentType = ""
	shared.ClientConnection(r, field.NewPath("gardenClientConnection"), connection, component.DefaultRates())
	shared.Logging(r, config.LogLevel, config.LogFormat)
	server(r, field.NewPath("server"), &config.Server)
	shared.Debugging(r, field.NewPath("debugging"), config.Debugging)
}

func server(r *component.Report, path *field.Path, config *admissioncontroller.ServerConfiguration) {
	ResourceAdmission(r, path.Child("resourceAdmissionConfiguration"), config.ResourceAdmissionConfiguration)
	ports := admissioncontroller.DefaultPorts()
	shared.Listeners(r, path, shared.Webhooks(&config.Webhooks.Server, ports),
		shared.Probes(config.HealthProbes, ports), shared.Metrics(config.Metrics, ports))
	shared.CertificateFolder(r, path, config.Webhooks)
	if ptr.Deref(config.EnableDebugHandlers, false) {
		r.Add(component.Noteworthy, path.Child("enableDebugHandlers"), true,
			"is true, so whoever can reach the port of the webhooks sees the graph of Seeds, Shoots and Secrets")
	}
}

// ResourceAdmission checks the limits on objects, which a Garden has too. The section may be missing.
func ResourceAdmission(
	r *component.Report, path *field.Path, config *admissioncontroller.ResourceAdmissionConfiguration,
) {
	if config == nil {
		return
	}
	mode := ptr.Deref(config.OperationMode, admissioncontroller.AdmissionModeBlock)
	// Gardener reports this at mode, which no file has.
	shared.OneOf(r, path.Child("operationMode"), mode,
		string(admissioncontroller.AdmissionModeBlock), string(admissioncontroller.AdmissionModeLog))
	for i := range config.UnrestrictedSubjects {
		subject(r, path.Child("unrestrictedSubjects").Index(i), config.UnrestrictedSubjects[i])
	}
	limits(r, path.Child("limits"), config.Limits, mode)
}
