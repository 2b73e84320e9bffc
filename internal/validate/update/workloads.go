package update

import (
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// The first releases in which these may change.
const (
	historyLimitSince       = 33
	suspendedResourcesSince = 36
)

func deployment(u *update) {
	// Client-side apply clears the other fields of this strategy by itself.
	u.leaveRollingUpdate("spec.strategy", "Recreate", "{maxSurge: 25%, maxUnavailable: 25%}", true)
}

func statefulSet(u *update) {
	if u.minor < historyLimitSince {
		u.freeze("spec.revisionHistoryLimit")
	}
	isNulled := u.written.after.Get("spec", "updateStrategy", "rollingUpdate") != nil
	u.leaveRollingUpdate("spec.updateStrategy", "OnDelete", "{partition: 0}", isNulled)
}

// leaveRollingUpdate reports the server's defaults where they outlive a change to a strategy that forbids them.
func (u *update) leaveRollingUpdate(strategy, forbidding, defaults string, onlyServerSide bool) {
	parameters := tree.ParsePath(strategy).Child("rollingUpdate")
	if u.new(strategy).Get("type").Str() != forbidding || u.before.At(parameters) == nil ||
		u.written.before.At(parameters).IsSet() || u.written.after.At(parameters).IsSet() {
		return
	}
	found := finding.Finding{
		Path: tree.ParsePath(strategy).Child("type"),
		Help: "the server has filled in rollingUpdate, and a tool removes only what it has written itself",
	}
	condition := ""
	if onlyServerSide {
		found.Severity = finding.Warning
		condition = " by server-side apply, which Flux uses"
	}
	found.Message = fmt.Sprintf("%s cannot become %s%s, since the defaults in rollingUpdate stay; "+
		"first deploy the old strategy with `rollingUpdate: %s` written out", found.Path, forbidding, condition, defaults)
	u.report(found)
}

// replicationController keeps the selector that the server has made of the first template's labels.
func replicationController(u *update) {
	if u.written.before.Get("spec", "selector").IsSet() || u.written.after.Get("spec", "selector") != nil {
		return
	}
	const field = "spec.template.metadata.labels"
	for _, label := range u.old("spec.selector").Entries() {
		if path := u.difference(tree.ParsePath(field).Child(label.Key)); path != nil {
			u.wayOut = "write spec.selector out, or " + orphan
			u.refuse(path, field, "must still match the selector that the server has made of them")
			return
		}
	}
}

func job(u *update) {
	var mayChange []string
	// The server writes these itself.
	for _, label := range []string{"job-name", "controller-uid"} {
		for _, holder := range []string{"spec.selector.matchLabels.", "spec.template.metadata.labels."} {
			if !u.old("spec.manualSelector").True() {
				mayChange = append(mayChange, holder+label, holder+"batch.kubernetes.io/"+label)
			}
		}
	}
	if len(u.old("spec.selector").Entries())+len(u.new("spec.selector").Entries()) > 0 {
		u.freeze("spec.selector", mayChange...)
	}
	if suspend := u.old("spec.suspend"); suspend.True() || isUnknown(suspend) {
		mayChange = append(mayChange, u.changeableWhileSuspended()...)
	}
	u.freeze("spec.template", mayChange...)
	for _, key := range []string{
		"completionMode", "podFailurePolicy", "backoffLimitPerIndex", "managedBy", "successPolicy",
	} {
		u.freeze("spec." + key)
	}
	u.jobCompletions()
	if len(u.findings) == 0 {
		u.jobLabels()
	}
}

// jobLabels misses those that the server writes only into a new Job, and demands of every one without manualSelector.
func (u *update) jobLabels() {
	const manual, labels = "spec.manualSelector", "spec.template.metadata.labels"
	if !tree.Equal(u.new(manual), boolean(false)) {
		return
	}
	if u.old(manual).True() {
		u.refuse(tree.ParsePath(manual), manual, "cannot be switched off once the Job exists")
		return
	}
	for _, label := range []string{"job-name", batchv1.JobNameLabel} {
		if path := tree.ParsePath(labels).Child(label); u.before.At(path) != nil && u.after.At(path) == nil {
			u.refuse(path, labels, "must keep the Job's name")
			return
		}
	}
}

// changeableWhileSuspended takes the Job for one that has never run.
func (u *update) changeableWhileSuspended() []string {
	const spec = "spec.template.spec."
	fields := []string{
		"spec.template.metadata.labels", "spec.template.metadata.annotations",
		spec + "nodeSelector", spec + "tolerations", spec + "schedulingGates", spec + "affinity.nodeAffinity",
	}
	if len(u.new(spec+"affinity").Entries()) == 0 && len(u.old(spec+"affinity").Entries()) == 0 {
		fields = append(fields, spec+"affinity")
	}
	if u.minor >= suspendedResourcesSince {
		fields = append(fields, "spec.template.metadata", spec+"containers.resources", spec+"initContainers.resources")
	}
	return fields
}

func (u *update) jobCompletions() {
	const field = "spec.completions"
	before, after, parallelism := u.old(field), u.new(field), u.new("spec.parallelism")
	mode := u.new("spec.completionMode")
	if tree.Equal(before, after) || slices.ContainsFunc([]*tree.Node{before, after, parallelism, mode}, isUnknown) ||
		!tree.Equal(mode, u.old("spec.completionMode")) {
		return
	}
	if mode.Str() != "Indexed" {
		// It may differ although neither manifest has it, since it defaults to 1 only without parallelism.
		u.refuse(tree.ParsePath(field), field, "cannot change once the Job exists, unless that is Indexed")
	} else if !tree.Equal(after, parallelism) {
		u.refuse(tree.ParsePath(field), field, "can change only to the value of spec.parallelism")
	}
}
