package redact

import (
	"slices"
	"strings"
)

// isCredentialName reports whether a key says that its value is a credential.
func isCredentialName(key string) bool {
	key = strings.ToLower(key)
	endings := []string{"pass", "passwd", "password", "passphrase", "pwd", "pin", "secret", "token", "key", "code"}
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(key, ending) })
}

// hasCredentialForm recognises what is no name, wherever it stands: a URL, a login, a PEM block, an issuer's token.
func hasCredentialForm(text string) bool {
	if strings.Contains(text, "://") || strings.Contains(text, "-----") {
		return true
	}
	login, rest, found := strings.Cut(text, "@")
	if found && strings.Contains(login, ":") && !strings.HasPrefix(rest, "sha") {
		return true
	}
	const shortestToken = 20
	starts := []string{"eyJ", "ghp_", "gho_", "ghs_", "github_pat_", "glpat-", "AKIA", "xoxb-", "xoxp-", "sk_live_"}
	return len(text) >= shortestToken &&
		slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(text, start) })
}
