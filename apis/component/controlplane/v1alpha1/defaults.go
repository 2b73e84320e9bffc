package v1alpha1

import (
	"time"

	"github.com/trellis/trellis/apis/component/controlplane"
	shared "github.com/trellis/trellis/apis/component/v1alpha1"
)

// DefaultETCD fills in the section.
func DefaultETCD(config *ETCDConfig) {
	shared.Ensure(&shared.EnsureSection(&config.ETCDController).Workers, 50)
	shared.Ensure(&shared.EnsureSection(&config.CustodianController).Workers, controlplane.DefaultCustodianWorkers)
	compaction := shared.EnsureSection(&config.BackupCompactionController)
	shared.Ensure(&compaction.Workers, 3)
	shared.Ensure(&compaction.EnableBackupCompaction, false)
	shared.Ensure(&compaction.EventsThreshold, 1_000_000)
	shared.EnsureDuration(&compaction.MetricsScrapeWaitDuration, time.Minute)
}
