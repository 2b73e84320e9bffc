package kinds

import "github.com/trellis/trellis/internal/core/tree"

func keysOf(values ...*tree.Node) (keys []string) {
	for _, value := range values {
		for _, entry := range value.Entries() {
			keys = append(keys, entry.Key)
		}
	}
	return keys
}

func certificateKeys(root *tree.Node) []string {
	if root.Get("spec", "keystores").IsSet() || root.Get("spec", "additionalOutputFormats").IsSet() {
		return nil
	}
	return []string{"ca.crt", "tls.crt", "tls.key"}
}

// externalSecretKeys follows the operator: a template's keys replace the fetched ones, unless it asks for a merge.
func externalSecretKeys(root *tree.Node) []string {
	spec := root.Get("spec")
	template := spec.Get("target", "template")
	if policy := spec.Get("target", "creationPolicy").Str(); policy != "" && policy != "Owner" {
		return nil
	}
	if template.Get("templateFrom").IsSet() {
		return nil
	}
	keys := keysOf(template.Get("data"))
	if len(keys) > 0 && template.Get("mergePolicy").Str() != "Merge" {
		return keys
	}
	if spec.Get("dataFrom").IsSet() {
		return nil
	}
	for _, item := range spec.Get("data").Items() {
		keys = append(keys, item.Get("secretKey").Str())
	}
	return keys
}

func sealedSecretKeys(root *tree.Node) []string {
	const patches = "sealedsecrets.bitnami.com/patch"
	template := root.Get("spec", "template")
	if root.Get("metadata", "annotations", patches).IsSet() || template.Get("metadata", "annotations", patches).IsSet() {
		return nil
	}
	return keysOf(root.Get("spec", "encryptedData"), template.Get("data"))
}
