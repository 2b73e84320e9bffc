package v1alpha1

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/trellis/trellis/apis/admissioncontroller"
	"github.com/trellis/trellis/apis/admissioncontroller/validation"
	"github.com/trellis/trellis/apis/component"
)

// SchemeGroupVersion is the apiVersion of this package's types.
var SchemeGroupVersion = schema.GroupVersion{Group: "admissioncontroller.config.gardener.cloud", Version: "v1alpha1"}

// The generated conversions register themselves here.
var localSchemeBuilder = runtime.SchemeBuilder{RegisterDefaults}

// AddToScheme registers the versioned and the internal type, with the conversions and the newest release's defaults.
func AddToScheme(scheme *runtime.Scheme) error {
	return component.Register(scheme, localSchemeBuilder, &AdmissionControllerConfiguration{},
		&admissioncontroller.AdmissionControllerConfiguration{})
}

// Describe implements [component.Configuration].
func (*AdmissionControllerConfiguration) Describe() component.Description {
	return component.Description{
		GroupVersionKind: SchemeGroupVersion.WithKind("AdmissionControllerConfiguration"),
		AddToScheme:      AddToScheme,
		Product:          component.Gardener(component.OldestFullRelease),
	}
}

// Check implements [component.Configuration].
func (c *AdmissionControllerConfiguration) Check(report *component.Report) error {
	var internal admissioncontroller.AdmissionControllerConfiguration
	err := Convert_v1alpha1_AdmissionControllerConfiguration_To_admissioncontroller_AdmissionControllerConfiguration(
		c, &internal, nil)
	if err != nil {
		return err
	}
	validation.Configuration(report, &internal)
	return nil
}
