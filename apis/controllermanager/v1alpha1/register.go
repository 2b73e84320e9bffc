package v1alpha1

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/controllermanager"
	"github.com/trellis/trellis/apis/controllermanager/validation"
)

// SchemeGroupVersion is the apiVersion of this package's types.
var SchemeGroupVersion = schema.GroupVersion{Group: "controllermanager.config.gardener.cloud", Version: "v1alpha1"}

// The generated conversions register themselves here.
var localSchemeBuilder = runtime.SchemeBuilder{RegisterDefaults}

// AddToScheme registers the versioned and the internal type, with the conversions and the newest release's defaults.
func AddToScheme(scheme *runtime.Scheme) error {
	return component.Register(scheme, localSchemeBuilder, &ControllerManagerConfiguration{},
		&controllermanager.ControllerManagerConfiguration{})
}

// Describe implements [component.Configuration].
func (*ControllerManagerConfiguration) Describe() component.Description {
	return component.Description{
		GroupVersionKind: SchemeGroupVersion.WithKind("ControllerManagerConfiguration"),
		AddToScheme:      AddToScheme,
		Product:          component.Gardener(component.OldestRelease),
		Gates:            controllermanager.Gates(),
		Removed: []component.RemovedField{
			{Path: "leaderElection.lockObjectName", Release: 36, Replacement: "resourceName"},
			{Path: "leaderElection.lockObjectNamespace", Release: 36, Replacement: "resourceNamespace"},
			{Path: "controllers.shootReference.protectAuditPolicyConfigMaps", Release: 42},
			{Path: "kubernetesLogLevel", Release: 52, Replacement: "logLevel"},
			{Path: "server.http", Release: 52, Replacement: "server.healthProbes and server.metrics"},
			{Path: "server.https", Release: 52},
			{Path: "controllers.plant", Release: 54},
			{Path: "controllers.secretBindingProvider", Release: 55},
		},
	}
}

// Check implements [component.Configuration].
func (c *ControllerManagerConfiguration) Check(report *component.Report) error {
	var internal controllermanager.ControllerManagerConfiguration
	err := Convert_v1alpha1_ControllerManagerConfiguration_To_controllermanager_ControllerManagerConfiguration(
		c, &internal, nil)
	if err != nil {
		return err
	}
	validation.Configuration(report, &internal)
	return nil
}
