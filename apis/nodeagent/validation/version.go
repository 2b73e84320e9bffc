package validation

import (
	"regexp"
	"strconv"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
)

// supportedMinors has an entry for each release of Gardener that changes which Kubernetes 1.x it supports.
var supportedMinors = []struct{ release, oldest, newest int }{
	{110, 25, 31}, {113, 25, 32}, {114, 27, 32}, {122, 27, 33}, {127, 29, 33}, {132, 29, 34},
	{133, 30, 34}, {136, 30, 35}, {141, 31, 35}, {142, 32, 35}, {145, 32, 36},
}

// versionPattern captures the minor number of a version 1.x. Like Gardener, it does not demand a patch number.
var versionPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^v?0*1\.(\d+)(\.\d+)?(-[\w-]+(\.[\w-]+)*)?(\+[\w-]+(\.[\w-]+)*)?$`)
})

func kubernetesVersion(r *component.Report, path *field.Path, version *string) {
	if version == nil {
		r.Refuse(path, field.OmitValueType{}, "must be set")
		return
	}
	supported := supportedMinors[0]
	for _, entry := range supportedMinors {
		if entry.release <= r.Release {
			supported = entry
		}
	}
	if match := versionPattern().FindStringSubmatch(*version); match != nil {
		if minor, _ := strconv.Atoi(match[1]); supported.oldest <= minor && minor <= supported.newest {
			return
		}
	}
	r.Refuse(path, *version, "must be a version of Kubernetes 1.%d to 1.%d", supported.oldest, supported.newest)
}
