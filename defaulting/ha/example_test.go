package ha_test

import (
	"fmt"
	"log"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/trellis/trellis/defaulting/ha"
)

func ExampleWebhook_Admit() {
	namespace, considered := ha.ParseNamespace(
		map[string]string{ha.LabelConsider: "true"},
		map[string]string{ha.AnnotationFailureTolerance: "zone", ha.AnnotationZones: "a,b,c"},
	)
	deployment := &appsv1.Deployment{}
	deployment.Labels = map[string]string{ha.LabelType: string(ha.Server)}

	if considered {
		if err := (ha.Webhook{Release: 149, Namespace: namespace}).Admit(deployment, nil); err != nil {
			log.Fatal(err)
		}
	}

	fmt.Println(*deployment.Spec.Replicas, "replicas")
	for _, c := range deployment.Spec.Template.Spec.TopologySpreadConstraints {
		fmt.Println(c.TopologyKey, c.WhenUnsatisfiable, "minDomains", *c.MinDomains)
	}
	// Output:
	// 2 replicas
	// kubernetes.io/hostname DoNotSchedule minDomains 2
	// topology.kubernetes.io/zone DoNotSchedule minDomains 2
}
