package manifest

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/robfig/cron/v3"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

func (v *validator) job(job *batchv1.Job) {
	p := top("spec")
	spec := job.Spec
	// Only a Job of its own gets this default; a CronJob's template does not.
	if spec.Completions == nil && spec.Parallelism == nil {
		spec.Completions = new(int32(1))
	}
	v.jobSpec(p, &spec)
	name := top("metadata").child("name")
	if isIndexed(&spec) && job.Name != "" && dnsSubdomain(job.Name) == "" && valueOr(spec.Completions, 0) > 0 {
		if dnsLabel(fmt.Sprintf("%s-%d", job.Name, *spec.Completions-1)) != "" {
			v.invalid(name, job.Name, "must have no dot and, with the highest index, fit the 63 characters of a host name")
		}
	}
	if isTrue(spec.ManualSelector) {
		if v.require(p.child("selector"), spec.Selector != nil) && v.labelSelector(p.child("selector"), spec.Selector) {
			v.selectsTemplate(p, spec.Selector, spec.Template.Labels)
		}
		return
	}
	if len(job.Name) > 63 && dnsSubdomain(job.Name) == "" {
		v.invalid(name, job.Name, "must be at most 63 characters long, because it becomes a label of the pods")
	}
	// The name of a Job with generateName is not known, and no written label can equal a new UID.
	generated := map[string]string{
		"job-name": job.Name, batchv1.JobNameLabel: job.Name, "controller-uid": "?", batchv1.ControllerUidLabel: "?",
	}
	if spec.Selector != nil && v.labelSelector(p.child("selector"), spec.Selector) &&
		unmatchedKey(spec.Selector, generated) != "" {
		v.forbid(p.child("selector"), true, "unless manualSelector is true").restsOn("manualSelector")
	}
	for key, want := range generated {
		if value, written := spec.Template.Labels[key]; written && value != want {
			v.invalidEntry(p.child("template").child("metadata").child("labels"), key,
				"is the API server's to set unless manualSelector is true").restsOn("manualSelector")
		}
	}
}

func isIndexed(spec *batchv1.JobSpec) bool {
	return valueOr(spec.CompletionMode, "") == batchv1.IndexedCompletion
}

func (v *validator) jobSpec(p *place, spec *batchv1.JobSpec) {
	atLeastIfSet(v, p.child("parallelism"), spec.Parallelism, 0)
	atLeastIfSet(v, p.child("completions"), spec.Completions, 0)
	atLeastIfSet(v, p.child("activeDeadlineSeconds"), spec.ActiveDeadlineSeconds, 0)
	atLeastIfSet(v, p.child("backoffLimit"), spec.BackoffLimit, 0)
	atLeastIfSet(v, p.child("ttlSecondsAfterFinished"), spec.TTLSecondsAfterFinished, 0)
	const managedBySince = 32
	if v.minor >= managedBySince {
		v.textIfPresent(p.child("managedBy"), spec.ManagedBy, func(name string) string {
			return cmp.Or(domainPrefixedPath(name), longerThan(name, 63))
		})
	}
	if oneOfIfPresent(v, p.child("completionMode"), spec.CompletionMode, "NonIndexed", "Indexed") {
		v.jobIndexes(p, spec)
	}
	v.podTemplate(p.child("template"), &spec.Template)
	switch restart := p.child("template").child("spec").child("restartPolicy"); spec.Template.Spec.RestartPolicy {
	case "", corev1.RestartPolicyAlways:
		oneOf(v, restart, spec.Template.Spec.RestartPolicy, "OnFailure", "Never")
	case corev1.RestartPolicyOnFailure:
		if spec.PodFailurePolicy != nil {
			v.invalid(restart, "OnFailure", "must be Never when there is a podFailurePolicy").restsOn("podFailurePolicy")
		}
	}
	known := oneOfIfPresent(v, p.child("podReplacementPolicy"), spec.PodReplacementPolicy, "TerminatingOrFailed", "Failed")
	if spec.PodFailurePolicy == nil {
		return
	}
	if known && valueOr(spec.PodReplacementPolicy, batchv1.Failed) != batchv1.Failed {
		v.invalid(p.child("podReplacementPolicy"), string(*spec.PodReplacementPolicy),
			"must be Failed when there is a podFailurePolicy").restsOn("podFailurePolicy")
	}
	rules := p.child("podFailurePolicy").child("rules")
	if !v.atMostItems(rules, len(spec.PodFailurePolicy.Rules), 20) {
		return
	}
	for i, rule := range spec.PodFailurePolicy.Rules {
		v.failureRule(rules.item(i), rule, spec)
	}
}

