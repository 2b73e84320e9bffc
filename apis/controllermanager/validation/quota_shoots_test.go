package validation_test

import (
	"testing"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/controllermanager/v1alpha1"
	"github.com/trellis/trellis/internal/testkit/problemtest"
)

func TestAQuotaHasRoomForItsShoots(t *testing.T) {
	const section, shoots = "controllers.project", "count/shoots.core.gardener.cloud: 30, "
	quota := func(metadata, hard string) string {
		return "quotas: [config: {apiVersion: v1, kind: ResourceQuota, metadata: {" + metadata + "}, spec: {hard: {" +
			hard + "}}}]"
	}
	fine := func(hard string) problemtest.Case { return problemtest.Fine(section, quota("", hard)) }
	tight := func(metadata, name, limit, says string) problemtest.Case {
		return problemtest.Flagged(section, quota(metadata, shoots+name+": "+limit), component.Suspicious,
			"quotas[0].config.spec.hard["+name+"]", says)
	}
	problemtest.Run(t, &v1alpha1.ControllerManagerConfiguration{},
		fine(shoots+"count/configmaps: 60, count/secrets: 120"),
		fine("count/configmaps: 1, count/secrets: 1"),
		fine("count/shoots.core.gardener.cloud: 0, count/configmaps: 0"),
		tight("", "count/configmaps", "59", "60 in all, so Gardener raises").In(136),
		tight("", "count/configmaps", "59", "60 in all, so Shoots within the quota can fail").In(135),
		tight("", "count/configmaps", "30", "2 each").In(118),
		fine(shoots+"count/configmaps: 30").In(117),
		tight("", "count/configmaps", "29", "1 each").In(89),
		fine(shoots+"count/configmaps: 0").In(88),
		tight("", "count/secrets", "119", "120 in all, so Gardener raises"),
		tight("", "secrets", "119", "can fail"),
		tight("annotations: {quota.gardener.cloud/secrets-per-shoot: '4'}", "count/secrets", "119", "can fail"),
		problemtest.Flagged(section, quota("", shoots+"count/secrets: -1"), component.Harmful,
			"quotas[0].config.spec.hard[count/secrets]", "negative"),
	)
}
