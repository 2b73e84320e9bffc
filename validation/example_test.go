package validation_test

import (
	"fmt"
	"log"

	schedulerv1alpha1 "github.com/trellis/trellis/apis/scheduler/v1alpha1"
	"github.com/trellis/trellis/defaulting"
	"github.com/trellis/trellis/validation"
)

//nolint:lll // The expected output cannot be wrapped.
func ExampleValidate() {
	fmt.Println(validation.Validate(&schedulerv1alpha1.SchedulerConfiguration{LogLevel: "warn"}).ToAggregate())
	// Output: logLevel: Unsupported value: "warn": must be one of debug, info, error (case matters), or Gardener refuses to start
}

//nolint:lll // The expected output cannot be wrapped.
func ExampleInspect() {
	config, err := defaulting.Decode([]byte(`
kind: ControllerManagerConfiguration
leaderElection:
  retryPeriod: 9s
controllers:
  shootRetry:
    retryJitterPeriod: -1m
`))
	if err != nil {
		log.Fatal(err)
	}
	problems := validation.Inspect(config)
	for _, err := range problems.Errors() {
		fmt.Println("error:", err.Field, err.Detail)
	}
	for _, warning := range problems.Warnings() {
		fmt.Println("warning:", warning.Field, warning.Detail)
	}
	// Output:
	// error: leaderElection.retryPeriod (9s) times 1.2 is not below leaderElection.renewDeadline (10s, the default), so leader election cannot be set up and the process exits
	// warning: controllers.shootRetry.retryJitterPeriod is negative, which acts as 0
}
