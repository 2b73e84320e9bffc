package workload_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	w "github.com/trellis/trellis/defaulting/workload"
)

func TestApplyNamesTheKind(t *testing.T) {
	var (
		workload  deployment
		service   corev1.Service
		account   corev1.ServiceAccount
		configMap corev1.ConfigMap
		secret    corev1.Secret
	)
	require.NoError(t, w.Apply(&workload))
	require.NoError(t, w.Apply(&service))
	require.NoError(t, w.Apply(&account))
	require.NoError(t, w.Apply(&configMap))
	require.NoError(t, w.Apply(&secret))
	assert.Equal(t, metav1.TypeMeta{APIVersion: "apps/v1", Kind: "Deployment"}, workload.TypeMeta)
	assert.Equal(t, metav1.TypeMeta{APIVersion: "v1", Kind: "Service"}, service.TypeMeta)
	assert.Equal(t, metav1.TypeMeta{APIVersion: "v1", Kind: "ServiceAccount"}, account.TypeMeta)
	assert.Equal(t, metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"}, configMap.TypeMeta)
	assert.Equal(t, metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"}, secret.TypeMeta)

	written := deployment{TypeMeta: metav1.TypeMeta{APIVersion: "apps/v1beta2"}}
	require.NoError(t, w.Apply(&written))
	assert.Equal(t, metav1.TypeMeta{APIVersion: "apps/v1beta2", Kind: "Deployment"}, written.TypeMeta)
}

func TestApplyRefusesNil(t *testing.T) {
	assert.EqualError(t, w.Apply((*deployment)(nil), w.FillReplicas(1)), "the object is nil")
	var object deployment
	assert.EqualError(t, w.Apply(&object, nil), "an option is nil")
	assert.Zero(t, object)
}
