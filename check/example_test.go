package check_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"testing/fstest"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/trellis/trellis/check"
	"github.com/trellis/trellis/defaulting/workload"
)

// A controller builds a Deployment, and learns what it lacks for high availability.
func Example() {
	deployment := &appsv1.Deployment{}
	err := workload.Apply(deployment,
		workload.FillName[appsv1.Deployment]("api"),
		workload.ForceSelector[appsv1.Deployment](map[string]string{"app": "api"}),
		workload.FillReplicas(2),
		workload.ForceFirstContainer("api"),
		workload.InContainer("api", workload.FillImage("registry.example/api:1.4.2")),
		workload.FillHardenedSecurity(65532),
	)
	if err != nil {
		log.Fatal(err)
	}
	budget := workload.DisruptionBudget(
		deployment.Name,
		deployment.Namespace,
		deployment.Spec.Selector,
	)

	result, err := check.Run(
		context.Background(),
		check.Objects(deployment, budget),
		check.Options{},
	)
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range result.Findings {
		fmt.Println(f.Rule, f.Path)
	}
	// Output:
	// ha/host-spread spec.template.spec.topologySpreadConstraints
	// workload/requests spec.template.spec.containers[0].resources.requests
}

func ExampleBytes() {
	const manifest = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: cart}\ndata:\n  port: 80\n"
	result, err := check.Run(
		context.Background(),
		check.Bytes("cart.yaml", []byte(manifest)),
		check.Options{},
	)
	if err == nil {
		err = result.Write(os.Stdout, check.Style{})
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// cart.yaml:5:3: error schema/type: port must be a string, not an integer; put it in quotes
	//   in: ConfigMap cart
	//   5 |   port: 80
	//     |   ^
	//   help: put it in quotes
	//   fix: trellis fix
	//
	// 1 error in 1 object from 1 file; trellis fix mends 1.
}

// Any fs.FS can stand in for the disk, an embed.FS too.
func ExampleChecker_Check() {
	checker, err := check.New(check.Options{KubernetesVersion: "1.34", FS: fstest.MapFS{
		"base/kustomization.yaml": {Data: []byte("resources: [account.yaml]")},
		"base/account.yaml": {
			Data: []byte("{apiVersion: v1, kind: ServiceAccount, metadata: {name: cart}}"),
		},
		"prod/kustomization.yaml": {Data: []byte("resources: [../base]\nnamespace: Shop")},
	}})
	if err != nil {
		log.Fatal(err)
	}
	result, err := checker.Check(context.Background(), check.Paths("prod"))
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range result.Findings {
		fmt.Println(f.File, f.Line, f.Rule, f.Via)
	}
	// Output: prod/kustomization.yaml 2 api/invalid [prod]
}
