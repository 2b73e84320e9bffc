package v1alpha1

import (
	"cmp"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	baseconfig "k8s.io/component-base/config/v1alpha1"

	"github.com/trellis/trellis/apis/component"
)

// Ensure points an unset pointer at a copy of value, and returns the pointer.
func Ensure[T any](pointer **T, value T) *T {
	if *pointer == nil {
		*pointer = new(value)
	}
	return *pointer
}

// EnsureSection points an unset pointer at an empty section, and returns the pointer.
func EnsureSection[T any](pointer **T) *T {
	var empty T
	return Ensure(pointer, empty)
}

// EnsureDuration points an unset pointer at a duration.
func EnsureDuration(pointer **metav1.Duration, value time.Duration) {
	Ensure(pointer, metav1.Duration{Duration: value})
}

// DefaultClientConnection sets the rate limits. Unlike component-base, Gardener leaves the content type empty.
func DefaultClientConnection(connection *baseconfig.ClientConnectionConfiguration, rates component.Rates) {
	connection.QPS = cmp.Or(connection.QPS, rates.QPS)
	connection.Burst = cmp.Or(connection.Burst, rates.Burst)
}

// DefaultLeaderElection fills in the section, even when election is off.
func DefaultLeaderElection(election *baseconfig.LeaderElectionConfiguration, namespace, lockName string) {
	Ensure(&election.LeaderElect, true)
	election.LeaseDuration.Duration = cmp.Or(election.LeaseDuration.Duration, component.DefaultLeaseDuration)
	election.RenewDeadline.Duration = cmp.Or(election.RenewDeadline.Duration, component.DefaultRenewDeadline)
	election.RetryPeriod.Duration = cmp.Or(election.RetryPeriod.Duration, component.DefaultRetryPeriod)
	election.ResourceLock = cmp.Or(election.ResourceLock, "leases")
	election.ResourceName = cmp.Or(election.ResourceName, lockName)
	election.ResourceNamespace = cmp.Or(election.ResourceNamespace, namespace)
}

// DefaultLogging sets the log level and format.
func DefaultLogging(level, format *string) {
	*level = cmp.Or(*level, "info")
	*format = cmp.Or(*format, "json")
}

// DefaultServer creates both listeners if need be and sets their ports.
func DefaultServer(server *ServerConfiguration, ports component.Ports) {
	probes, metrics := Ensure(&server.HealthProbes, Server{}), Ensure(&server.Metrics, Server{})
	probes.Port = cmp.Or(probes.Port, ports.HealthProbes)
	metrics.Port = cmp.Or(metrics.Port, ports.Metrics)
}
