package v1alpha1

import (
	"cmp"

	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/v1alpha1"
	"github.com/trellis/trellis/apis/scheduler"
)

const (
	// emptyAddressRelease is the first release that leaves bindAddress empty.
	emptyAddressRelease = 69
	// backupBucketDefaultRelease is the first release that fills in a backupBucket section that is present.
	backupBucketDefaultRelease = 86
)

// SetDefaults implements the interface component.Configuration. The generated defaulter is that of the newest release.
func (c *SchedulerConfiguration) SetDefaults(release int) {
	written := c.Schedulers.BackupBucket.DeepCopy()
	SetObjectDefaults_SchedulerConfiguration(c)
	if release < backupBucketDefaultRelease && written != nil {
		c.Schedulers.BackupBucket = written
	}
	if release < emptyAddressRelease {
		for _, server := range []*shared.Server{c.Server.HealthProbes, c.Server.Metrics} {
			server.BindAddress = cmp.Or(server.BindAddress, "0.0.0.0")
		}
	}
}

// SetDefaults_SchedulerConfiguration fills in what all components have, and creates the missing sections.
func SetDefaults_SchedulerConfiguration(obj *SchedulerConfiguration) {
	shared.DefaultClientConnection(&obj.ClientConnection, component.DefaultRates())
	shared.DefaultLeaderElection(shared.EnsureSection(&obj.LeaderElection), "garden",
		"gardener-scheduler-leader-election")
	shared.DefaultLogging(&obj.LogLevel, &obj.LogFormat)
	shared.DefaultServer(&obj.Server, scheduler.DefaultPorts())
	shared.Ensure(&obj.Schedulers.BackupBucket, BackupBucketSchedulerConfiguration{})
	shared.Ensure(&obj.Schedulers.Shoot, ShootSchedulerConfiguration{})
}

// SetDefaults_BackupBucketSchedulerConfiguration fills in the section.
func SetDefaults_BackupBucketSchedulerConfiguration(obj *BackupBucketSchedulerConfiguration) {
	obj.ConcurrentSyncs = cmp.Or(obj.ConcurrentSyncs, 2)
}

// SetDefaults_ShootSchedulerConfiguration fills in the section.
func SetDefaults_ShootSchedulerConfiguration(obj *ShootSchedulerConfiguration) {
	obj.ConcurrentSyncs = cmp.Or(obj.ConcurrentSyncs, 5)
	obj.Strategy = cmp.Or(obj.Strategy, SameRegion)
}
