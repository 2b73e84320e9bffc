package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const nodesPath = "/api/v1/nodes"

// pool is the nodes of one setup at a time. The pools that exist together have the same zones and host names, so that a
// spread that ignores node selectors and taints still finds the domains of one cluster.
type pool struct {
	*server
	topology
	name string
}

func (p pool) nodeName(node int) string {
	return p.name + "-" + p.labelsOf(node)[corev1.LabelHostname]
}

// indexOf returns -1 for a pod without a node.
func (p pool) indexOf(nodeName string) int {
	for node := range p.nodes() {
		if p.nodeName(node) == nodeName {
			return node
		}
	}
	return -1
}

func (p pool) taints() []corev1.Taint {
	return []corev1.Taint{{Key: poolLabel, Value: p.name, Effect: corev1.TaintEffectNoSchedule}}
}

func (p pool) addNodes(ctx context.Context) error {
	// No pod requests anything. The nodes are small so that each pod changes their score.
	room := corev1.ResourceList{
		corev1.ResourceCPU: resource.MustParse("2"), corev1.ResourceMemory: resource.MustParse("4Gi"),
		corev1.ResourcePods: resource.MustParse("110"),
	}
	for index := range p.nodes() {
		node := corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Name: p.nodeName(index), Labels: p.labelsOf(index)},
			Spec:       corev1.NodeSpec{Taints: p.taints()}, Status: corev1.NodeStatus{Capacity: room, Allocatable: room},
		}
		node.Labels[poolLabel] = p.name
		if err := p.call(ctx, http.MethodPost, nodesPath, node, nil); err != nil {
			return err
		}
	}
	return nil
}

// cordon does what kubectl and the node controller do together.
func (p pool) cordon(ctx context.Context, node int, isCordoned bool) error {
	taints := p.taints()
	if isCordoned {
		taints = append(taints, corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule})
	}
	text, err := json.Marshal(taints)
	if err != nil {
		return err
	}
	return p.patch(ctx, nodesPath+"/"+p.nodeName(node), `{"spec":{"unschedulable":%t,"taints":%s}}`, isCordoned, text)
}

// close keeps the scheduler off all nodes, or lets it back. It sets no taint, which would change what a spread counts.
func (p pool) close(ctx context.Context, isClosed bool) error {
	for node := range p.nodes() {
		if err := p.patch(ctx, nodesPath+"/"+p.nodeName(node), `{"spec":{"unschedulable":%t}}`, isClosed); err != nil {
			return err
		}
	}
	return nil
}

func (s *server) addStorageClasses(ctx context.Context) error {
	for _, name := range []string{localClass, zonalClass} {
		class := storagev1.StorageClass{
			ObjectMeta: metav1.ObjectMeta{Name: name}, Provisioner: "example.com/" + name,
			VolumeBindingMode: new(storagev1.VolumeBindingWaitForFirstConsumer),
		}
		if err := s.call(ctx, http.MethodPost, "/apis/storage.k8s.io/v1/storageclasses", class, nil); err != nil {
			return err
		}
	}
	return nil
}

// provision plays a volume's driver: it makes the claim's volume at a node, unless there is one.
func (p pool) provision(ctx context.Context, claim *corev1.PersistentVolumeClaim, node int) error {
	key := corev1.LabelTopologyZone
	if *claim.Spec.StorageClassName == localClass {
		key = corev1.LabelHostname
	}
	name := fmt.Sprint(claim.Namespace, "-", claim.Name)
	tie := corev1.NodeSelectorTerm{MatchExpressions: []corev1.NodeSelectorRequirement{
		{Key: key, Operator: corev1.NodeSelectorOpIn, Values: []string{p.labelsOf(node)[key]}},
	}}
	volume := corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: corev1.PersistentVolumeSpec{
		Capacity: claim.Spec.Resources.Requests, AccessModes: claim.Spec.AccessModes,
		StorageClassName: *claim.Spec.StorageClassName,
		ClaimRef:         &corev1.ObjectReference{Namespace: claim.Namespace, Name: claim.Name, UID: claim.UID},
		NodeAffinity: &corev1.VolumeNodeAffinity{
			Required: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{tie}},
		},
		PersistentVolumeSource: corev1.PersistentVolumeSource{
			CSI: &corev1.CSIPersistentVolumeSource{Driver: "example.com", VolumeHandle: name},
		},
	}}
	return unlessGone(p.call(ctx, http.MethodPost, "/api/v1/persistentvolumes", volume, nil))
}
