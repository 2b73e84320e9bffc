package redact

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// secrecy is how much the keys above a value say of it.
type secrecy uint8

const (
	ordinary secrecy = iota
	// belowCredential is inside a map such as `credentials`, which has references as well as values.
	belowCredential
	credential
	// ofSecret is the data of a Secret.
	ofSecret
)

// role is what a value of a whole object is for, as far as its surroundings tell.
type role struct {
	// key is the value's own, or else the name that stands beside it, as that of a variable does.
	key, parent string
	secrecy     secrecy
	// isFree says that the user has chosen the key, and no API.
	isFree      bool
	isEncoded   bool
	inConfigMap bool
	// inSchema says that keys are the names of fields that are described, not set.
	inSchema bool
}

// enter returns the role of the holder's entry or item.
func (r role) enter(holder *tree.Node, index int) role {
	child := &holder.Children[index]
	if holder.Kind == tree.List {
		if index > 0 && takesCredential(holder.Children[index-1].Str()) && !strings.HasPrefix(child.Text, "--") {
			r.secrecy = max(r.secrecy, credential)
		}
		return r
	}
	r.key, r.parent = child.Key, r.key
	r.inSchema = r.inSchema || r.key == "openAPIV3Schema"
	if r.inSchema || r.secrecy == ofSecret {
		return r
	}
	kind := peek(holder, "kind").Str()
	r.inConfigMap = r.inConfigMap || kind == "ConfigMap" || strings.HasPrefix(strings.ToLower(r.key), "configmap")
	r.isFree = slices.Contains([]string{"data", "annotations", "substitute"}, r.parent) ||
		isEnvKey(r.parent) && r.key != "name"
	if r.isSecretData(holder, child) {
		r.secrecy = ofSecret
		r.isEncoded = r.key != "stringData"
		return r
	}
	if r.key == "value" {
		r.isFree = true
		r.key = nameBeside(holder)
	}
	switch {
	case namesCredential(r.key) && !r.namesKeyOfSecret(holder), r.isFree && strings.EqualFold(r.key, "key"):
		r.secrecy = credential
	case r.secrecy != ordinary && !describesCredential(r.key):
		r.secrecy = belowCredential
	default:
		r.secrecy = ordinary
	}
	return r
}

func (r role) isSecretData(holder, child *tree.Node) bool {
	switch path := peek(holder, "path").Str(); {
	case strings.EqualFold(peek(holder, "kind").Str(), "Secret") && peek(holder, "apiVersion") != nil:
		return !describesSecret(r.key) && peek(holder, "metadata") != nil || r.key == "data" || r.key == "stringData"
	case r.key == "value" && peek(holder, "op") != nil:
		// A JSON patch does not say which variable, or which kind's data, it sets.
		isVariable := strings.Contains(path, "/env/") && child.Kind < tree.List
		return isVariable || strings.HasPrefix(path, "/data") || strings.HasPrefix(path, "/stringData")
	}
	return r.key == "stringData" || r.key == "binaryData" || r.key == "data" && child.Kind == tree.Map && !r.inConfigMap
}

// namesKeyOfSecret knows the fields that only say under which key a Secret has something.
func (r role) namesKeyOfSecret(holder *tree.Node) bool {
	return strings.HasSuffix(r.key, "Key") && (peek(holder, "remoteRef") != nil || strings.HasSuffix(r.parent, "Ref"))
}

// nameBeside returns what a key `value` is the value of.
func nameBeside(holder *tree.Node) string {
	for _, key := range []string{"name", "key", "path"} {
		if name := peek(holder, key).Str(); name != "" {
			return name
		}
	}
	return "value"
}

// hides reports whether nothing of a scalar may be shown.
func (r role) hides(value *tree.Node) bool {
	switch {
	case value.Text == "":
		return false
	case r.secrecy == ofSecret:
		// A controller's template for a Secret has the names of its inputs.
		return !strings.HasPrefix(value.Text, "{{") || !isReference(value.Text)
	case r.secrecy == ordinary, value.Kind == tree.Bool, value.Text == "true", value.Text == "false":
		return false
	case r.secrecy == belowCredential && (r.isName() || value.Kind != tree.String || isAmount(value.Text)):
		return false
	}
	return !isReference(value.Text) && !filePath().MatchString(value.Text)
}

// isName reports whether the value is a name, an image or a revision, which may look random and yet is no secret.
func (r role) isName() bool {
	if r.isFree || r.secrecy >= credential {
		return false
	}
	revisions := []string{"tag", "ref", "commit", "revision", "targetRevision", "uid", "images", "repository", "chart"}
	return holdsName(r.parent, r.key) || slices.Contains(revisions, r.key) ||
		slices.Contains([]string{"labels", "matchLabels", "nodeSelector", "selector"}, r.parent)
}

// standIn returns what the API server accepts in place of the value.
func (r role) standIn() string {
	text := placeholder
	if r.key == ".dockerconfigjson" || r.key == ".dockercfg" {
		text = "{}"
	}
	if r.isEncoded && (r.parent == "data" || r.parent == "binaryData") {
		return base64.StdEncoding.EncodeToString([]byte(text))
	}
	return text
}
