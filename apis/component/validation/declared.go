package validation

import (
	"errors"
	"reflect"

	baseconfig "k8s.io/component-base/config"
	basev1alpha1 "k8s.io/component-base/config/v1alpha1"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/component/v1alpha1"
)

// checkDeclared checks what a type says of its fields: by their tags, and by using one of the shared sections.
func checkDeclared(r *component.Report, config component.Configuration) (err error) {
	component.Walk(config, func(f component.Field) bool {
		if f.Since > r.Release || f.Until > 0 && f.Until < r.Release {
			return false
		}
		value := reflect.Indirect(f.Value)
		if value.IsValid() && value.CanInterface() {
			err = errors.Join(err, checkSection(r, f, value), checkTags(r, f.Path(), f.Tag, value))
		}
		return true
	})
	return err
}

func checkSection(r *component.Report, f component.Field, value reflect.Value) (err error) {
	switch section := value.Interface().(type) {
	case basev1alpha1.LeaderElectionConfiguration:
		// Only the program knows what it makes of an unset switch.
		if section.LeaderElect != nil {
			var internal baseconfig.LeaderElectionConfiguration
			err = basev1alpha1.Convert_v1alpha1_LeaderElectionConfiguration_To_config_LeaderElectionConfiguration(
				&section, &internal, nil)
			LeaderElection(r, f.Path(), &internal)
		}
	case basev1alpha1.ClientConnectionConfiguration:
		var internal baseconfig.ClientConnectionConfiguration
		err = basev1alpha1.Convert_v1alpha1_ClientConnectionConfiguration_To_config_ClientConnectionConfiguration(
			&section, &internal, nil)
		ClientConnection(r, f.Path(), internal, component.Rates{})
	case basev1alpha1.DebuggingConfiguration:
		var internal baseconfig.DebuggingConfiguration
		err = basev1alpha1.Convert_v1alpha1_DebuggingConfiguration_To_config_DebuggingConfiguration(&section, &internal, nil)
		Debugging(r, f.Path(), &internal)
	case v1alpha1.ServerConfiguration:
		var internal component.ServerConfiguration
		err = v1alpha1.Convert_v1alpha1_ServerConfiguration_To_component_ServerConfiguration(&section, &internal, nil)
		Server(r, f.Path(), internal, component.Ports{})
	}
	return err
}
