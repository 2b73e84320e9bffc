package validation

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/component/controlplane"
	"github.com/trellis/trellis/apis/gardenlet"
)

func logging(r *component.Report, path *field.Path, c *gardenlet.Logging, gates map[string]bool) {
	needsMainSwitch := func(section string, enabled bool) {
		if enabled && !*c.Enabled {
			r.AddConflict(component.Suspicious, path.Child(section, "enabled"), path.Child("enabled"), true,
				"is true, but logging.enabled is not, so the logging stacks of the seed and of each Shoot are deleted")
		}
	}
	needsMainSwitch("vali", *c.Vali.Enabled)
	needsMainSwitch("shootEventLogging", *c.ShootEventLogging.Enabled)
	if victoria := c.VictoriaLogs; victoria != nil && *victoria.Enabled && !victoria.EnabledByDefault {
		needsMainSwitch("victoriaLogs", true)
		if gate := controlplane.VictoriaLogsBackend(); *c.Enabled && !gate.IsOn(r.Release, gates) {
			r.AddConflict(component.Suspicious, path.Child("victoriaLogs", "enabled"),
				field.NewPath("featureGates").Key(gate.Name), true, "does nothing unless the gate %s is true", gate.Name)
		}
	}
	if c.ShootNodeLogging == nil {
		return
	}
	for i, purpose := range c.ShootNodeLogging.ShootPurposes {
		if !slices.Contains(shootPurposes(), purpose) {
			r.Add(component.Suspicious, path.Child("shootNodeLogging", "shootPurposes").Index(i), purpose,
				"is not a purpose, so it matches no Shoot; there are only %s", strings.Join(shootPurposes(), ", "))
		}
	}
}

func monitoring(r *component.Report, path *field.Path, c *gardenlet.Monitoring) {
	if remote := c.Shoot.RemoteWrite; remote != nil && remote.URL == "" {
		r.Add(component.Suspicious, path.Child("shoot", "remoteWrite", "url"), "",
			"is empty, and is passed on like that to the Prometheus of each Shoot")
	}
}
