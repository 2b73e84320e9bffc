package workload

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

const (
	// LabelGarbageCollectable set to "true" has Gardener delete a ConfigMap or
	// Secret that no reference annotation names, even while it is mounted.
	LabelGarbageCollectable = "resources.gardener.cloud/garbage-collectable-reference"
	// ReferencePrefix starts the key of every reference annotation.
	ReferencePrefix = "reference.resources.gardener.cloud/"
)

// Reference is one use of a ConfigMap or a Secret by a pod.
type Reference struct {
	// Kind is "ConfigMap" or "Secret".
	Kind string
	Name string
	// Path leads from the pod spec to the volume, source, variable or pull secret.
	Path *field.Path
}

// ReferenceKey returns the key of the annotation that keeps a ConfigMap or a
// Secret from being collected. The annotation's value is the name.
func ReferenceKey(kind, name string) string {
	return ReferencePrefix + strings.ToLower(kind) + "-" + digest([]byte(name))[:8]
}

// References lists each use of a ConfigMap or a Secret by the pod: volumes,
// environments and pull secrets. Gardener's own list lacks the environment of
// init containers, although its collector deletes what they use just the same.
func References(pod *corev1.PodSpec) []Reference {
	var found references
	for i := range pod.Volumes {
		found.inVolume(&pod.Volumes[i], field.NewPath("volumes").Index(i))
	}
	for i := range pod.InitContainers {
		found.inEnvironment(&pod.InitContainers[i], field.NewPath("initContainers").Index(i))
	}
	for i := range pod.Containers {
		found.inEnvironment(&pod.Containers[i], field.NewPath("containers").Index(i))
	}
	for i, secret := range pod.ImagePullSecrets {
		found.add("", secret.Name, field.NewPath("imagePullSecrets").Index(i))
	}
	return found
}

type references []Reference

// add takes the two names that a source can hold, either of which may be empty.
func (r *references) add(configMap, secret string, path *field.Path) {
	if configMap != "" {
		*r = append(*r, Reference{Kind: "ConfigMap", Name: configMap, Path: path})
	}
	if secret != "" {
		*r = append(*r, Reference{Kind: "Secret", Name: secret, Path: path})
	}
}

func (r *references) inVolume(volume *corev1.Volume, path *field.Path) {
	r.add(valueOf(volume.ConfigMap).Name, valueOf(volume.Secret).SecretName, path)
	for i, source := range valueOf(volume.Projected).Sources {
		r.add(valueOf(source.ConfigMap).Name, valueOf(source.Secret).Name, path.Child("projected", "sources").Index(i))
	}
}

func (r *references) inEnvironment(container *corev1.Container, path *field.Path) {
	for i, source := range container.EnvFrom {
		r.add(valueOf(source.ConfigMapRef).Name, valueOf(source.SecretRef).Name, path.Child("envFrom").Index(i))
	}
	for i, variable := range container.Env {
		if source := variable.ValueFrom; source != nil {
			r.add(valueOf(source.ConfigMapKeyRef).Name, valueOf(source.SecretKeyRef).Name, path.Child("env").Index(i))
		}
	}
}

// ForceReferenceAnnotations replaces the reference annotations of the Deployment
// and its pods with those for its [References]. Run it last.
func ForceReferenceAnnotations() Option[appsv1.Deployment] {
	return infallible(func(deployment *appsv1.Deployment) {
		current := map[string]string{}
		for _, reference := range References(podOf(deployment)) {
			current[ReferenceKey(reference.Kind, reference.Name)] = reference.Name
		}
		for _, annotations := range []*map[string]string{&deployment.Annotations, &deployment.Spec.Template.Annotations} {
			others := maps.Clone(*annotations)
			maps.DeleteFunc(others, func(key, _ string) bool { return strings.HasPrefix(key, ReferencePrefix) })
			*annotations = merged(others, current)
		}
	})
}

// ForceUniqueName makes a ConfigMap or a Secret immutable and collectable, and
// ends its name with the checksum of its data. Run it once the data is final.
func ForceUniqueName[T corev1.ConfigMap | corev1.Secret]() Option[T] {
	collectable := ForceLabels[T](map[string]string{LabelGarbageCollectable: "true"})
	return func(object *T) error {
		meta := any(object).(metav1.Object)
		if meta.GetName() == "" {
			return errors.New("a unique name needs a name to start from")
		}
		suffix := "-"
		switch o := any(object).(type) {
		case *corev1.ConfigMap:
			o.Immutable = new(true)
			suffix += checksum(o.BinaryData, o.Data)
		case *corev1.Secret:
			o.Immutable = new(true)
			suffix += checksum(o.Data, o.StringData)
		}
		if name := meta.GetName(); !strings.HasSuffix(name, suffix) {
			meta.SetName(strings.TrimSuffix(name, "-") + suffix)
		}
		return collectable(object)
	}
}

// checksum is Gardener's: the keys only set the order of the values.
func checksum(binary map[string][]byte, text map[string]string) string {
	digests := make(map[string]string, len(binary)+len(text))
	for key, value := range binary {
		digests[key] = digest(value)
	}
	for key, value := range text {
		digests[key] = digest([]byte(value))
	}
	var joined []byte
	for _, key := range slices.Sorted(maps.Keys(digests)) {
		joined = append(joined, digests[key]...)
	}
	return digest(joined)[:8]
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
