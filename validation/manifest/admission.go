package manifest

import (
	"net/url"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
)

func (v *validator) validatingWebhooks(webhooks []admissionv1.ValidatingWebhook) {
	names := set[string]{}
	for i := range webhooks {
		v.webhook(top("webhooks").item(i), &webhooks[i], names)
	}
}

func (v *validator) mutatingWebhooks(webhooks []admissionv1.MutatingWebhook) {
	names := set[string]{}
	for i := range webhooks {
		p := top("webhooks").item(i)
		hook := &webhooks[i]
		oneOfIfPresent(v, p.child("reinvocationPolicy"), hook.ReinvocationPolicy, "Never", "IfNeeded")
		v.webhook(p, &admissionv1.ValidatingWebhook{
			Name: hook.Name, ClientConfig: hook.ClientConfig, Rules: hook.Rules, FailurePolicy: hook.FailurePolicy,
			MatchPolicy: hook.MatchPolicy, NamespaceSelector: hook.NamespaceSelector, ObjectSelector: hook.ObjectSelector,
			SideEffects: hook.SideEffects, TimeoutSeconds: hook.TimeoutSeconds,
			AdmissionReviewVersions: hook.AdmissionReviewVersions,
			MatchConditions:         hook.MatchConditions,
		}, names)
	}
}

func (v *validator) webhook(p *place, hook *admissionv1.ValidatingWebhook, names set[string]) {
	v.uniqueText(p.child("name"), hook.Name, webhookName, names)
	oneOfIfPresent(v, p.child("failurePolicy"), hook.FailurePolicy, "Fail", "Ignore")
	oneOfIfPresent(v, p.child("matchPolicy"), hook.MatchPolicy, "Equivalent", "Exact")
	oneOf(v, p.child("sideEffects"), valueOr(hook.SideEffects, ""), "None", "NoneOnDryRun")
	betweenIfSet(v, p.child("timeoutSeconds"), hook.TimeoutSeconds, 1, 30)
	v.labelSelector(p.child("namespaceSelector"), hook.NamespaceSelector)
	v.labelSelector(p.child("objectSelector"), hook.ObjectSelector)
	v.reviewVersions(p.child("admissionReviewVersions"), hook.AdmissionReviewVersions)
	v.matchConditions(p.child("matchConditions"), hook.MatchConditions)
	for i := range hook.Rules {
		v.admissionRule(p.child("rules").item(i), &hook.Rules[i])
	}
	v.webhookClient(p.child("clientConfig"), hook.ClientConfig.URL, hook.ClientConfig.Service)
}

func webhookName(value string) string {
	if strings.Count(value, ".") < 2 {
		return "must have at least three parts, as in check.example.com"
	}
	return dnsSubdomain(value)
}

func (v *validator) reviewVersions(p *place, versions []string) {
	if !slices.Contains(versions, "v1") && !slices.Contains(versions, "v1beta1") {
		v.missing(p, "must include v1 or v1beta1")
		return
	}
	v.texts(p, versions, dns1035Label)
	noRepeats(v, p, versions)
}

func (v *validator) webhookClient(p *place, address *string, service *admissionv1.ServiceReference) {
	switch {
	case (address == nil) == (service == nil):
		v.missing(p, "needs exactly one of url and service").restsOn("url", "service")
	case address != nil:
		v.privateText(p.child("url"), *address, webhookURL)
	default:
		p := p.child("service")
		v.require(p.child("name"), service.Name != "")
		v.require(p.child("namespace"), service.Namespace != "")
		v.portNumber(p.child("port"), valueOr(service.Port, 443))
		v.textIfSet(p.child("path"), valueOr(service.Path, ""), webhookPath)
	}
}

func webhookURL(value string) string {
	address, err := url.Parse(value)
	if err != nil || address.Scheme != "https" || address.Host == "" || address.User != nil || address.Fragment != "" ||
		address.RawQuery != "" {
		return "must be an https URL without user, query or fragment"
	}
	return ""
}

func webhookPath(value string) string {
	if value == "/" || value[0] != '/' {
		return absolutePath(value)
	}
	for segment := range strings.SplitSeq(strings.TrimSuffix(value[1:], "/"), "/") {
		if dnsSubdomain(segment) != "" {
			return "must be lower-case letters, digits, '-' and '.' between single slashes"
		}
	}
	return ""
}

