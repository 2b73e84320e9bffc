package manifest

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// privateText is text for a name that, when malformed, may well hold its value too, as in PASSWORD=secret.
func (v *validator) privateText(p *place, value string, check format) {
	if v.require(p, value != "") {
		if complaint := check(value); complaint != "" {
			v.invalid(p, nil, complaint)
		}
	}
}

func (v *validator) envName() format {
	const relaxedSince = 32
	if v.minor >= relaxedSince {
		return relaxedEnvName
	}
	return strictEnvName
}

func (v *validator) environment(p *place, container *corev1.Container, scope *podScope) {
	for i := range container.Env {
		p := p.child("env").item(i)
		variable := &container.Env[i]
		v.privateText(p.child("name"), variable.Name, v.envName())
		switch {
		case variable.ValueFrom == nil:
		case variable.Value != "":
			v.forbid(p.child("valueFrom"), true, "together with value").restsOn("value")
		default:
			v.valueFrom(p.child("valueFrom"), variable.ValueFrom, scope)
		}
	}
	for i, source := range container.EnvFrom {
		p := p.child("envFrom").item(i)
		v.textIfSet(p.child("prefix"), source.Prefix, v.envName())
		if (source.ConfigMapRef == nil) == (source.SecretRef == nil) {
			v.invalid(p, nil, "needs exactly one of configMapRef and secretRef").restsOn("configMapRef", "secretRef")
		}
		if source.ConfigMapRef != nil {
			v.text(p.child("configMapRef").child("name"), source.ConfigMapRef.Name, subdomainPrefix)
		}
		if source.SecretRef != nil {
			v.text(p.child("secretRef").child("name"), source.SecretRef.Name, subdomainPrefix)
		}
	}
}

// subdomainPrefix is for the references that the API server checks as it does a generateName,
// with a dash allowed at the end.
func subdomainPrefix(value string) string {
	if len(value) > 1 && strings.HasSuffix(value, "-") {
		value = value[:len(value)-2] + "x"
	}
	return dnsSubdomain(value)
}

func (v *validator) valueFrom(p *place, source *corev1.EnvVarSource, scope *podScope) {
	const filesSince = 35
	if source.FileKeyRef != nil && v.minor < filesSince {
		// The API server drops the field, and then judges the rest.
		source = source.DeepCopy()
		source.FileKeyRef = nil
	}
	v.exactlyOne(p, source, "configMapKeyRef", "secretKeyRef", "fieldRef", "resourceFieldRef")
	if ref := source.ConfigMapKeyRef; ref != nil {
		v.keyReference(p.child("configMapKeyRef"), ref.Name, ref.Key)
	}
	if ref := source.SecretKeyRef; ref != nil {
		v.keyReference(p.child("secretKeyRef"), ref.Name, ref.Key)
	}
	v.fieldReference(p.child("fieldRef"), source.FieldRef,
		"metadata.name", "metadata.namespace", "metadata.uid", "spec.nodeName", "spec.serviceAccountName",
		"status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs")
	v.resourceReference(p.child("resourceFieldRef"), source.ResourceFieldRef)
	if ref := source.FileKeyRef; ref != nil {
		p := p.child("fileKeyRef")
		v.text(p.child("key"), ref.Key, relaxedEnvName)
		v.text(p.child("path"), ref.Path, noBacksteps)
		if v.text(p.child("volumeName"), ref.VolumeName, dnsLabel) {
			v.volumeReference(p.child("volumeName"), ref.VolumeName, scope)
		}
	}
}

func (v *validator) keyReference(p *place, name, key string) {
	v.text(p.child("name"), name, dnsSubdomain)
	v.text(p.child("key"), key, dataKey)
}

// fieldReference allows one label, one annotation, and the fields given.
func (v *validator) fieldReference(p *place, ref *corev1.ObjectFieldSelector, fields ...string) {
	if ref == nil {
		return
	}
	oneOfIfSet(v, p.child("apiVersion"), ref.APIVersion, "v1")
	fieldPath, subscript, _ := strings.Cut(ref.FieldPath, "['")
	key, closed := strings.CutSuffix(subscript, "']")
	switch {
	case closed && fieldPath == "metadata.labels":
		v.text(p.child("fieldPath"), key, qualifiedName)
	case closed && fieldPath == "metadata.annotations":
		v.text(p.child("fieldPath"), key, caselessQualifiedName)
	case ref.FieldPath == "spec.host" && slices.Contains(fields, "spec.nodeName"):
		// An old name of spec.nodeName.
	case !slices.Contains(fields, ref.FieldPath):
		oneOf(v, p.child("fieldPath"), ref.FieldPath,
			slices.Concat(fields, []string{"metadata.labels['KEY']", "metadata.annotations['KEY']"})...)
	}
}

func (v *validator) resourceReference(p *place, ref *corev1.ResourceFieldSelector) {
	if ref == nil {
		return
	}
	bound, name, _ := strings.Cut(ref.Resource, ".")
	hugePages := (bound == "limits" || bound == "requests") && strings.HasPrefix(name, corev1.ResourceHugePagesPrefix)
	known := hugePages || oneOf(v, p.child("resource"), ref.Resource,
		"limits.cpu", "limits.memory", "limits.ephemeral-storage",
		"requests.cpu", "requests.memory", "requests.ephemeral-storage")
	// String caches its result in the quantity.
	divisor := ref.Divisor.DeepCopy()
	switch {
	case !known || divisor.IsZero():
	case name == "cpu":
		oneOf(v, p.child("divisor"), divisor.String(), "1m", "1")
	default:
		oneOf(v, p.child("divisor"), divisor.String(),
			"1", "1k", "1M", "1G", "1T", "1P", "1E", "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei")
	}
}