func (v *validator) jobIndexes(p *place, spec *batchv1.JobSpec) {
	const (
		successPolicySince = 31
		mostIndexes        = 100_000
		mostOfManyIndexes  = 10_000
	)
	success := spec.SuccessPolicy
	if v.minor < successPolicySince {
		success = nil
	}
	if !isIndexed(spec) {
		const condition = "unless completionMode is Indexed"
		v.forbid(p.child("backoffLimitPerIndex"), spec.BackoffLimitPerIndex != nil, condition).restsOn("completionMode")
		v.forbid(p.child("maxFailedIndexes"), spec.MaxFailedIndexes != nil, condition).restsOn("completionMode")
		v.forbid(p.child("successPolicy"), success != nil, condition).restsOn("completionMode")
		return
	}
	if spec.Completions == nil {
		v.missing(p.child("completions"), "is required when completionMode is Indexed").restsOn("completionMode")
		return
	}
	completions := *spec.Completions
	most := int32(mostIndexes)
	if completions < 0 {
		return
	}
	if completions > mostIndexes && spec.BackoffLimitPerIndex != nil {
		most = mostOfManyIndexes
		if spec.MaxFailedIndexes == nil {
			v.missing(p.child("maxFailedIndexes"), "is required with backoffLimitPerIndex and over 100000 completions").
				restsOn("backoffLimitPerIndex", "completions")
		}
	}
	if valueOr(spec.Parallelism, 0) > most {
		v.invalid(p.child("parallelism"), *spec.Parallelism,
			fmt.Sprintf("must be at most %d when completionMode is Indexed", most)).restsOn("completionMode")
	}
	atLeastIfSet(v, p.child("backoffLimitPerIndex"), spec.BackoffLimitPerIndex, 0)
	if betweenIfSet(v, p.child("maxFailedIndexes"), spec.MaxFailedIndexes, 0, most) &&
		valueOr(spec.MaxFailedIndexes, 0) > completions {
		v.invalid(p.child("maxFailedIndexes"), *spec.MaxFailedIndexes, "must be at most completions").restsOn("completions")
	}
	if spec.MaxFailedIndexes != nil && spec.BackoffLimitPerIndex == nil {
		v.missing(p.child("backoffLimitPerIndex"), "is required with maxFailedIndexes").restsOn("maxFailedIndexes")
	}
	if success != nil {
		v.successRules(p.child("successPolicy").child("rules"), success.Rules, completions)
	}
}

func (v *validator) successRules(list *place, rules []batchv1.SuccessPolicyRule, completions int32) {
	v.require(list, len(rules) > 0)
	v.atMostItems(list, len(rules), 20)
	for i, rule := range rules {
		p := list.item(i)
		most := int(completions)
		if rule.SucceededIndexes == nil && rule.SucceededCount == nil {
			v.missing(p, "needs succeededIndexes or succeededCount").restsOn("succeededIndexes", "succeededCount")
		}
		if rule.SucceededIndexes != nil {
			most = countIndexes(*rule.SucceededIndexes, most)
			if most < 0 {
				v.invalid(p.child("succeededIndexes"), *rule.SucceededIndexes,
					"must be rising indexes and ranges below completions, as in 1,3-5").restsOn("completions")
				most = math.MaxInt32
			}
		}
		count := rule.SucceededCount
		if atLeastIfSet(v, p.child("succeededCount"), count, 0) && int(valueOr(count, 0)) > most {
			v.invalid(p.child("succeededCount"), *count,
				"must be at most completions, and at most the number of succeededIndexes").
				restsOn("completions", "succeededIndexes")
		}
	}
}

// countIndexes returns how many indexes a text such as 1,3-5 lists, or -1 unless they rise and stay below the limit.
func countIndexes(text string, limit int) int {
	if text == "" {
		return 0
	}
	count := 0
	previous := -1
	for interval := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(interval, "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.Atoi(from)
		last, lastErr := strconv.Atoi(to)
		if firstErr != nil || lastErr != nil || first <= previous || isRange && last <= first || last >= limit {
			return -1
		}
		count += last - first + 1
		previous = last
	}
	return count
}

