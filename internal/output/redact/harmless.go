package redact

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// longestName is above the length of any name, label or image.
const longestName = 320

// visibleKey returns as much of an entry's key as may be shown. A slip can turn a value, or the part of it after a
// comma, into a key.
func (p place) visibleKey(holder, entry *tree.Node) string {
	key := entry.Key
	switch {
	case p.zone == freeText && p.depth > 0:
		return ""
	case p.zone > freeEntries && p.parent == "value", p.zone >= freeEntries && p.depth > 1:
		return ""
	case len(key) > longestName || hasCredentialForm(key):
		return ""
	}
	if at := strings.IndexAny(key, ":="); at >= 0 {
		key = key[:at+1]
	} else if holder.Style == tree.Flow && entry.Kind == tree.Null {
		return ""
	}
	if p.isSecret() && p.depth > 0 && !isPlainName(strings.TrimRight(key, ":=")) {
		return ""
	}
	return key
}

// visibleValue returns as much of a scalar's text as may be shown.
func (p place) visibleValue(value *tree.Node) string {
	const shortNumber = 5
	text := value.Text
	switch {
	case p.zone == environment && p.key == "name" && p.depth == 1:
		return visibleName(text, ":=")
	case p.isSecret():
		return ""
	case value.Kind == tree.Bool, text == "true", text == "false":
		return text
	case p.zone >= freeEntries && isKnownAnnotation(p.key):
		return visibleName(text, "=")
	case p.zone >= freeEntries && len(text) > shortNumber:
		return ""
	case value.Kind != tree.String || isAmount(text):
		if isCredentialName(p.key) {
			return ""
		}
		return text
	case p.zone >= freeEntries:
		return ""
	case p.zone == labels && p.depth == 1, holdsName(p.parent, p.key):
		return visibleName(text, "=")
	}
	return ""
}

// visibleName cuts off what a slip has joined to a name, as in `name: TOKEN=abc`.
func visibleName(text, joiners string) string {
	if len(text) > longestName || strings.Contains(text, "\n") || hasCredentialForm(text) {
		return ""
	}
	if at := strings.IndexAny(text, joiners); at >= 0 {
		return text[:at+1]
	}
	return text
}

func isPlainName(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '-' && r != '_' && r != '.'
	})
}

// isAmount recognises a number with or without units: a quantity, a percentage or a duration.
func isAmount(text string) bool {
	const longest = 24
	const digits = "0123456789."
	rest := strings.TrimPrefix(text, "-")
	if rest == "" || len(text) > longest {
		return false
	}
	for rest != "" {
		unit := strings.TrimLeft(rest, digits)
		if unit == rest {
			return false
		}
		rest = ""
		if next := strings.IndexAny(unit, digits); next >= 0 {
			unit, rest = unit[:next], unit[next:]
		}
		switch strings.ToLower(strings.TrimSpace(unit)) {
		case "", "%", "ns", "us", "ms", "s", "m", "h", "d", "k", "g", "t", "ki", "mi", "gi", "ti", "pi":
		case "kb", "mb", "gb", "tb", "kib", "mib", "gib", "tib":
		default:
			return false
		}
	}
	return true
}

// isKnownAnnotation knows the annotations that rules read and fixes write.
func isKnownAnnotation(key string) bool {
	domain, _, _ := strings.Cut(key, "/")
	return domain == "container.apparmor.security.beta.kubernetes.io" || domain == "helm.sh" ||
		domain == "high-availability-config.resources.gardener.cloud" || domain == "reference.resources.gardener.cloud"
}

// nameEndings end the keys of names and enums, as in claimName and restartPolicy.
var nameEndings = [...]string{
	"Name", "Names", "Namespace", "Namespaces", "Kind", "Kinds", "Group", "Groups", "Version", "Versions",
	"Policy", "Type", "Types", "Mode", "Modes", "Strategy", "Port", "Class",
}

// holdsName reports whether a field holds a name, an image or one of a fixed set of words.
func holdsName(parent, key string) bool {
	switch key {
	case "name", "names", "namespace", "namespaces", "kind", "group", "version", "type", "mode", "port", "protocol",
		"image", "newTag", "digest", "serviceAccount", "hostname", "subdomain", "host", "hosts", "hostnames",
		"operator", "effect", "scheme", "scope", "scopes", "strategy", "medium", "procMount", "mountPropagation",
		"topologyKey", "whenUnsatisfiable", "matchLabelKeys", "mismatchLabelKeys", "mountPath", "subPath", "fieldPath",
		"verbs", "resource", "resources", "operations", "sideEffects", "finalizers", "provisioner", "driver",
		"plural", "singular", "categories", "schedule", "timeZone", "sessionAffinity", "appProtocol",
		"cidr", "except", "ip", "ipFamilies", "clusterIP", "clusterIPs", "externalIPs", "loadBalancerSourceRanges",
		"whenDeleted", "whenScaled", "localhostProfile", "components", "bases", "op",
		"logLevel", "logFormat", "resourceLock", "bindAddress":
		return true
	case "add", "drop":
		return parent == "capabilities"
	case "user", "role", "level":
		return parent == "seLinuxOptions"
	case "path":
		return parent == "hostPath" || parent == "items" || parent == "serviceAccountToken"
	case "values":
		return parent == "matchExpressions" || parent == "matchFields"
	case "key":
		return strings.HasSuffix(parent, "KeyRef") ||
			slices.Contains([]string{"matchExpressions", "matchFields", "tolerations", "items"}, parent)
	}
	return slices.ContainsFunc(nameEndings[:], func(ending string) bool { return strings.HasSuffix(key, ending) })
}
