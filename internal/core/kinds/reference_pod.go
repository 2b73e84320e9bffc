package kinds

// PodReferences are the ways in which a pod's spec names other objects.
var PodReferences = []Reference{
	{Kind: "ServiceAccount", NameKey: "serviceAccountName"},
	{Kind: "ServiceAccount", NameKey: "serviceAccount"},
	{Kind: "PriorityClass", NameKey: "priorityClassName"},
	{Kind: "RuntimeClass", NameKey: "runtimeClassName"},
	{At: "imagePullSecrets[]", Kind: "Secret", Dispensable: true},
	{At: "initContainers[]", Within: containerReferences},
	{At: "containers[]", Within: containerReferences},
	{At: "ephemeralContainers[]", Within: containerReferences},
	{At: "volumes[]", Within: volumeReferences, IsVolume: true},
}

var containerReferences = []Reference{
	{At: "env[].valueFrom", Within: []Reference{
		{At: "configMapKeyRef", Kind: "ConfigMap", Keys: "key"},
		{At: "secretKeyRef", Kind: "Secret", Keys: "key"},
	}},
	{At: "envFrom[].configMapRef", Kind: "ConfigMap"},
	{At: "envFrom[].secretRef", Kind: "Secret"},
}

var volumeReferences = []Reference{
	{At: "configMap", Kind: "ConfigMap", Keys: "items[].key"},
	{At: "secret", Kind: "Secret", NameKey: "secretName", Keys: "items[].key"},
	{At: "projected.sources[].configMap", Kind: "ConfigMap", Keys: "items[].key"},
	{At: "projected.sources[].secret", Kind: "Secret", Keys: "items[].key"},
	{At: "persistentVolumeClaim", Kind: "PersistentVolumeClaim", NameKey: "claimName"},
	{At: "ephemeral.volumeClaimTemplate.spec", Kind: "StorageClass", NameKey: "storageClassName"},
	{At: "csi.nodePublishSecretRef", Kind: "Secret"},
	{At: "azureFile", Kind: "Secret", NameKey: "secretName"},
	{At: "cephfs.secretRef", Kind: "Secret"},
	{At: "cinder.secretRef", Kind: "Secret"},
	{At: "flexVolume.secretRef", Kind: "Secret"},
	{At: "iscsi.secretRef", Kind: "Secret"},
	{At: "rbd.secretRef", Kind: "Secret"},
	{At: "scaleIO.secretRef", Kind: "Secret"},
	{At: "storageos.secretRef", Kind: "Secret"},
}
