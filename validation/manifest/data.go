package manifest

import (
	"encoding/json"
	"maps"

	corev1 "k8s.io/api/core/v1"
)

func (v *validator) configMap(configMap *corev1.ConfigMap) {
	size := dataSize(v, top("data"), configMap.Data) + dataSize(v, top("binaryData"), configMap.BinaryData)
	if size > corev1.MaxSecretSize {
		v.invalid(top("data"), nil, "may hold at most 1 MiB, binaryData included").restsOn("binaryData")
	}
	for key := range configMap.BinaryData {
		if _, repeated := configMap.Data[key]; repeated {
			v.invalid(top("data").key(key), nil, "may not be a key of binaryData too").restsOn("binaryData")
		}
	}
}

// dataSize checks the keys and adds up the values' lengths.
func dataSize[T string | []byte](v *validator, p *place, data map[string]T) (size int) {
	for key, value := range data {
		size += len(value)
		if complaint := dataKey(key); complaint != "" {
			v.invalid(p.key(key), nil, "is a key, which "+complaint)
		}
	}
	return size
}

func (v *validator) secret(secret *corev1.Secret) {
	p := top("data")
	data := secret.Data
	dataSize(v, p, data)
	dataSize(v, top("stringData"), secret.StringData)
	if len(secret.StringData) > 0 {
		data = make(map[string][]byte, len(data)+len(secret.StringData))
		maps.Copy(data, secret.Data)
		for key, value := range secret.StringData {
			data[key] = []byte(value)
		}
	}
	size := 0
	for _, value := range data {
		size += len(value)
	}
	if size > corev1.MaxSecretSize {
		v.invalid(p, nil, "may hold at most 1 MiB, stringData included").restsOn("stringData")
	}
	v.typedSecret(secret, data)
}

func (v *validator) typedSecret(secret *corev1.Secret, data map[string][]byte) {
	has := func(key string) bool {
		_, found := data[key]
		return found
	}
	need := func(key string, found bool) bool {
		if !found {
			v.missing(top("data").key(key), "is required in data or stringData when type is "+string(secret.Type)).
				restsOn("type", "stringData")
		}
		return found
	}
	switch secret.Type {
	case corev1.SecretTypeServiceAccountToken:
		v.require(top("metadata").child("annotations").key(corev1.ServiceAccountNameKey),
			secret.Annotations[corev1.ServiceAccountNameKey] != "")
	case corev1.SecretTypeDockercfg, corev1.SecretTypeDockerConfigJson:
		key := corev1.DockerConfigJsonKey
		source := "data"
		if secret.Type == corev1.SecretTypeDockercfg {
			key = corev1.DockerConfigKey
		}
		if _, plain := secret.StringData[key]; plain {
			source = "stringData"
		}
		// The decoder's error would quote the data.
		if need(key, has(key)) && json.Unmarshal(data[key], new(map[string]json.RawMessage)) != nil {
			v.invalid(top(source).key(key), nil, "must hold a JSON object")
		}
	case corev1.SecretTypeBasicAuth:
		need(corev1.BasicAuthPasswordKey, has(corev1.BasicAuthUsernameKey) || has(corev1.BasicAuthPasswordKey))
	case corev1.SecretTypeSSHAuth:
		need(corev1.SSHAuthPrivateKey, len(data[corev1.SSHAuthPrivateKey]) > 0)
	case corev1.SecretTypeTLS:
		need(corev1.TLSCertKey, has(corev1.TLSCertKey))
		need(corev1.TLSPrivateKeyKey, has(corev1.TLSPrivateKeyKey))
	}
}
