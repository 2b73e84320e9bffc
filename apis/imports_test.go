package apis_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/apis"
)

func TestNoPackageLinksAGroupThatItDoesNotName(t *testing.T) {
	groups := map[string]string{"../defaulting/loader": "", "../validation": "", "../schemas/generate": ""}
	for _, config := range apis.Configurations() {
		name, _, _ := strings.Cut(config.Describe().Group, ".")
		groups["./"+name+"/v1alpha1"] = name
	}
	for folder, own := range groups {
		linked, err := exec.Command("go", "list", "-deps", folder).Output()
		require.NoError(t, err, folder)
		assert.NotContains(t, string(linked), "open-policy-agent")
		for _, group := range groups {
			if group != "" {
				assert.Equal(t, group == own, strings.Contains(string(linked), "trellis/apis/"+group+"\n"), "%s, %s", folder, group)
			}
		}
	}
}
