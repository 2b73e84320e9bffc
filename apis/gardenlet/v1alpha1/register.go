package v1alpha1

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/gardenlet"
	"github.com/trellis/trellis/apis/gardenlet/validation"
)

// SchemeGroupVersion is the apiVersion of this package's types.
var SchemeGroupVersion = schema.GroupVersion{Group: "gardenlet.config.gardener.cloud", Version: "v1alpha1"}

// The generated conversions register themselves here.
var localSchemeBuilder = runtime.SchemeBuilder{RegisterDefaults}

// AddToScheme registers the versioned and the internal type, with the conversions and the newest release's defaults.
func AddToScheme(scheme *runtime.Scheme) error {
	return component.Register(scheme, localSchemeBuilder, &GardenletConfiguration{}, &gardenlet.GardenletConfiguration{})
}

// Describe implements [component.Configuration].
func (*GardenletConfiguration) Describe() component.Description {
	return component.Description{
		GroupVersionKind: SchemeGroupVersion.WithKind("GardenletConfiguration"),
		AddToScheme:      AddToScheme,
		Product:          component.Gardener(component.OldestFullRelease),
		Gates:            gardenlet.Gates(),
		Removed: []component.RemovedField{
			{Path: "seedConfig.spec.backup.secretRef", Release: 123, Replacement: "credentialsRef"},
			{Path: "seedConfig.spec.dns.provider.secretRef", Release: 139, Replacement: "credentialsRef"},
			{Path: "gardenClientConnection.gardenClusterCACert", Release: 143},
		},
	}
}

// Check implements [component.Configuration].
func (c *GardenletConfiguration) Check(report *component.Report) error {
	var internal gardenlet.GardenletConfiguration
	if err := Convert_v1alpha1_GardenletConfiguration_To_gardenlet_GardenletConfiguration(c, &internal, nil); err != nil {
		return err
	}
	validation.Configuration(report, &internal)
	return nil
}
