package defaulting_test

import (
	"fmt"
	"log"

	"github.com/trellis/trellis/apis/controllermanager/v1alpha1"
	schedulerv1alpha1 "github.com/trellis/trellis/apis/scheduler/v1alpha1"
	"github.com/trellis/trellis/defaulting"
)

func ExampleDecodeAs() {
	config, err := defaulting.DecodeAs[v1alpha1.ControllerManagerConfiguration]([]byte(`
controllers:
  seed:
    monitorPeriod: 1m
`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(*config.Controllers.Seed.ConcurrentSyncs, config.Controllers.Seed.ShootMonitorPeriod.Duration)
	// Output: 5 5m0s
}

func ExampleDecode() {
	_, err := defaulting.Decode([]byte(`
apiVersion: scheduler.config.gardener.cloud/v1alpha1
kind: SchedulerConfiguration
loglevel: debug
leaderElection:
  retryPeriod: 2
`))
	fmt.Println(err)
	// Output:
	// leaderElection.retryPeriod must be a duration such as 30s or 1h30m, of at most 292 years
	// loglevel is an unknown field; did you mean logLevel?
}

func ExampleDefault() {
	config, err := defaulting.Default(&schedulerv1alpha1.SchedulerConfiguration{LogLevel: "debug"},
		defaulting.ForRelease(68))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(config.LogLevel, config.Schedulers.Shoot.Strategy, *config.Server.Metrics)
	// Output: debug SameRegion {0.0.0.0 19251}
}
