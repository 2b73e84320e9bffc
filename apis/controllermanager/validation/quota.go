package validation

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/validation"
	"github.com/trellis/trellis/apis/controllermanager"
)

// typedQuotaRelease is the first release that reads any config as a ResourceQuota.
const typedQuotaRelease = 112

func quotas(r *component.Report, path *field.Path, list []controllermanager.QuotaConfiguration) {
	const selectsAll = ""
	firstWith := map[string]*field.Path{}
	for i := range list {
		entry := path.Index(i)
		quotaTemplate(r, entry.Child("config"), &list[i].Config)
		shared.LabelSelector(r, entry.Child("projectSelector"), list[i].ProjectSelector,
			"Projects that reach this entry cannot be reconciled")

		selector, err := metav1.LabelSelectorAsSelector(list[i].ProjectSelector)
		if err != nil {
			continue // Reported just above.
		}
		const unused = "is never used: %s comes first and selects %s"
		if earlier, found := firstWith[selectsAll]; found {
			r.AddConflict(component.Suspicious, entry, earlier, field.OmitValueType{}, unused, earlier,
				"all Projects, as an entry does by default")
		} else if earlier, found := firstWith[selector.String()]; found {
			r.AddConflict(component.Suspicious, entry, earlier, field.OmitValueType{}, unused, earlier, "the same Projects")
		} else {
			firstWith[selector.String()] = entry
		}
	}
}

func quotaTemplate(r *component.Report, path *field.Path, quota *corev1.ResourceQuota) {
	if !isResourceQuota(r, path, quota) {
		return
	}
	ignored := func(set bool, name ...string) {
		if set {
			r.Add(component.Suspicious, path.Child(name[0], name[1:]...), field.OmitValueType{},
				"is ignored: Gardener takes only labels, annotations and spec.hard from the template")
		}
	}
	ignored(quota.Name != "", "metadata", "name")
	ignored(quota.Namespace != "", "metadata", "namespace")
	ignored(len(quota.Spec.Scopes) > 0, "spec", "scopes")
	ignored(quota.Spec.ScopeSelector != nil, "spec", "scopeSelector")
	limits(r, path.Child("spec", "hard"), quota.Spec.Hard)
	roomForShoots(r, path.Child("spec", "hard"), quota)
}

func isResourceQuota(r *component.Report, path *field.Path, quota *corev1.ResourceQuota) bool {
	if r.Release < typedQuotaRelease {
		right := quota.APIVersion == "v1" && quota.Kind == "ResourceQuota"
		if !right {
			detail := "must have apiVersion v1 and kind ResourceQuota"
			if reflect.ValueOf(*quota).IsZero() {
				detail = "is required"
			}
			r.Add(component.Invalid, path, field.OmitValueType{}, "%s before Gardener %s, which otherwise refuses to start",
				detail, component.ReleaseName(typedQuotaRelease))
		}
		return right
	}
	const foreign = "is not %s, but Gardener reads the template as a v1 ResourceQuota anyway " +
		"and drops all other fields, which can leave Projects without limits"
	switch {
	case quota.Kind != "" && quota.Kind != "ResourceQuota":
		r.Add(component.Harmful, path.Child("kind"), quota.Kind, foreign, "ResourceQuota")
	case quota.APIVersion != "" && quota.APIVersion != "v1":
		r.Add(component.Harmful, path.Child("apiVersion"), quota.APIVersion, foreign, "v1")
	default:
		return true
	}
	return false
}

func limits(r *component.Report, path *field.Path, hard corev1.ResourceList) {
	if len(hard) == 0 {
		r.Add(component.Suspicious, path, field.OmitValueType{},
			"is missing or empty, so the selected Projects get a quota without limits and lose those that they had")
	}
	for _, name := range slices.Sorted(maps.Keys(hard)) {
		quantity := hard[name]
		fault := ""
		known, counted := quotaResource(string(name))
		switch {
		case !known:
			fault = "is not a resource that a quota can limit"
		case quantity.Sign() < 0:
			fault = "is negative"
		case counted && quantity.MilliValue()%1000 != 0:
			fault = "is not a whole number"
		default:
			continue
		}
		r.Add(component.Harmful, path.Key(string(name)), quantity.String(),
			"%s, so the API server refuses the quota and the selected Projects go to phase Failed", fault)
	}
}

// quotaResource says whether the API server accepts a name in spec.hard, and whether it then demands a whole number.
func quotaResource(name string) (known, counted bool) {
	if len(content.IsLabelKey(name)) > 0 {
		return false, false
	}
	if strings.Contains(name, "/") {
		return true, !strings.Contains(name, "kubernetes.io/") && !strings.HasPrefix(name, "requests.")
	}
	switch name {
	case "pods", "services", "services.nodeports", "services.loadbalancers", "replicationcontrollers",
		"resourcequotas", "secrets", "configmaps", "persistentvolumeclaims":
		return true, true
	case "cpu", "memory", "ephemeral-storage", "limits.cpu", "limits.memory", "limits.ephemeral-storage",
		"requests.cpu", "requests.memory", "requests.ephemeral-storage", "requests.storage":
		return true, false
	}
	return strings.HasPrefix(strings.TrimPrefix(name, "requests."), "hugepages-"), false
}
