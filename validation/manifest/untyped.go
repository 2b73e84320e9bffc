package manifest

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	nodev1 "k8s.io/api/node/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	apiregistrationv1 "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"
	kjson "sigs.k8s.io/json"

	"github.com/trellis/trellis/defaulting/strict"
)

// knownTypes has the API versions in which some kind has rules.
var knownTypes = sync.OnceValue(func() *runtime.Scheme {
	builder := runtime.NewSchemeBuilder(
		admissionregistrationv1.AddToScheme, apiextensionsv1.AddToScheme, apiregistrationv1.AddToScheme,
		appsv1.AddToScheme, autoscalingv1.AddToScheme, autoscalingv2.AddToScheme, batchv1.AddToScheme,
		coordinationv1.AddToScheme, corev1.AddToScheme, discoveryv1.AddToScheme, networkingv1.AddToScheme,
		nodev1.AddToScheme, policyv1.AddToScheme, rbacv1.AddToScheme, schedulingv1.AddToScheme, storagev1.AddToScheme,
	)
	scheme := runtime.NewScheme()
	utilruntime.Must(builder.AddToScheme(scheme))
	return scheme
})

func (v *validator) unstructured(object *unstructured.Unstructured) {
	data, err := json.Marshal(object.Object)
	if err != nil {
		v.notAnObject()
		return
	}
	v.raw(data)
}

// raw reads JSON into the type of its kind, and checks that.
func (v *validator) raw(data []byte) {
	var header metav1.TypeMeta
	if kjson.UnmarshalCaseSensitivePreserveInts(data, &header) != nil {
		v.notAnObject()
		return
	}
	hasVersion := v.text(top("apiVersion"), header.APIVersion, groupVersion)
	hasKind := v.require(top("kind"), header.Kind != "")
	if !hasVersion || !hasKind {
		return
	}
	kind := header.GroupVersionKind()
	typed, err := knownTypes().New(kind)
	switch {
	case err == nil:
		v.readAndCheck(data, typed, true)
	case knownTypes().IsVersionRegistered(kind.GroupVersion()):
		v.invalid(top("kind"), header.Kind, "is not a kind of "+header.APIVersion)
	case strings.HasSuffix(header.Kind, "List") && hasItems(data):
		v.readAndCheck(data, &metav1.List{}, false)
	default:
		v.readAndCheck(data, &metav1.PartialObjectMetadata{}, false)
	}
}

// hasItems tells a list from a custom resource whose kind merely ends in List.
func hasItems(data []byte) bool {
	var list struct {
		Items []json.RawMessage `json:"items"`
	}
	return kjson.UnmarshalCaseSensitivePreserveInts(data, &list) == nil && list.Items != nil
}

// readAndCheck stops at what cannot be read, as the API server does: constraints would blame the gaps.
func (v *validator) readAndCheck(data []byte, typed runtime.Object, hasEveryField bool) {
	leftOut, err := strict.Unmarshal(data, typed)
	if err != nil {
		v.notAnObject()
		return
	}
	if !hasEveryField {
		leftOut = slices.DeleteFunc(leftOut, func(e *field.Error) bool { return e.Type == field.ErrorTypeNotFound })
	}
	for _, err := range leftOut {
		v.add(err)
	}
	if len(leftOut) == 0 {
		v.object(typed)
	}
}

// notAnObject leaves out the decoder's own message, which may quote a value.
func (v *validator) notAnObject() {
	v.report(field.ErrorTypeTypeInvalid, top(""), nil, "must be a JSON object whose apiVersion and kind are strings")
}
