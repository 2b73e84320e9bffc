package references

import (
	"slices"
	"strings"
)

// Variables lists the names in each $(NAME) that the kubelet tries to expand, and that could be a variable's.
func Variables(text string) (names []string) {
	for {
		_, rest, found := strings.Cut(text, "$")
		if !found || rest == "" {
			return names
		}
		// This also passes over the second sign of $$, which stands for one.
		text = rest[1:]
		if rest[0] != '(' {
			continue
		}
		name, after, isClosed := strings.Cut(text, ")")
		if !isClosed {
			return names
		}
		text = after
		if isVariableName(name) {
			names = append(names, name)
		}
	}
}

func isVariableName(name string) bool {
	return name != "" && !isDigit(rune(name[0])) && !strings.ContainsFunc(name, func(r rune) bool {
		return r != '_' && !isDigit(r) && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	})
}

// injectedStarts are those of the variables that the Job controller and the common webhooks for identity and
// telemetry add.
var injectedStarts = []string{"JOB_COMPLETION_INDEX", "KUBERNETES_", "AWS_", "AZURE_", "OTEL_", "DD_"}

// IsInjected reports whether a container may have the variable without asking, as it has those that describe Services.
func IsInjected(name string) bool {
	return slices.ContainsFunc(injectedStarts, func(start string) bool { return strings.HasPrefix(name, start) }) ||
		strings.HasSuffix(name, "_SERVICE_HOST") || strings.Contains(name, "_SERVICE_PORT") ||
		strings.Contains(name, "_PORT_") && (strings.Contains(name, "_TCP") || strings.Contains(name, "_UDP"))
}
