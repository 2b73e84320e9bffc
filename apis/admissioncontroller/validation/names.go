package validation

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/admissioncontroller"
	"github.com/trellis/trellis/apis/component"
)

const wildcard = "*"

// gardenResource is a resource that the garden is known to serve.
type gardenResource struct {
	group      string
	namespaced bool
}

var gardenResources = func() map[string]gardenResource {
	const core = "core.gardener.cloud"
	known := map[string]gardenResource{}
	for resource, names := range map[gardenResource]string{
		{"", true}: "secrets configmaps serviceaccounts events resourcequotas",
		{core, true}: "shoots shootstates secretbindings quotas backupentries internalsecrets " +
			"namespacedcloudprofiles",
		{core, false}: "projects seeds cloudprofiles backupbuckets exposureclasses controllerregistrations " +
			"controllerdeployments controllerinstallations",
		{"security.gardener.cloud", true}:       "credentialsbindings workloadidentities",
		{"seedmanagement.gardener.cloud", true}: "managedseeds managedseedsets gardenlets",
		{"operations.gardener.cloud", true}:     "bastions",
		{"rbac.authorization.k8s.io", true}:     "roles rolebindings",
		{"coordination.k8s.io", true}:           "leases",
	} {
		for name := range strings.FieldsSeq(names) {
			known[name] = resource
		}
	}
	return known
}()

func namesNamespacedResource(limit admissioncontroller.ResourceLimit) bool {
	for name, known := range gardenResources {
		if known.namespaced && slices.Contains(limit.Resources, name) &&
			(slices.Contains(limit.APIGroups, known.group) || slices.Contains(limit.APIGroups, wildcard)) {
			return true
		}
	}
	return false
}

// mustNotBeEmpty is the one fault of a name that Gardener rejects.
const mustNotBeEmpty = "must not be empty"

// names checks one of a limit's lists, and says whether it can match a request.
func names(r *component.Report, path *field.Path, list []string, faultOf func(string) string) (matches bool) {
	if len(list) == 0 {
		r.Refuse(path, field.OmitValueType{}, "must have an entry, such as *")
	}
	for i, name := range list {
		switch fault := faultOf(name); {
		case name == wildcard || fault == "":
			matches = true
		case fault == mustNotBeEmpty:
			r.Refuse(path.Index(i), name, mustNotBeEmpty)
		default:
			r.Add(component.Suspicious, path.Index(i), name, "matches nothing, since names are compared exactly: %s", fault)
		}
	}
	return matches
}

func resourceFault(name string) string {
	if name == "" {
		return mustNotBeEmpty
	}
	isSingular := slices.ContainsFunc([]string{name + "s", name + "es", strings.TrimSuffix(name, "y") + "ies"},
		func(plural string) bool {
			_, isKnown := gardenResources[plural]
			return isKnown
		})
	if isSingular || len(validation.IsDNS1123Label(name)) > 0 {
		return "write the plural alone and in lower case, such as shoots"
	}
	return ""
}

func groupFault(name string) string {
	switch {
	case name == "core" || name == "v1":
		return `write "" for the group of Secrets and ConfigMaps`
	case name != "" && len(validation.IsDNS1123Subdomain(name)) > 0:
		return "write a whole group without its version, such as core.gardener.cloud"
	}
	return ""
}

func versionFault(name string) string {
	switch {
	case name == "":
		return mustNotBeEmpty
	case len(validation.IsDNS1035Label(name)) > 0:
		return "write a version without its group, such as v1beta1"
	}
	return ""
}
