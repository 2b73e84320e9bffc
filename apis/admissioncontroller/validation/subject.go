package validation

import (
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/validation"
)

func subject(r *component.Report, path *field.Path, subject rbacv1.Subject) {
	shared.OneOf(r, path.Child("kind"), subject.Kind, rbacv1.UserKind, rbacv1.GroupKind, rbacv1.ServiceAccountKind)
	if subject.Name == "" {
		r.Refuse(path.Child("name"), "", "must not be empty")
	}
	switch subject.Kind {
	case rbacv1.ServiceAccountKind:
		serviceAccount(r, path, subject)
	case rbacv1.UserKind, rbacv1.GroupKind:
		userOrGroup(r, path, subject)
	}
}

func serviceAccount(r *component.Report, path *field.Path, subject rbacv1.Subject) {
	if subject.Namespace == "" {
		r.Refuse(path.Child("namespace"), "", "must be set for a ServiceAccount")
	}
	if subject.APIGroup != "" {
		r.Refuse(path.Child("apiGroup"), subject.APIGroup, "must be empty for a ServiceAccount")
	}
	if strings.Contains(subject.Namespace, wildcard) {
		r.Add(component.Suspicious, path.Child("namespace"), subject.Namespace,
			"is taken literally, so the subject exempts nobody; only the name can be *")
	} else if subject.Name != wildcard && strings.ContainsAny(subject.Name, "*:") {
		r.Add(component.Suspicious, path.Child("name"), subject.Name,
			"is neither a lone * nor the bare name of a service account, so the subject exempts nobody")
	}
}

func userOrGroup(r *component.Report, path *field.Path, subject rbacv1.Subject) {
	if subject.Namespace != "" {
		r.Refuse(path.Child("namespace"), subject.Namespace, "must be empty for a User or Group")
	}
	shared.OneOf(r, path.Child("apiGroup"), subject.APIGroup, rbacv1.GroupName)
	switch prefix, _, _ := strings.Cut(strings.TrimPrefix(subject.Name, "system:"), ":"); {
	case subject.Name == wildcard, subject.Kind == rbacv1.GroupKind && subject.Name == "system:authenticated":
		r.Add(component.Suspicious, path.Child("name"), subject.Name,
			"exempts everyone who is not a service account from all limits")
	case strings.HasPrefix(subject.Name, "system:") && (prefix == "serviceaccount" || prefix == "serviceaccounts"):
		r.Add(component.Suspicious, path.Child("name"), subject.Name,
			"exempts no service account, since those are compared only with subjects of kind ServiceAccount")
	}
}
