# METADATA
# description: Tells credentials from the settings that are merely about one.
package trellis.credential

# METADATA
# scope: document
# description: The value is or holds a credential, to judge by its form and by its name, which is in upper case.
is_in(name, value) if {
	_names_credential(name)
	_is_literal(value)
	not _is_something_else(replace(replace(name, "-", "_"), ".", "_"), value)
}

is_in(_, value) if {
	contains(value, "@")
	regex.match(`://[^/\s:@]*:[^/\s@$<{%]+@|^\w+:[^/\s@$<{%]+@(tcp|unix)\(`, value)
}

# A connection string, or an option of a program.
is_in(_, value) if {
	contains(value, "=")
	regex.match(`(?i)(password|passwd|accountkey)=[^\s;&$<{%/"']`, value)
	not regex.match(`(?i)password=(true|false)\b`, value)
}

is_in(_, value) if strings.any_prefix_match(value, _token_starts)

_token_starts := [
	"-----BEGIN EC PRIVATE KEY", "-----BEGIN OPENSSH PRIVATE KEY", "-----BEGIN PRIVATE KEY", "-----BEGIN RSA PRIVATE KEY",
	"ghp_", "github_pat_", "glpat-", "https://hooks.slack.com/services/T", "sk_live_", "xoxb-", "xoxp-",
]

_names_credential(name) if strings.any_suffix_match(name, _credential_endings)

# One of several, as in DB_PASSWORD_2.
_names_credential(name) if {
	_mentions_credential(name)
	regex.match(`(PASSWORD|SECRET|TOKEN|API_KEY)_([0-9]+|DEV|NEW|OLD|PRIMARY|PROD|SECONDARY|STAGING|TEST|VALUE)$`, name)
}

# This spares most names the regular expression.
_mentions_credential(name) if {
	some stem in _credential_stems
	contains(name, stem)
}

_credential_stems := ["API_KEY_", "PASSWORD_", "SECRET_", "TOKEN_"]

# What ends otherwise, as TOKEN_FILE or SECRET_NAME does, is about a credential and is not one.
_credential_endings := [
	"PASSWORD", "PASSWD", "PASSPHRASE", "_PASS", "_PWD", "SECRET", "TOKEN", "CREDENTIALS", "APIKEY",
	"API_KEY", "API-KEY", "ACCESS_KEY", "ACCOUNT_KEY", "APP_KEY", "AUTH_KEY", "ENCRYPTION_KEY", "LICENSE_KEY",
	"MASTER_KEY", "PRIVATE_KEY", "SECRET_KEY", "SECRETKEY", "SECRET_KEY_BASE", "SIGNING_KEY",
]

_is_literal(value) if is_number(value)

_is_literal(value) if {
	is_string(value)
	not lower(value) in _flags
	not _is_reference(value)
}

_is_reference(value) if regex.match(`\$[({]`, value)

_is_reference(value) if {
	strings.any_prefix_match(value, _reference_starts)

	# A key in base64 can start with a slash, but a path this long has more than letters and digits.
	not regex.match(`^/[A-Za-z0-9/+]{39,}=*$`, value)
}

_is_reference(value) if strings.any_suffix_match(value, _reference_endings)

_flags := {"", "0", "1", "auto", "disabled", "enabled", "false", "no", "none", "null", "off", "on", "true", "yes"}

_reference_starts := [
	"/", "./", "../", "~/", "<", "{{", "arn:", "berglas:", "file:", "http://", "https://",
	"op://", "projects/", "ref+", "sm://", "ssm:", "vault:",
]

_reference_endings := ["@azurekeyvault", ".json", ".key", ".pem", ".txt", ".yaml"]

# A switch, or the target of a proxy.
_is_something_else(name, _) if strings.any_prefix_match(name, ["ALLOW_", "DISABLE_", "ENABLE_", "REQUIRE_", "USE_"])

_is_something_else(name, _) if endswith(name, "PROXY_PASS")

# The key within a Secret object, and the name of one.
_is_something_else(name, _) if regex.match(`(PASSWORD|TOKEN)_SECRET_KEY$`, name)

_is_something_else(name, value) if {
	regex.match(`(^|_)(CA|CERTS?|CONFIG|CREDENTIALS|EXISTING|K8S|KUBECONFIG|KUBERNETES|PULL|SERVER|SSL|TLS)_SECRET$`, name)
	regex.match(`^[a-z0-9][-a-z0-9./]*$`, value)
}

_is_something_else(name, value) if {
	strings.any_suffix_match(name, ["SECRET", "CREDENTIALS"])
	not regex.match(`(^|_)(API|APP|CLIENT|JWT|SESSION)_SECRET$`, name)
	regex.match(`^[a-z0-9][-a-z0-9./]*-(certs?|credentials|creds|secrets?|tls)$`, value)
}
