package v1alpha1

import (
	"k8s.io/apimachinery/pkg/conversion"

	"github.com/trellis/trellis/apis/component"
)

// The generator calls only hand-written conversions of another package, so these two wrap the generated ones.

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
