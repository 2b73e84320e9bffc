package v1alpha1

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/scheduler"
	"github.com/trellis/trellis/apis/scheduler/validation"
)

// SchemeGroupVersion is the apiVersion of this package's types.
var SchemeGroupVersion = schema.GroupVersion{Group: "scheduler.config.gardener.cloud", Version: "v1alpha1"}

// The generated conversions register themselves here.
var localSchemeBuilder = runtime.SchemeBuilder{RegisterDefaults}

// AddToScheme registers the versioned and the internal type, with the conversions and the newest release's defaults.
func AddToScheme(scheme *runtime.Scheme) error {
	return component.Register(scheme, localSchemeBuilder, &SchedulerConfiguration{}, &scheduler.SchedulerConfiguration{})
}

// Describe implements [component.Configuration].
func (*SchedulerConfiguration) Describe() component.Description {
	return component.Description{
		GroupVersionKind: SchemeGroupVersion.WithKind("SchedulerConfiguration"),
		AddToScheme:      AddToScheme,
		Product:          component.Gardener(component.OldestRelease),
		Gates:            scheduler.Gates(),
	}
}

// Check implements [component.Configuration].
func (c *SchedulerConfiguration) Check(report *component.Report) error {
	var internal scheduler.SchedulerConfiguration
	if err := Convert_v1alpha1_SchedulerConfiguration_To_scheduler_SchedulerConfiguration(c, &internal, nil); err != nil {
		return err
	}
	validation.Configuration(report, &internal)
	return nil
}