func (v *validator) failureRule(p *place, rule batchv1.PodFailurePolicyRule, spec *batchv1.JobSpec) {
	oneOf(v, p.child("action"), rule.Action, "FailJob", "FailIndex", "Ignore", "Count")
	if rule.Action == batchv1.PodFailurePolicyActionFailIndex && spec.BackoffLimitPerIndex == nil {
		v.invalid(p.child("action"), string(rule.Action), "needs backoffLimitPerIndex").restsOn("backoffLimitPerIndex")
	}
	if (rule.OnExitCodes == nil) == (len(rule.OnPodConditions) == 0) {
		v.invalid(p, nil, "needs exactly one of onExitCodes and onPodConditions").restsOn("onExitCodes", "onPodConditions")
	}
	v.atMostItems(p.child("onPodConditions"), len(rule.OnPodConditions), 20)
	for i, condition := range rule.OnPodConditions {
		v.text(p.child("onPodConditions").item(i).child("type"), string(condition.Type), qualifiedName)
		oneOfIfSet(v, p.child("onPodConditions").item(i).child("status"), condition.Status, "True", "False", "Unknown")
	}
	if rule.OnExitCodes != nil {
		v.exitCodes(p.child("onExitCodes"), rule.OnExitCodes, &spec.Template.Spec)
	}
}

func (v *validator) exitCodes(p *place, codes *batchv1.PodFailurePolicyOnExitCodesRequirement, pod *corev1.PodSpec) {
	oneOf(v, p.child("operator"), codes.Operator, "In", "NotIn")
	if codes.ContainerName != nil && containersByName(pod)[*codes.ContainerName] == nil {
		const detail = "must be the name of one of the containers or initContainers in the template"
		v.report(field.ErrorTypeNotFound, p.child("containerName"), *codes.ContainerName, detail).
			restsOn("template", "containers", "initContainers", "name")
	}
	v.require(p.child("values"), len(codes.Values) > 0)
	v.atMostItems(p.child("values"), len(codes.Values), 255)
	if !slices.IsSorted(codes.Values) || len(slices.Compact(slices.Clone(codes.Values))) < len(codes.Values) {
		v.invalid(p.child("values"), nil, "must rise, with no repeats")
	}
	if i := slices.Index(codes.Values, 0); i >= 0 && codes.Operator == batchv1.PodFailurePolicyOnExitCodesOpIn {
		v.invalid(p.child("values").item(i), nil, "may not be 0 when operator is In").restsOn("operator")
	}
}

// cronJobName leaves room for the suffix of a Job's name.
func cronJobName(value string) string {
	return cmp.Or(dnsSubdomain(value), longerThan(value, 52))
}

func (v *validator) cronJob(p *place, spec *batchv1.CronJobSpec) {
	v.text(p.child("schedule"), spec.Schedule, schedule)
	v.textIfPresent(p.child("timeZone"), spec.TimeZone, timeZone)
	oneOfIfSet(v, p.child("concurrencyPolicy"), spec.ConcurrencyPolicy, "Allow", "Forbid", "Replace")
	atLeastIfSet(v, p.child("startingDeadlineSeconds"), spec.StartingDeadlineSeconds, 0)
	atLeastIfSet(v, p.child("successfulJobsHistoryLimit"), spec.SuccessfulJobsHistoryLimit, 0)
	atLeastIfSet(v, p.child("failedJobsHistoryLimit"), spec.FailedJobsHistoryLimit, 0)
	job := p.child("jobTemplate").child("spec")
	v.forbid(job.child("selector"), spec.JobTemplate.Spec.Selector != nil, "in a CronJob")
	v.forbid(job.child("manualSelector"), isTrue(spec.JobTemplate.Spec.ManualSelector), "in a CronJob")
	v.jobSpec(job, &spec.JobTemplate.Spec)
}

func schedule(value string) string {
	// This comes first, because the parser panics on a zone with nothing after it.
	if strings.Contains(value, "TZ") {
		return "may not have TZ or CRON_TZ; use timeZone"
	}
	if _, err := cron.ParseStandard(value); err != nil {
		return fmt.Sprintf("must be a cron schedule: %.120s", err)
	}
	return ""
}
