package manifest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation"
)

// samples returns every short string over one character of each class, and strings around each length limit.
func samples() []string {
	all := []string(nil)
	shorter := []string{""}
	for range 4 {
		var longer []string
		for _, prefix := range shorter {
			for _, c := range "aZ7-_./*=% é" {
				longer = append(longer, prefix+string(c))
			}
		}
		all = append(all, longer...)
		shorter = longer
	}
	for _, limit := range []int{15, 63, 251, 253} {
		for _, long := range []string{strings.Repeat("a", limit), strings.Repeat("a", limit+1)} {
			all = append(all, long, long+"/a", "a/"+long, "*."+long)
		}
	}
	return all
}

func TestFormatsAgreeWithApimachinery(t *testing.T) {
	values := samples()
	for name, pair := range map[string]struct {
		ours   format
		oracle func(string) []string
	}{
		"dnsLabel":       {dnsLabel, validation.IsDNS1123Label},
		"dns1035Label":   {dns1035Label, validation.IsDNS1035Label},
		"dnsSubdomain":   {dnsSubdomain, validation.IsDNS1123Subdomain},
		"labelValue":     {labelValue, content.IsLabelValue},
		"qualifiedName":  {qualifiedName, content.IsLabelKey},
		"pathSegment":    {pathSegment, content.IsPathSegmentName},
		"portName":       {portName, validation.IsValidPortName},
		"dataKey":        {dataKey, validation.IsConfigMapKey},
		"strictEnvName":  {strictEnvName, validation.IsEnvVarName},
		"relaxedEnvName": {relaxedEnvName, validation.IsRelaxedEnvVarName},
		"headerName":     {headerName, validation.IsHTTPHeaderName},
		"wildcardSubdomain": {wildcardSubdomain, func(value string) []string {
			if strings.Contains(value, "*") {
				return validation.IsWildcardDNS1123Subdomain(value)
			}
			return validation.IsDNS1123Subdomain(value)
		}},
	} {
		var disagreements []string
		for _, value := range values {
			if (pair.ours(value) == "") != (len(pair.oracle(value)) == 0) {
				disagreements = append(disagreements, value)
			}
		}
		assert.Empty(t, disagreements, name)
	}
}

func TestScheduleSurvivesABareZone(t *testing.T) {
	assert.NotEmpty(t, schedule("TZ=UTC"))
}
