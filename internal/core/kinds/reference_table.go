package kinds

var (
	rbacGroup       = []string{"rbac.authorization.k8s.io"}
	gatewayGroup    = []string{"gateway.networking.k8s.io"}
	admissionGroup  = []string{"admissionregistration.k8s.io"}
	certManager     = []string{"cert-manager.io"}
	externalSecrets = []string{"external-secrets.io"}

	// asksForCertificate are the annotations for which a controller makes the Secrets that hold the certificates.
	asksForCertificate = []string{"cert-manager.io/", "kubernetes.io/tls-acme", "cert.gardener.cloud/purpose"}

	annotatedIssuers = Reference{At: "metadata.annotations", Within: []Reference{
		{Kind: "ClusterIssuer", NameKey: "cert-manager.io/cluster-issuer", GroupKey: "cert-manager.io/issuer-group"},
		{
			Kind: "Issuer", NameKey: "cert-manager.io/issuer",
			KindKey: "cert-manager.io/issuer-kind", GroupKey: "cert-manager.io/issuer-group",
		},
	}}
	bindingReferences = []Reference{
		{At: "roleRef", KindKey: "kind"},
		{At: "subjects[]", KindKey: "kind", NamespaceKey: "namespace"},
	}
	routeReferences = []Reference{
		gatewayReference("spec.parentRefs[]", "Gateway", "sectionName", "port"),
		gatewayReference("spec.rules[].backendRefs[]", "Service", "port"),
		gatewayReference("spec.rules[].filters[].requestMirror.backendRef", "Service", "port"),
	}
)

func gatewayReference(at, kind string, ports ...string) Reference {
	return Reference{At: at, Kind: kind, KindKey: "kind", GroupKey: "group", NamespaceKey: "namespace", Ports: ports}
}

// calledService is one that the API server calls.
func calledService(at string) []Reference {
	return []Reference{{At: at, Kind: "Service", NamespaceKey: "namespace", Ports: []string{"port"}, DefaultPort: 443}}
}

func scaledTarget(at string) []Reference {
	return []Reference{{At: at, Kind: "Deployment", KindKey: "kind", AnyKind: true}}
}

