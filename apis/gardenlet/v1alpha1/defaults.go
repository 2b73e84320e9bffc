package v1alpha1

import (
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/trellis/trellis/apis/component"
	controlplane "github.com/trellis/trellis/apis/component/controlplane/v1alpha1"
	shared "github.com/trellis/trellis/apis/component/v1alpha1"
	"github.com/trellis/trellis/apis/gardenlet"
)

// gatewayName is the default name of an ingress gateway's Service, and its label app.
const gatewayName = "istio-ingressgateway"

// SetDefaults implements the interface component.Configuration. No default has changed in the known releases.
func (c *GardenletConfiguration) SetDefaults(int) {
	SetObjectDefaults_GardenletConfiguration(c)
}

// SetDefaults_GardenletConfiguration fills in what all components have, and creates the missing sections.
func SetDefaults_GardenletConfiguration(obj *GardenletConfiguration) {
	rates := component.DefaultRates()
	garden := shared.EnsureSection(&obj.GardenClientConnection)
	shared.DefaultClientConnection(&garden.ClientConnectionConfiguration, rates)
	shared.DefaultClientConnection(shared.EnsureSection(&obj.SeedClientConnection), rates)
	shared.DefaultClientConnection(shared.EnsureSection(&obj.ShootClientConnection), rates)
	shared.DefaultLeaderElection(shared.EnsureSection(&obj.LeaderElection), "garden", "gardenlet-leader-election")
	shared.DefaultLogging(&obj.LogLevel, &obj.LogFormat)
	shared.DefaultServer(&obj.Server, gardenlet.DefaultPorts())
	controlplane.DefaultETCD(shared.EnsureSection(&obj.ETCDConfig))
	shared.EnsureSection(&garden.KubeconfigValidity)
	shared.EnsureSection(&obj.Controllers)
	shared.EnsureSection(&obj.Logging)
	shared.EnsureSection(&shared.EnsureSection(&obj.SNI).Ingress)
	shared.Ensure(&shared.EnsureSection(&shared.EnsureSection(&obj.Monitoring).Shoot).Enabled, true)
}

// SetDefaults_KubeconfigValidity fills in the section.
func SetDefaults_KubeconfigValidity(obj *KubeconfigValidity) {
	shared.Ensure(&obj.AutoRotationJitterPercentageMin, gardenlet.DefaultRotationJitterMin)
	shared.Ensure(&obj.AutoRotationJitterPercentageMax, gardenlet.DefaultRotationJitterMax)
}

// SetDefaults_ExposureClassHandler sets what differs from the default gateway. Even empty labels are replaced.
func SetDefaults_ExposureClassHandler(obj *ExposureClassHandler) {
	ingress := shared.EnsureSection(&shared.EnsureSection(&obj.SNI).Ingress)
	shared.Ensure(&ingress.Namespace, gardenlet.HandlerNamespacePrefix+obj.Name)
	if len(ingress.Labels) == 0 {
		ingress.Labels = map[string]string{"app": gatewayName, "gardener.cloud/role": "exposureclass-handler"}
	}
}

// SetDefaults_SNIIngress fills in the section.
func SetDefaults_SNIIngress(obj *SNIIngress) {
	shared.Ensure(&obj.Namespace, "istio-ingress")
	shared.Ensure(&obj.ServiceName, gatewayName)
	if obj.Labels == nil {
		obj.Labels = map[string]string{"app": gatewayName, "istio": "ingressgateway"}
	}
}

// SetDefaults_Logging makes each part follow the main switch.
func SetDefaults_Logging(obj *Logging) {
	enabled := *shared.Ensure(&obj.Enabled, false)
	shared.Ensure(&shared.EnsureSection(&obj.ShootEventLogging).Enabled, enabled)

	vali := shared.EnsureSection(&obj.Vali)
	shared.Ensure(&vali.Enabled, enabled)
	shared.EnsureSection(&vali.Garden)

	victoria := shared.EnsureSection(&obj.VictoriaLogs)
	if victoria.Enabled == nil {
		victoria.Enabled = &enabled
		victoria.EnabledByDefault = enabled
	}
	shared.EnsureSection(&victoria.Garden)
}

// SetDefaults_LogStore fills in the section.
func SetDefaults_LogStore(obj *LogStore) {
	shared.Ensure(&obj.Storage, resource.MustParse("100Gi"))
}
