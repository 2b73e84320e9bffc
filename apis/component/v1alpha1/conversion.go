package v1alpha1

import (
	"k8s.io/apimachinery/pkg/conversion"

	"github.com/trellis/trellis/apis/component"
)

// The generator calls only hand-written conversions of another package, so these wrap the generated ones.

// Convert_v1alpha1_ServerConfiguration_To_component_ServerConfiguration converts to the internal type.
func Convert_v1alpha1_ServerConfiguration_To_component_ServerConfiguration(
	in *ServerConfiguration, out *component.ServerConfiguration, s conversion.Scope,
) error {
	return autoConvert_v1alpha1_ServerConfiguration_To_component_ServerConfiguration(in, out, s)
}

// Convert_component_ServerConfiguration_To_v1alpha1_ServerConfiguration converts from the internal type.
func Convert_component_ServerConfiguration_To_v1alpha1_ServerConfiguration(
	in *component.ServerConfiguration, out *ServerConfiguration, s conversion.Scope,
) error {
	return autoConvert_component_ServerConfiguration_To_v1alpha1_ServerConfiguration(in, out, s)
}

// Convert_v1alpha1_Server_To_component_Server converts to the internal type.
func Convert_v1alpha1_Server_To_component_Server(
	in *Server, out *component.Server, s conversion.Scope,
) error {
	return autoConvert_v1alpha1_Server_To_component_Server(in, out, s)
}

// Convert_component_Server_To_v1alpha1_Server converts from the internal type.
func Convert_component_Server_To_v1alpha1_Server(
	in *component.Server, out *Server, s conversion.Scope,
) error {
	return autoConvert_component_Server_To_v1alpha1_Server(in, out, s)
}

// Convert_v1alpha1_HTTPSServer_To_component_HTTPSServer converts to the internal type.
func Convert_v1alpha1_HTTPSServer_To_component_HTTPSServer(
	in *HTTPSServer, out *component.HTTPSServer, s conversion.Scope,
) error {
	return autoConvert_v1alpha1_HTTPSServer_To_component_HTTPSServer(in, out, s)
}

// Convert_component_HTTPSServer_To_v1alpha1_HTTPSServer converts from the internal type.
func Convert_component_HTTPSServer_To_v1alpha1_HTTPSServer(
	in *component.HTTPSServer, out *HTTPSServer, s conversion.Scope,
) error {
	return autoConvert_component_HTTPSServer_To_v1alpha1_HTTPSServer(in, out, s)
}

// Convert_v1alpha1_Controller_To_component_Controller converts to the internal type.
func Convert_v1alpha1_Controller_To_component_Controller(
	in *Controller, out *component.Controller, s conversion.Scope,
) error {
	return autoConvert_v1alpha1_Controller_To_component_Controller(in, out, s)
}

// Convert_component_Controller_To_v1alpha1_Controller converts from the internal type.
func Convert_component_Controller_To_v1alpha1_Controller(
	in *component.Controller, out *Controller, s conversion.Scope,
) error {
	return autoConvert_component_Controller_To_v1alpha1_Controller(in, out, s)
}

// Convert_v1alpha1_NodeToleration_To_component_NodeToleration converts to the internal type.
func Convert_v1alpha1_NodeToleration_To_component_NodeToleration(
	in *NodeToleration, out *component.NodeToleration, s conversion.Scope,
) error {
	return autoConvert_v1alpha1_NodeToleration_To_component_NodeToleration(in, out, s)
}

// Convert_component_NodeToleration_To_v1alpha1_NodeToleration converts from the internal type.
func Convert_component_NodeToleration_To_v1alpha1_NodeToleration(
	in *component.NodeToleration, out *NodeToleration, s conversion.Scope,
) error {
	return autoConvert_component_NodeToleration_To_v1alpha1_NodeToleration(in, out, s)
}
