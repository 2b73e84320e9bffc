package v1alpha1

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/nodeagent"
	"github.com/trellis/trellis/apis/nodeagent/validation"
)

// SchemeGroupVersion is the apiVersion of this package's types.
var SchemeGroupVersion = schema.GroupVersion{Group: "nodeagent.config.gardener.cloud", Version: "v1alpha1"}

// The generated conversions register themselves here.
var localSchemeBuilder = runtime.SchemeBuilder{RegisterDefaults}

// AddToScheme registers the versioned and the internal type, with the conversions and the newest release's defaults.
func AddToScheme(scheme *runtime.Scheme) error {
	return component.Register(scheme, localSchemeBuilder, &NodeAgentConfiguration{},
		&nodeagent.NodeAgentConfiguration{})
}

// Describe implements [component.Configuration].
func (*NodeAgentConfiguration) Describe() component.Description {
	return component.Description{
		GroupVersionKind: SchemeGroupVersion.WithKind("NodeAgentConfiguration"),
		AddToScheme:      AddToScheme,
		Product:          component.Gardener(component.OldestFullRelease),
		Gates:            nodeagent.Gates(),
		Removed:          []component.RemovedField{{Path: "apiServer.caBundle", Release: 147, Replacement: "caFile"}},
	}
}

// Check implements [component.Configuration].
func (c *NodeAgentConfiguration) Check(report *component.Report) error {
	var internal nodeagent.NodeAgentConfiguration
	err := Convert_v1alpha1_NodeAgentConfiguration_To_nodeagent_NodeAgentConfiguration(
		c, &internal, nil)
	if err != nil {
		return err
	}
	validation.Configuration(report, &internal)
	return nil
}
