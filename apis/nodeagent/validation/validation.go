// Package validation checks the configuration of gardener-node-agent.
package validation

import (
	"encoding/base64"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
	baseconfig "k8s.io/component-base/config"

	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/validation"
	"github.com/trellis/trellis/apis/nodeagent"
)

const (
	// caFileRelease is the first release that reads caFile in place of caBundle.
	caFileRelease = 147
	// The size of a disk is a multiple of sectorBytes, and one under smallestDiskBytes cannot hold the kubelet's data.
	sectorBytes       = 512
	smallestDiskBytes = 1 << 20
)

// Configuration reports the problems of a defaulted configuration, in Gardener's order.
func Configuration(r *component.Report, config *nodeagent.NodeAgentConfiguration) {
	isGivenKubeconfig := config.ClientConnection.Kubeconfig != ""
	keepsOwnKubeconfig := !isGivenKubeconfig && nodeagent.AuthorizerGate().IsOn(r.Release, config.FeatureGates)

	clientConnection(r, field.NewPath("clientConnection"), config.ClientConnection, keepsOwnKubeconfig)
	shared.Logging(r, config.LogLevel, config.LogFormat)
	controllers(r, field.NewPath("controllers"), &config.Controllers, keepsOwnKubeconfig)
	apiServer(r, field.NewPath("apiServer"), config.APIServer, isGivenKubeconfig)
	bootstrap(r, field.NewPath("bootstrap"), config.Bootstrap)
	server(r, field.NewPath("server"), config.Server)
	shared.Debugging(r, field.NewPath("debugging"), config.Debugging)
	shared.FeatureGates(r, field.NewPath("featureGates"), config.FeatureGates, nodeagent.Gates())
}

func clientConnection(
	r *component.Report, path *field.Path, connection baseconfig.ClientConnectionConfiguration, keepsOwnKubeconfig bool,
) {
	before := len(r.Problems)
	defaults := component.DefaultRates()
	shared.ClientConnection(r, path, connection, defaults)
	hasOwnRates := component.Rates{QPS: connection.QPS, Burst: connection.Burst} != defaults
	if keepsOwnKubeconfig && hasOwnRates && len(r.Problems) == before {
		r.Add(component.Noteworthy, path, field.OmitValueType{},
			"has no kubeconfig, so its qps and burst apply only to the agent's first request for a certificate")
	}
}

func server(r *component.Report, path *field.Path, config nodeagent.ServerConfiguration) {
	shared.Server(r, path, component.ServerConfiguration(config), nodeagent.DefaultPorts())
	// The agent is no pod and no kubelet probes it, so any address of the node will do.
	address := path.Child("healthProbes", "bindAddress").String()
	r.Problems = slices.DeleteFunc(r.Problems, func(problem component.Problem) bool {
		return problem.Class == component.Suspicious && problem.Err.Field == address
	})
}

func apiServer(r *component.Report, path *field.Path, config nodeagent.APIServer, isGivenKubeconfig bool) {
	class := component.Harmful
	if isGivenKubeconfig {
		// The agent itself works, and the node may have joined in another way.
		class = component.Suspicious
	}
	caPath, ca := path.Child("caFile"), config.CAFile
	if r.Release < caFileRelease {
		caPath, ca = path.Child("caBundle"), config.CABundle
		if _, err := base64.StdEncoding.DecodeString(ca); err != nil {
			r.Refuse(caPath, field.OmitValueType{}, "must be base64")
		}
	}
	const missing = "is missing or empty, so the kubelet's bootstrap kubeconfig has no %s and a new node cannot join"
	if config.Server == "" {
		r.Add(class, path.Child("server"), "", missing, "server")
	} else if ca == "" {
		r.Add(class, caPath, "", missing, "CA")
	}
}

func bootstrap(r *component.Report, path *field.Path, config *nodeagent.BootstrapConfiguration) {
	if config == nil || config.KubeletDataVolumeSize == nil {
		return
	}
	if size := *config.KubeletDataVolumeSize; size < smallestDiskBytes || size%sectorBytes != 0 {
		r.Add(component.Harmful, path.Child("kubeletDataVolumeSize"), size,
			"is %d, which cannot be the exact size of a data disk in bytes, so none is found and the bootstrap fails", size)
	}
}
