package update

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/trellis/trellis/internal/core/tree"
)

func pod(u *update) {
	mayChange := []string{
		"spec.containers.image", "spec.initContainers.image", "spec.activeDeadlineSeconds", "spec.tolerations",
		"spec.schedulingGates",
	}
	for _, field := range []string{
		"spec.nodeName", "spec.priority", "spec.priorityClassName", "spec.preemptionPolicy", "spec.overhead",
		"spec.imagePullSecrets",
	} {
		if u.old(field) == nil {
			u.doubt(field, "the cluster has filled in")
			mayChange = append(mayChange, field)
		}
	}
	if u.old("spec.serviceAccountName") == nil && u.new("spec.serviceAccountName").Str() == "default" {
		mayChange = append(mayChange, "spec.serviceAccountName")
	}
	if grace, _ := u.old("spec.terminationGracePeriodSeconds").Int(); grace < 0 {
		mayChange = append(mayChange, "spec.terminationGracePeriodSeconds")
	}
	// The server adds the sums of the containers' resources to those that the pod has as a whole.
	for _, field := range []string{"spec.resources.requests", "spec.resources.limits"} {
		for _, amount := range u.new(field).Entries() {
			if u.old("spec.resources") != nil && u.old(field).Get(amount.Key) == nil {
				mayChange = append(mayChange, field+"."+amount.Key)
			}
		}
	}
	if u.old("spec.schedulingGates") != nil {
		u.narrowPlacement()
		mayChange = append(mayChange, "spec.nodeSelector", "spec.affinity.nodeAffinity")
	}
	u.freezeEach("spec", mayChange...)
	u.podDeadline()
	u.keepItems("spec.tolerations", u.old("spec.tolerations"), u.new("spec.tolerations"), "can only be added to")
	u.keepItems("spec.schedulingGates", u.new("spec.schedulingGates"), u.old("spec.schedulingGates"), "can only shrink")
	u.podAnnotations()
}

func (u *update) podDeadline() {
	const field = "spec.activeDeadlineSeconds"
	before, wasSet := u.old(field).Int()
	after, _ := u.new(field).Int()
	if wasSet && (u.new(field) == nil || after > before) {
		u.refuse(tree.ParsePath(field), field, "can only be lowered")
	}
}

// keepItems refuses a list unless each of the items is among the others, but for how long it tolerates.
func (u *update) keepItems(field string, items, others *tree.Node, rule string) {
	if tree.Equal(items, others) || holdsUnknown(items) || holdsUnknown(others) {
		return
	}
	for _, item := range items.Items() {
		isSame := func(other tree.Node) bool {
			return tree.Equal(item.Without("tolerationSeconds"), other.Without("tolerationSeconds"))
		}
		// The cluster puts back the tolerations that it gives every pod.
		key := item.Get("key").Str()
		isStandard := key == corev1.TaintNodeNotReady || key == corev1.TaintNodeUnreachable
		if !isStandard && !slices.ContainsFunc(others.Items(), isSame) {
			u.refuse(tree.ParsePath(field), field, rule)
			return
		}
	}
}

// narrowPlacement lets a pod that waits at a gate add to what it demands of a node.
func (u *update) narrowPlacement() {
	const rule = "can only be added to"
	kept := func(field string, paths []tree.Path) {
		for _, path := range paths {
			if found := u.difference(path); found != nil {
				u.refuse(found, field, rule)
				return
			}
		}
	}
	var paths []tree.Path
	for _, label := range u.old("spec.nodeSelector").Entries() {
		paths = append(paths, tree.Keys("spec", "nodeSelector", label.Key))
	}
	kept("spec.nodeSelector", paths)

	const affinity = "spec.affinity.nodeAffinity"
	terms := tree.ParsePath(affinity).Child("requiredDuringSchedulingIgnoredDuringExecution", "nodeSelectorTerms")
	before := u.before.At(terms).Items()
	if len(before) > 0 && len(before) != len(u.after.At(terms).Items()) {
		u.refuse(terms, affinity, "must keep its number of required terms")
		return
	}
	paths = nil
	for i, term := range before {
		for _, requirements := range term.Entries() {
			for j := range requirements.Items() {
				paths = append(paths, terms.Item(i).Child(requirements.Key).Item(j))
			}
		}
	}
	kept(affinity, paths)
}

func (u *update) podAnnotations() {
	const field = "metadata.annotations"
	var mayChange []string
	for _, entry := range slices.Concat(u.old(field).Entries(), u.new(field).Entries()) {
		if entry.Key != corev1.MirrorPodAnnotationKey &&
			!strings.HasPrefix(entry.Key, corev1.DeprecatedAppArmorBetaContainerAnnotationKeyPrefix) {
			mayChange = append(mayChange, field+"."+entry.Key)
		}
	}
	if path := u.difference(tree.ParsePath(field), mayChange...); path != nil {
		u.refuse(path, field, "for AppArmor and mirror pods cannot change once the Pod exists")
	}
}
