package redact

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/trellis/trellis/internal/tree"
)

// secret is a value that must not be shown, and where its text starts.
type secret struct {
	text  string
	pos   tree.Position
	isEnv bool
}

// scanner finds the secret values of a tree, and where each piece of its text starts.
type scanner struct {
	starts  []tree.Position
	secrets []secret
	// public are the strings that are shown.
	public   []string
	inSecret bool
}

func scan(root *tree.Node) *scanner {
	s := &scanner{}
	s.scan(root, root.Get("kind").Str() == "Kustomization" || root.Get("metadata") == nil && root.Get("items") == nil)
	return s
}

// scan goes by shapes as well as by names, since a name may be misspelt. It treats more keys as secret in a patch
// or a kustomization, where a value's destination is not evident.
func (s *scanner) scan(node *tree.Node, patch bool) {
	s.starts = append(s.starts, node.KeyPos)
	if node.Kind == tree.String {
		s.public = append(s.public, node.Text)
	}
	kind, named := node.Get("kind").Str(), node.Get("name") != nil
	for i := range node.Children {
		switch child := &node.Children[i]; {
		case strings.EqualFold(kind, "Secret") && !describesSecret(child.Key),
			child.Key == "stringData", child.Key == "data" && child.Kind == tree.Map && kind != "ConfigMap":
			s.inSecret = true
			s.conceal(child, false)
		case isEnvKey(child.Key), strings.EqualFold(child.Key, "environment") && child.Kind >= tree.List, child.Key == "value" && named:
			s.conceal(child, true)
		case child.Key == "kubectl.kubernetes.io/last-applied-configuration", holdsManifestSecrets(child.Str()),
			patch && slices.Contains([]string{"value", "literals", "patch", "patchesStrategicMerge"}, child.Key):
			s.conceal(child, false)
		default:
			s.scan(child, patch)
		}
	}
}

// describesSecret knows the keys of a Secret, and of a reference to one, that hold none of its data.
func describesSecret(key string) bool {
	return slices.Contains([]string{"apiVersion", "kind", "metadata", "type", "immutable", "name", "namespace", "group", "apiGroup"}, key)
}

func isEnvKey(key string) bool {
	return strings.EqualFold(key, "env") || strings.EqualFold(key, "envs")
}

// holdsManifestSecrets recognises a Secret or a container's environment, as YAML or JSON inside a string.
func holdsManifestSecrets(text string) bool {
	return strings.ContainsAny(text, "\n{") &&
		slices.ContainsFunc([]string{"kind: Secret", `"Secret"`, "stringData", "env:", `"env"`}, func(sign string) bool { return strings.Contains(text, sign) })
}

func (s *scanner) conceal(node *tree.Node, isEnv bool) {
	if isEnv && (node.Key == "name" && node.Kind == tree.String && joined(node.Text) == "" || node.Key == "valueFrom" && node.Kind == tree.Map) {
		s.scan(node, true)
		return
	}
	s.starts = append(s.starts, node.KeyPos)
	if value := joined(node.Key); value != "" {
		pos := node.KeyPos
		pos.Column += int32(utf8.RuneCountInString(node.Key[:len(node.Key)-len(value)]))
		s.secrets = append(s.secrets, secret{value, pos, isEnv})
	}
	// An unquoted value that starts with #, & or ! reads as null, and its text is there all the same.
	if len(node.Children) == 0 {
		s.secrets = append(s.secrets, secret{node.Text, node.Pos, isEnv})
	}
	for i := range node.Children {
		s.conceal(&node.Children[i], isEnv)
	}
}

// joined returns the value that a slip has made part of a key or a name, as in `{value:x}` or `name: A=x`.
func joined(name string) string {
	if at := strings.IndexAny(name, ":="); at >= 0 {
		return name[at+1:]
	}
	return ""
}
