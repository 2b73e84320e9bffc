package manifest

import rbacv1 "k8s.io/api/rbac/v1"

func (v *validator) policyRules(rules []rbacv1.PolicyRule, namespaced bool) {
	for i := range rules {
		p := top("rules").item(i)
		rule := &rules[i]
		v.require(p.child("verbs"), len(rule.Verbs) > 0)
		switch urls := p.child("nonResourceURLs"); {
		case len(rule.NonResourceURLs) > 0 && namespaced:
			v.forbid(urls, true, "in a Role; use a ClusterRole")
		case len(rule.NonResourceURLs) > 0:
			v.forbid(urls, len(rule.APIGroups)+len(rule.Resources)+len(rule.ResourceNames) > 0,
				"in a rule that is also about objects")
		default:
			if len(rule.APIGroups) == 0 {
				v.missing(p.child("apiGroups"), `is required in a rule without nonResourceURLs; the core group is ""`).
					restsOn("nonResourceURLs")
			}
			if len(rule.Resources) == 0 {
				v.missing(p.child("resources"), "is required in a rule without nonResourceURLs").restsOn("nonResourceURLs")
			}
		}
	}
}

func (v *validator) aggregationRule(rule *rbacv1.AggregationRule) {
	if rule == nil {
		return
	}
	p := top("aggregationRule").child("clusterRoleSelectors")
	v.require(p, len(rule.ClusterRoleSelectors) > 0)
	for i := range rule.ClusterRoleSelectors {
		v.labelSelector(p.item(i), &rule.ClusterRoleSelectors[i])
	}
}

func (v *validator) binding(role rbacv1.RoleRef, subjects []rbacv1.Subject, namespaced bool) {
	if ref := top("roleRef"); v.require(ref, role != rbacv1.RoleRef{}) {
		oneOfIfSet(v, ref.child("apiGroup"), role.APIGroup, rbacv1.GroupName)
		v.text(ref.child("name"), role.Name, pathSegment)
		if namespaced {
			oneOf(v, ref.child("kind"), role.Kind, "Role", "ClusterRole")
		} else {
			oneOf(v, ref.child("kind"), role.Kind, "ClusterRole")
		}
	}
	for i, subject := range subjects {
		p := top("subjects").item(i)
		v.require(p.child("name"), subject.Name != "")
		switch {
		case !oneOf(v, p.child("kind"), subject.Kind, "ServiceAccount", "User", "Group"):
		case subject.Kind == rbacv1.ServiceAccountKind:
			v.textIfSet(p.child("name"), subject.Name, dnsSubdomain)
			v.forbid(p.child("apiGroup"), subject.APIGroup != "", "for a ServiceAccount")
			v.require(p.child("namespace"), namespaced || subject.Namespace != "")
		default:
			oneOfIfSet(v, p.child("apiGroup"), subject.APIGroup, rbacv1.GroupName)
		}
	}
}
