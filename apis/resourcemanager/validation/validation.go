// Package validation checks the configuration of gardener-resource-manager.
package validation

import (
	"reflect"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/validation"
	"github.com/trellis/trellis/apis/resourcemanager"
)

// optionalNamespaceRelease is the first release that tells a missing machineNamespace from an empty one.
const optionalNamespaceRelease = 122

// Configuration reports the problems of a defaulted configuration, in Gardener's order.
func Configuration(r *component.Report, config *resourcemanager.ResourceManagerConfiguration) {
	// Unlike the other components, this one has always validated these sections as the newest release does.
	newest := component.Report{Product: r.Product, Release: component.NewestRelease}
	clientConnection(&newest, field.NewPath("sourceClientConnection"), &config.SourceClientConnection)
	clientConnection(&newest, field.NewPath("targetClientConnection"), config.TargetClientConnection)
	shared.LeaderElection(&newest, field.NewPath("leaderElection"), &config.LeaderElection)
	r.Problems = append(r.Problems, newest.Problems...)

	server(r, field.NewPath("server"), &config.Server)
	shared.Logging(r, config.LogLevel, config.LogFormat)
	controllers(r, field.NewPath("controllers"), &config.Controllers)
	webhooks(r, field.NewPath("webhooks"), &config.Webhooks)
	tokenInvalidator(r, config)
	shared.Debugging(r, field.NewPath("debugging"), config.Debugging)
}

func clientConnection(r *component.Report, path *field.Path, connection *resourcemanager.ClientConnection) {
	shared.AtLeast(r, path.Child("cacheResyncPeriod"), connection.CacheResyncPeriod.Duration, 10*time.Second)
	shared.ClientConnection(r, path, connection.ClientConnectionConfiguration, component.HighRates())
	for i, name := range connection.Namespaces {
		if name != "" && len(validation.IsDNS1123Label(name)) > 0 {
			r.Add(component.Suspicious, path.Child("namespaces").Index(i), name,
				"is taken literally and cannot be a namespace's name, so it matches none; an empty list watches all")
		}
	}
}

func server(r *component.Report, path *field.Path, config *resourcemanager.ServerConfiguration) {
	unlessRefused := func(key string, listener *component.Server) *component.Server {
		if listener.Port < 0 {
			r.Refuse(path.Child(key, "port"), listener.Port, "must not be negative")
			return nil
		}
		return listener
	}
	ports := resourcemanager.DefaultPorts()
	shared.Listeners(r, path,
		shared.Webhooks(&config.Webhooks.Server, ports),
		shared.Probes(unlessRefused("healthProbes", config.HealthProbes), ports),
		shared.Metrics(unlessRefused("metrics", config.Metrics), ports))
	shared.CertificateFolder(r, path, config.Webhooks)
}

func tokenInvalidator(r *component.Report, config *resourcemanager.ResourceManagerConfiguration) {
	path, webhookPath := field.NewPath("controllers", "tokenInvalidator"), field.NewPath("webhooks", "tokenInvalidator")
	controller := ptr.Deref(config.Controllers.TokenInvalidator, resourcemanager.OptionalControllerConfig{})
	webhook := ptr.Deref(config.Webhooks.TokenInvalidator, resourcemanager.Switch{})
	if isOn(controller.Switch) != isOn(webhook) {
		r.AddConflict(component.Invalid, path, webhookPath, field.OmitValueType{},
			"must be enabled exactly when %s is, or %s refuses to start", webhookPath, r.Product)
	} else if runs(r, path, controller.Switch, controller.ConcurrentSyncs) {
		shared.Workers(r, path, controller.ConcurrentSyncs)
	}
}

func isOn(s resourcemanager.Switch) bool {
	return ptr.Deref(s.Enabled, false)
}

// runs says whether a section is on. It reports one that has some of its settings, while the switch was forgotten.
func runs(r *component.Report, section *field.Path, s resourcemanager.Switch, settings ...any) bool {
	if isOn(s) || !s.Defaulted {
		return isOn(s)
	}
	for _, setting := range settings {
		if !reflect.ValueOf(setting).IsZero() {
			r.Add(component.Suspicious, section, field.OmitValueType{},
				"has settings but lacks enabled: true, so it does not run; write enabled: false if that is meant")
			break
		}
	}
	return false
}