// referenceTraits has a row for each kind that bears on others only by naming them, making them or being named.
var referenceTraits = []Traits{
	{Name: "RoleBinding", Groups: rbacGroup, Refers: bindingReferences},
	{Name: "ClusterRoleBinding", Groups: rbacGroup, Refers: bindingReferences},
	{Name: "Role", Groups: rbacGroup, Target: &Target{
		Mistaken: "ClusterRole", Provided: []string{"extension-apiserver-authentication-reader", "system:*"},
	}},
	{Name: "ClusterRole", Groups: rbacGroup, Target: &Target{
		Mistaken: "Role", Provided: []string{"cluster-admin", "admin", "edit", "view", "system:*"},
	}},
	{Name: "PriorityClass", Groups: []string{"scheduling.k8s.io"}, Target: &Target{
		Provided: []string{"system-cluster-critical", "system-node-critical"},
	}},
	{Name: "RuntimeClass", Groups: []string{"node.k8s.io"}, Target: &Target{IsPlatform: true}},
	{Name: "StorageClass", Groups: []string{"storage.k8s.io"}, Target: &Target{IsPlatform: true}},
	{Name: "IngressClass", Groups: []string{"networking.k8s.io"}, Target: &Target{IsPlatform: true}},

	{
		Name: "Ingress", Groups: []string{"networking.k8s.io", "extensions"},
		Refers: []Reference{
			{At: "spec.defaultBackend.service", Kind: "Service", Ports: []string{"port.number", "port.name"}},
			{At: "spec.rules[].http.paths[].backend.service", Kind: "Service", Ports: []string{"port.number", "port.name"}},
			{At: "spec.tls[]", Kind: "Secret", NameKey: "secretName"},
			{At: "spec", Kind: "IngressClass", NameKey: "ingressClassName"},
			annotatedIssuers,
		},
		Makes: []Product{
			{Kind: "Secret", Names: []string{"spec.tls[].secretName"}, OnlyIfNamed: true, IfAnnotated: asksForCertificate},
		},
	},
	{Name: "GatewayClass", Groups: gatewayGroup, Target: &Target{ClusterWide: true, IsPlatform: true}},
	{
		Name: "Gateway", Groups: gatewayGroup, Target: &Target{Ports: "listeners"},
		Refers: []Reference{
			{At: "spec", Kind: "GatewayClass", NameKey: "gatewayClassName"},
			gatewayReference("spec.listeners[].tls.certificateRefs[]", "Secret"),
			annotatedIssuers,
		},
		Makes: []Product{{
			Kind: "Secret", Names: []string{"spec.listeners[].tls.certificateRefs[].name"}, OnlyIfNamed: true,
			IfAnnotated: asksForCertificate,
		}},
	},
	{Name: "HTTPRoute", Groups: gatewayGroup, Refers: routeReferences},
	{Name: "GRPCRoute", Groups: gatewayGroup, Refers: routeReferences},
	{Name: "TLSRoute", Groups: gatewayGroup, Refers: routeReferences},
	{Name: "TCPRoute", Groups: gatewayGroup, Refers: routeReferences},
	{Name: "UDPRoute", Groups: gatewayGroup, Refers: routeReferences},

	{
		Name: "MutatingWebhookConfiguration", Groups: admissionGroup, Intercepts: true,
		Refers: calledService("webhooks[].clientConfig.service"),
	},
	{
		Name: "ValidatingWebhookConfiguration", Groups: admissionGroup, Intercepts: true,
		Refers: calledService("webhooks[].clientConfig.service"),
	},
	{Name: "APIService", Groups: []string{"apiregistration.k8s.io"}, Refers: calledService("spec.service")},
	{
		Name: "CustomResourceDefinition", Groups: []string{"apiextensions.k8s.io"},
		Refers: calledService("spec.conversion.webhook.clientConfig.service"),
	},
	{Name: "ServiceMonitor", Groups: []string{"monitoring.coreos.com"}, Monitors: true},

	{Name: "Issuer", Groups: certManager, Target: &Target{Mistaken: "ClusterIssuer"}},
	{Name: "ClusterIssuer", Groups: certManager, Target: &Target{Mistaken: "Issuer", ClusterWide: true}},
	{
		Name: "Certificate", Groups: certManager,
		Refers: []Reference{{At: "spec.issuerRef", Kind: "Issuer", KindKey: "kind", GroupKey: "group"}},
		Makes:  []Product{{Kind: "Secret", Names: []string{"spec.secretName"}, OnlyIfNamed: true, Keys: certificateKeys}},
	},
	{Name: "SecretStore", Groups: externalSecrets, Target: &Target{Mistaken: "ClusterSecretStore"}},
	{Name: "ClusterSecretStore", Groups: externalSecrets, Target: &Target{Mistaken: "SecretStore", ClusterWide: true}},
	{
		Name: "ExternalSecret", Groups: externalSecrets,
		Refers: []Reference{{At: "spec.secretStoreRef", Kind: "SecretStore", KindKey: "kind"}},
		Makes:  []Product{{Kind: "Secret", Names: []string{"spec.target.name"}, Keys: externalSecretKeys}},
	},
	{Name: "ClusterExternalSecret", Groups: externalSecrets, Makes: []Product{{
		Kind: "Secret", Names: []string{"spec.externalSecretSpec.target.name", "spec.externalSecretName"}, Everywhere: true,
	}}},
	{Name: "SealedSecret", Groups: []string{"bitnami.com"}, Makes: []Product{{Kind: "Secret", Keys: sealedSecretKeys}}},
	{
		Name: "Certificate", Groups: []string{"cert.gardener.cloud"},
		Makes: secretAt("spec.secretName", "spec.secretRef.name"),
	},
	{Name: "OnePasswordItem", Groups: []string{"onepassword.com"}, Makes: []Product{{Kind: "Secret"}}},
	{Name: "SopsSecret", Groups: []string{"isindir.github.com"}, Makes: secretAt("spec.secretTemplates[].name")},
	{Name: "VaultStaticSecret", Groups: []string{"secrets.hashicorp.com"}, Makes: secretAt("spec.destination.name")},
	{Name: "VaultDynamicSecret", Groups: []string{"secrets.hashicorp.com"}, Makes: secretAt("spec.destination.name")},
	{Name: "VaultPKISecret", Groups: []string{"secrets.hashicorp.com"}, Makes: secretAt("spec.destination.name")},
	{
		Name: "SecretProviderClass", Groups: []string{"secrets-store.csi.x-k8s.io"},
		Makes: secretAt("spec.secretObjects[].secretName"),
	},
	{Name: "Bundle", Groups: []string{"trust.cert-manager.io"}, Makes: []Product{
		{Kind: "ConfigMap", Everywhere: true},
		{Kind: "Secret", Everywhere: true},
	}},
	{Name: "ClusterPolicy", Groups: []string{"kyverno.io"}, Makes: []Product{
		{Kind: "ConfigMap", Names: []string{"spec.rules[].generate.name"}, OnlyIfNamed: true, Everywhere: true},
		{Kind: "Secret", Names: []string{"spec.rules[].generate.name"}, OnlyIfNamed: true, Everywhere: true},
	}},
	{Name: "ObjectBucketClaim", Groups: []string{"objectbucket.io"}, Makes: []Product{
		{Kind: "ConfigMap"},
		{Kind: "Secret"},
	}},
	{Name: "Cluster", Groups: []string{"postgresql.cnpg.io"}, Makes: []Product{
		{Kind: "Secret", Suffixes: []string{"-app", "-superuser", "-ca", "-server", "-replication"}},
		{Kind: "Service", Suffixes: []string{"-rw", "-ro", "-r"}},
	}},
	{Name: "Service", Groups: []string{"serving.knative.dev"}, Makes: []Product{{Kind: "Service"}}},
}

func secretAt(names ...string) []Product {
	return []Product{{Kind: "Secret", Names: names, OnlyIfNamed: true}}
}
