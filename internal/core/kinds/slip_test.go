package kinds

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSlipsAreToldFromRealKinds(t *testing.T) {
	for _, typed := range []string{"certificate", "Certificat", "Certificates", "Certifciate", "Certifikate"} {
		assert.True(t, IsSlip(typed, "Certificate"), typed)
	}
	for typed, known := range map[string]string{
		"VLAgent": "VMAgent", "Rule": "Role", "TCPRoute": "TLSRoute", "XWidget": "Widget", "PoolV2": "PoolV1",
		"ClusterIssuer": "Issuer",
	} {
		assert.False(t, IsSlip(typed, known), typed)
	}
}
