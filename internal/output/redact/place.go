// Package redact keeps secrets out of what is shown. Messages, excerpts and diffs show a document's structure, and a
// value only where it is known to be harmless.
package redact

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// placeholder stands in for what is not shown.
const placeholder = "<hidden>"

// zone is a part of an object in which one rule says what may be shown.
type zone uint8

const (
	// fields have keys that an API has chosen, so a key tells what its value is.
	fields zone = iota
	// labels have keys and values that are names.
	labels
	// freeEntries, such as annotations, have names for keys and anything for values.
	freeEntries
	// freeText, such as arguments, may be anything.
	freeText
	// environment is a container's variables, and secretData a Secret's content or what may become that.
	environment
	secretData
)

// place is where a value stands.
type place struct {
	// key and parent are the two nearest map keys.
	key, parent string
	zone        zone
	// depth counts the map keys since the zone started.
	depth int
	// inPatch says that values are bound for another object, so that a key does not tell what they become.
	inPatch bool
}

func placeOf(root *tree.Node) place {
	isObject := peek(root, "metadata") != nil || peek(root, "items") != nil
	return place{inPatch: !isObject || peek(root, "kind").Str() == "Kustomization"}
}

func placeOfDocument(doc *tree.Document) place {
	if doc.Part != nil {
		return place{key: "items"}
	}
	return placeOf(doc.Root)
}

func (p place) isSecret() bool {
	return p.zone >= environment
}

// enter returns the place of an entry or item. It goes by shapes as well as by names, since a name may be misspelt.
func (p place) enter(holder, child *tree.Node) place {
	if holder.Kind == tree.Map {
		p.key, p.parent = child.Key, p.key
		p.depth++
	}
	if p.zone == environment && child.Key == "valueFrom" && child.Kind == tree.Map {
		return place{key: p.key, inPatch: true}
	}
	if p.isSecret() {
		return p
	}
	if started := p.zoneStartedBy(holder, child); started > p.zone {
		p.zone, p.depth = started, 0
	}
	return p
}

func (p place) zoneStartedBy(holder, child *tree.Node) zone {
	key, kind := child.Key, peek(holder, "kind").Str()
	switch {
	case strings.EqualFold(kind, "Secret") && !describesSecret(key), key == "stringData":
		return secretData
	case key == "data" && child.Kind == tree.Map && kind != "ConfigMap":
		return secretData
	case isEnvKey(key), strings.EqualFold(key, "environment") && child.Kind >= tree.List:
		return environment
	case key == "value" && peek(holder, "name") != nil:
		return environment
	case key == "kubectl.kubernetes.io/last-applied-configuration", holdsManifestSecrets(child.Str()):
		return secretData
	}
	switch key {
	case "value", "literals", "patch", "patchesStrategicMerge":
		if p.inPatch {
			return secretData
		}
	case "args", "command":
		return freeText
	case "data", "binaryData", "annotations", "commonAnnotations", "parameters", "volumeAttributes":
		return freeEntries
	case "labels", "matchLabels", "commonLabels", "nodeSelector", "selector":
		return labels
	}
	return fields
}

// peek looks for a key among the first entries only, so that the cost of a place does not grow with its map.
func peek(node *tree.Node, key string) *tree.Node {
	const mostEntries = 64
	entries := node.Entries()
	for i := range min(len(entries), mostEntries) {
		if entries[i].Key == key {
			return &entries[i]
		}
	}
	return nil
}

// describesSecret knows the keys of a Secret, and of a reference to one, that hold none of its data.
func describesSecret(key string) bool {
	switch key {
	case "apiVersion", "kind", "metadata", "type", "immutable", "name", "namespace", "group", "apiGroup":
		return true
	}
	return false
}

func isEnvKey(key string) bool {
	return strings.EqualFold(key, "env") || strings.EqualFold(key, "envs")
}

// holdsManifestSecrets recognises a Secret or a container's environment, as YAML or JSON inside a string.
func holdsManifestSecrets(text string) bool {
	signs := []string{"kind: Secret", `"Secret"`, "stringData", "env:", `"env"`}
	return strings.ContainsAny(text, "\n{") &&
		slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) })
}

// walk visits all that a value holds, with its holder and place.
func walk(holder *tree.Node, at place, visit func(holder, child *tree.Node, at place)) {
	for i := range holder.Children {
		child := &holder.Children[i]
		inner := at.enter(holder, child)
		visit(holder, child, inner)
		walk(child, inner, visit)
	}
}
