package validation

import (
	"math"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
)

const (
	shootCount = "count/shoots.core.gardener.cloud"
	// secretsPerShoot counts the CA, the monitoring password and the present and the previous SSH key.
	secretsPerShoot = 4

	// From the first of these releases the cluster's CA is published in a ConfigMap, and from the second the kubelets'.
	clusterCARelease = 89
	kubeletCARelease = 118
	// raisedQuotaRelease is the first release that raises count/configmaps and count/secrets to fit the Shoots.
	raisedQuotaRelease = 136
)

// roomForShoots compares the number of Shoots that a quota allows with what Gardener creates for them in the Project.
func roomForShoots(r *component.Report, path *field.Path, quota *corev1.ResourceQuota) {
	switch {
	case r.Release >= kubeletCARelease:
		roomFor(r, path, quota, corev1.ResourceConfigMaps, 2)
	case r.Release >= clusterCARelease:
		roomFor(r, path, quota, corev1.ResourceConfigMaps, 1)
	}
	roomFor(r, path, quota, corev1.ResourceSecrets, secretsPerShoot)
}

func roomFor(r *component.Report, path *field.Path, quota *corev1.ResourceQuota, kind corev1.ResourceName, each int64) {
	shoots, isLimited := wholeLimit(quota, shootCount)
	if !isLimited {
		return
	}
	// The annotation tells Gardener that the limit has been raised already.
	_, countsAsRaised := quota.Annotations["quota.gardener.cloud/"+string(kind)+"-per-shoot"]
	for _, name := range []corev1.ResourceName{"count/" + kind, kind} {
		limit, isLimited := wholeLimit(quota, name)
		if !isLimited || limit >= shoots*each {
			continue
		}
		consequence := "Shoots within the quota can fail to reconcile"
		if r.Release >= raisedQuotaRelease && name != kind && !countsAsRaised {
			consequence = "Gardener raises the limit to that, which leaves no room for the Project's own"
		}
		r.AddConflict(component.Suspicious, path.Key(string(name)), path.Key(shootCount), limit,
			"is %d, but the quota allows %d Shoots, which need up to %d each and %d in all, so %s",
			limit, shoots, each, shoots*each, consequence)
	}
}

// wholeLimit returns a limit, unless it is missing, is reported as no count, or is too large to matter.
func wholeLimit(quota *corev1.ResourceQuota, name corev1.ResourceName) (int64, bool) {
	quantity, found := quota.Spec.Hard[name]
	if !found || quantity.Sign() < 0 || quantity.CmpInt64(math.MaxInt32) > 0 {
		return 0, false
	}
	return quantity.Value(), quantity.MilliValue()%1000 == 0
}
