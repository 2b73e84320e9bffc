package validation

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
)

// credentialsHistory holds the first releases in which a section of a Seed has a credentialsRef, and in which that
// can be a WorkloadIdentity. For a few releases, Gardener took either credentialsRef or the older secretRef.
type credentialsHistory struct {
	reference, identity int
}

func backupCredentials() credentialsHistory {
	return credentialsHistory{reference: 118, identity: 128}
}

func dnsProviderCredentials() credentialsHistory {
	return credentialsHistory{reference: 135, identity: 135}
}

func domainCredentials() credentialsHistory {
	return credentialsHistory{reference: 127, identity: 135}
}

// credentials checks a section's two ways to name them. The one that the release lacks is nil.
func credentials(r *component.Report, section *field.Path, secret *corev1.SecretReference,
	reference *corev1.ObjectReference, history credentialsHistory) {
	secretPath, referencePath := section.Child("secretRef"), section.Child("credentialsRef")
	hasSecret := secret != nil && *secret != corev1.SecretReference{}
	hasReference := reference != nil && *reference != corev1.ObjectReference{}
	switch {
	case hasReference:
		credentialsReference(r, referencePath, reference, history)
		same := corev1.SecretReference{Name: reference.Name, Namespace: reference.Namespace}
		if hasSecret && (reference.Kind != "Secret" || *secret != same) {
			refuseAgainst(r, secretPath, referencePath, secret, "must be left out unless credentialsRef is the same Secret")
		}
	case hasSecret:
		required(r, secretPath.Child("name"), secret.Name)
		required(r, secretPath.Child("namespace"), secret.Namespace)
	case r.Release < history.reference:
		r.Refuse(secretPath, nil, "must name a Secret")
	default:
		r.Refuse(referencePath, nil, "must name the credentials by apiVersion, kind, name and namespace")
	}
}

func credentialsReference(
	r *component.Report, path *field.Path, reference *corev1.ObjectReference, history credentialsHistory,
) {
	subdomain(r, path.Child("name"), reference.Name)
	subdomain(r, path.Child("namespace"), reference.Namespace)
	switch kind := reference.APIVersion + " " + reference.Kind; kind {
	case "v1 Secret", "core.gardener.cloud/v1beta1 InternalSecret":
	case "security.gardener.cloud/v1alpha1 WorkloadIdentity":
		if r.Release < history.identity {
			r.Refuse(path, kind, "must not be a WorkloadIdentity before %s", r.Product.Release(history.identity))
		}
	default:
		r.Refuse(path, kind, "must have the apiVersion and kind of a Secret (v1) or a WorkloadIdentity "+
			"(security.gardener.cloud/v1alpha1)")
	}
}