func (v *validator) admissionRule(p *place, rule *admissionv1.RuleWithOperations) {
	wildcardAlone(v, p.child("operations"), rule.Operations)
	for i, operation := range rule.Operations {
		oneOf(v, p.child("operations").item(i), operation, "CREATE", "UPDATE", "DELETE", "CONNECT", "*")
	}
	wildcardAlone(v, p.child("apiGroups"), rule.APIGroups)
	wildcardAlone(v, p.child("apiVersions"), rule.APIVersions)
	v.texts(p.child("apiVersions"), rule.APIVersions, anyText)
	v.require(p.child("resources"), len(rule.Resources) > 0)
	v.texts(p.child("resources"), rule.Resources, anyText)
	if len(rule.Resources) > 1 && slices.Contains(rule.Resources, "*/*") {
		v.invalid(p.child("resources"), nil, "may have nothing else beside */*")
	}
	oneOfIfPresent(v, p.child("scope"), rule.Scope, "Cluster", "Namespaced", "*")
}

// wildcardAlone checks a required list.
func wildcardAlone[T ~string](v *validator, p *place, values []T) {
	if v.require(p, len(values) > 0) && len(values) > 1 && slices.Contains(values, "*") {
		v.invalid(p, nil, "may have nothing else beside *")
	}
}

// matchConditions does not compile the expressions.
func (v *validator) matchConditions(list *place, conditions []admissionv1.MatchCondition) {
	v.atMostItems(list, len(conditions), 64)
	names := set[string]{}
	for i, condition := range conditions {
		v.uniqueText(list.item(i).child("name"), condition.Name, qualifiedName, names)
		v.require(list.item(i).child("expression"), strings.TrimSpace(condition.Expression) != "")
	}
}

func (v *validator) admissionPolicy(p *place, spec *admissionv1.ValidatingAdmissionPolicySpec) {
	oneOfIfPresent(v, p.child("failurePolicy"), spec.FailurePolicy, "Fail", "Ignore")
	if constraints := p.child("matchConstraints"); v.require(constraints, spec.MatchConstraints != nil) {
		v.require(constraints.child("resourceRules"), len(spec.MatchConstraints.ResourceRules) > 0)
		v.matchResources(constraints, spec.MatchConstraints)
	}
	v.matchConditions(p.child("matchConditions"), spec.MatchConditions)
	if len(spec.Validations)+len(spec.AuditAnnotations) == 0 {
		v.missing(p.child("validations"), "or auditAnnotations is required").restsOn("auditAnnotations")
	}
	for i, validation := range spec.Validations {
		p := p.child("validations").item(i)
		v.require(p.child("expression"), strings.TrimSpace(validation.Expression) != "")
		oneOfIfPresent(v, p.child("reason"), validation.Reason,
			"Unauthorized", "Forbidden", "Invalid", "RequestEntityTooLarge")
	}
}

func (v *validator) admissionPolicyBinding(p *place, spec *admissionv1.ValidatingAdmissionPolicyBindingSpec) {
	v.text(p.child("policyName"), spec.PolicyName, dnsSubdomain)
	actions := p.child("validationActions")
	v.require(actions, len(spec.ValidationActions) > 0)
	noRepeats(v, actions, spec.ValidationActions)
	for i, action := range spec.ValidationActions {
		oneOf(v, actions.item(i), action, "Deny", "Warn", "Audit")
	}
	if slices.Contains(spec.ValidationActions, admissionv1.Deny) &&
		slices.Contains(spec.ValidationActions, admissionv1.Warn) {
		v.invalid(actions, nil, "may not have both Deny and Warn")
	}
	if ref := spec.ParamRef; ref != nil {
		if (ref.Name == "") == (ref.Selector == nil) {
			v.invalid(p.child("paramRef"), nil, "needs exactly one of name and selector").restsOn("name", "selector")
		}
		oneOf(v, p.child("paramRef").child("parameterNotFoundAction"), valueOr(ref.ParameterNotFoundAction, ""),
			"Allow", "Deny")
	}
	if spec.MatchResources != nil {
		v.matchResources(p.child("matchResources"), spec.MatchResources)
	}
}

func (v *validator) matchResources(p *place, match *admissionv1.MatchResources) {
	oneOfIfPresent(v, p.child("matchPolicy"), match.MatchPolicy, "Equivalent", "Exact")
	v.labelSelector(p.child("namespaceSelector"), match.NamespaceSelector)
	v.labelSelector(p.child("objectSelector"), match.ObjectSelector)
	for i := range match.ResourceRules {
		v.admissionRule(p.child("resourceRules").item(i), &match.ResourceRules[i].RuleWithOperations)
	}
	for i := range match.ExcludeResourceRules {
		v.admissionRule(p.child("excludeResourceRules").item(i), &match.ExcludeResourceRules[i].RuleWithOperations)
	}
}
