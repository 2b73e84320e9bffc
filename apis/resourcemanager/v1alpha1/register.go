package v1alpha1

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/resourcemanager"
	"github.com/trellis/trellis/apis/resourcemanager/validation"
)

// SchemeGroupVersion is the apiVersion of this package's types.
var SchemeGroupVersion = schema.GroupVersion{Group: "resourcemanager.config.gardener.cloud", Version: "v1alpha1"}

// The generated conversions register themselves here.
var localSchemeBuilder = runtime.SchemeBuilder{RegisterDefaults}

// AddToScheme registers the versioned and the internal type, with the conversions and the newest release's defaults.
func AddToScheme(scheme *runtime.Scheme) error {
	return component.Register(scheme, localSchemeBuilder, &ResourceManagerConfiguration{},
		&resourcemanager.ResourceManagerConfiguration{})
}

// Describe implements [component.Configuration].
func (*ResourceManagerConfiguration) Describe() component.Description {
	return component.Description{
		GroupVersionKind: SchemeGroupVersion.WithKind("ResourceManagerConfiguration"),
		AddToScheme:      AddToScheme,
		Product:          component.Gardener(component.OldestFullRelease),
		Removed: []component.RemovedField{
			{Path: "controllers.node", Release: 94, Replacement: "nodeCriticalComponents"},
			{Path: "controllers.tokenInvalidator", Release: 115},
			{Path: "webhooks.tokenInvalidator", Release: 115},
			{Path: "webhooks.endpointSliceHints", Release: 142},
		},
	}
}

// Check implements [component.Configuration].
func (c *ResourceManagerConfiguration) Check(report *component.Report) error {
	var internal resourcemanager.ResourceManagerConfiguration
	err := Convert_v1alpha1_ResourceManagerConfiguration_To_resourcemanager_ResourceManagerConfiguration(
		c, &internal, nil)
	if err != nil {
		return err
	}
	validation.Configuration(report, &internal)
	return nil
}
