package v1alpha1

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/operator"
	"github.com/trellis/trellis/apis/operator/validation"
)

// SchemeGroupVersion is the apiVersion of this package's types.
var SchemeGroupVersion = schema.GroupVersion{Group: "operator.config.gardener.cloud", Version: "v1alpha1"}

// The generated conversions register themselves here.
var localSchemeBuilder = runtime.SchemeBuilder{RegisterDefaults}

// AddToScheme registers the versioned and the internal type, with the conversions and the newest release's defaults.
func AddToScheme(scheme *runtime.Scheme) error {
	return component.Register(scheme, localSchemeBuilder, &OperatorConfiguration{}, &operator.OperatorConfiguration{})
}

// Describe implements [component.Configuration].
func (*OperatorConfiguration) Describe() component.Description {
	return component.Description{
		GroupVersionKind: SchemeGroupVersion.WithKind("OperatorConfiguration"),
		AddToScheme:      AddToScheme,
		Product:          component.Gardener(component.OldestFullRelease),
		Gates:            operator.Gates(),
		Removed: []component.RemovedField{
			{Path: "controllers.extensionRequired", Release: 111, Replacement: "extensionRequiredRuntime"},
		},
	}
}

// Check implements [component.Configuration].
func (c *OperatorConfiguration) Check(report *component.Report) error {
	var internal operator.OperatorConfiguration
	if err := Convert_v1alpha1_OperatorConfiguration_To_operator_OperatorConfiguration(c, &internal, nil); err != nil {
		return err
	}
	validation.Configuration(report, &internal)
	return nil
}
