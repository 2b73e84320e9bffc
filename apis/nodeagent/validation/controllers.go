package validation

import (
	"path"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/validation"
	"github.com/trellis/trellis/apis/nodeagent"
)

// ownKubeconfig is where the agent keeps its credentials.
const ownKubeconfig = "/var/lib/gardener-node-agent/credentials/kubeconfig"

func controllers(r *component.Report, at *field.Path, c *nodeagent.ControllerConfiguration, keepsOwnKubeconfig bool) {
	system := at.Child("operatingSystemConfig")
	if c.OperatingSystemConfig.SecretName == "" {
		r.Refuse(system.Child("secretName"), "", "must be set")
	}
	syncPeriod(r, system, c.OperatingSystemConfig.SyncPeriod)
	kubernetesVersion(r, system.Child("kubernetesVersion"), c.OperatingSystemConfig.KubernetesVersion)

	tokens(r, at.Child("token", "syncConfigs"), c.Token.SyncConfigs, keepsOwnKubeconfig)
	syncPeriod(r, at.Child("token"), c.Token.SyncPeriod)

	// The section is empty when it is newer than the release.
	if units := c.SystemdUnitCheck; units != (nodeagent.SystemdUnitCheckControllerConfig{}) {
		syncPeriod(r, at.Child("systemdUnitCheck"), units.SyncPeriod)
		shared.AtLeast(r, at.Child("systemdUnitCheck", "stuckThreshold"), units.StuckThreshold.Duration, 30*time.Second)
	}
}

func syncPeriod(r *component.Report, section *field.Path, period *metav1.Duration) {
	shared.AtLeast(r, section.Child("syncPeriod"), period.Duration, 15*time.Second)
}

func tokens(r *component.Report, at *field.Path, list []nodeagent.TokenSecretSyncConfig, keepsOwnKubeconfig bool) {
	firstWithFile := map[string]*field.Path{}
	lastWithSecret := map[string]*field.Path{}
	for i, token := range list {
		entry := at.Index(i)
		if token.SecretName == "" {
			r.Refuse(entry.Child("secretName"), "", "must be set")
		}
		if earlier, found := firstWithFile[token.Path]; found && token.Path != "" {
			r.AddConflict(component.Invalid, entry.Child("path"), earlier.Child("path"), token.Path,
				"must differ from that of %s, or %s refuses to start", earlier, r.Product)
			continue
		}
		firstWithFile[token.Path] = entry
		tokenFile(r, entry.Child("path"), token.Path, keepsOwnKubeconfig)

		if earlier, found := lastWithSecret[token.SecretName]; found && token.SecretName != "" {
			r.AddConflict(component.Harmful, entry.Child("secretName"), earlier.Child("secretName"), token.SecretName,
				"is the same as in %s, whose file is therefore never written", earlier)
		}
		lastWithSecret[token.SecretName] = entry
	}
}

func tokenFile(r *component.Report, at *field.Path, file string, keepsOwnKubeconfig bool) {
	switch {
	case file == "":
		r.Refuse(at, file, "must be set")
	case !path.IsAbs(file):
		r.Add(component.Suspicious, at, file, "is relative, so the token is written below the agent's working folder")
	case keepsOwnKubeconfig && path.Clean(file) == ownKubeconfig:
		r.Add(component.Harmful, at, file,
			"is the agent's own kubeconfig, which the token overwrites, so the agent cannot start again")
	}
}
