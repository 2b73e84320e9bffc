// Package apis lists the Gardener component configurations that trellis knows.
//
// Each API group has a folder with its internal types, a v1alpha1 package and a validation package. To add a group,
// implement [component.Configuration] on its versioned type and list that type in [Configurations].
package apis

import (
	"k8s.io/apimachinery/pkg/runtime"

	admissioncontroller "github.com/trellis/trellis/apis/admissioncontroller/v1alpha1"
	"github.com/trellis/trellis/apis/component"
	controllermanager "github.com/trellis/trellis/apis/controllermanager/v1alpha1"
	gardenlet "github.com/trellis/trellis/apis/gardenlet/v1alpha1"
	nodeagent "github.com/trellis/trellis/apis/nodeagent/v1alpha1"
	operator "github.com/trellis/trellis/apis/operator/v1alpha1"
	resourcemanager "github.com/trellis/trellis/apis/resourcemanager/v1alpha1"
	scheduler "github.com/trellis/trellis/apis/scheduler/v1alpha1"
)

// Configurations returns a new, empty configuration of every kind.
func Configurations() []component.Configuration {
	return []component.Configuration{
		&controllermanager.ControllerManagerConfiguration{},
		&scheduler.SchedulerConfiguration{},
		&resourcemanager.ResourceManagerConfiguration{},
		&admissioncontroller.AdmissionControllerConfiguration{},
		&nodeagent.NodeAgentConfiguration{},
		&gardenlet.GardenletConfiguration{},
		&operator.OperatorConfiguration{},
	}
}

// AddToScheme registers the internal and versioned types of every group, with their conversions and defaulters.
func AddToScheme(scheme *runtime.Scheme) error {
	for _, config := range Configurations() {
		if err := config.Describe().AddToScheme(scheme); err != nil {
			return err
		}
	}
	return nil
}
