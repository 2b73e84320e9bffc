package redact

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

const quotedValue = `"(?:[^"\\\n]|\\.)*"|'[^'\n]*'`

var (
	// reference matches a value that only says where another is found.
	reference = pattern(`^(?:\$\([A-Z_a-z]\w*\)|\$\{[A-Z_a-z][\w.]*\}|\$[A-Z_]+|\{\{[^{}"']*\}\}|` + placeholder + `)$`)
	filePath  = pattern(`^(?:/[a-z._-]+){2,}$`)
	// holdsSecretData matches text that has a Secret, or a variable with a credential's name.
	holdsSecretData = pattern(`kind"?: *"?Secret\b|stringData|` +
		`name"?: *"?[A-Z_]*(?:PASSWORD|TOKEN|SECRET|KEY)"?,?\s+"?value"?:`)

	// Each of these has what is to be hidden in its last group.
	keyBlock = pattern(`(?s)(-----BEGIN [A-Z ]*KEY[A-Z ]*-----.*?(?:-----END [A-Z ]*-----|$))`)
	login    = pattern(`(://[^\s/@:]*:|(?:^|[\s="'])[\w.-]+:)((?:[^\s/"']|/[^\s/"'])[^\s"']*)@`)
	urlUser  = pattern(`(https?://)([^\s/@:]+)@`)
	userFlag = pattern(`(?:^|\s)(?:-u|--user)[ =]["']?[\w.-]+:([^\s"']+)`)
	// shortFlag knows the programs whose flag for a password is one letter.
	shortFlag = pattern(`(?:\b(?:mysql\w*|mariadb[\w-]*)\b.*? -p|\b(?:login|sshpass|mongo\w*)\b.*? -p +|` +
		`redis-cli\b.*? -a +)(` + quotedValue + `|\S+)`)
	scheme  = pattern(`\b(?:Bearer|Basic) +([\w.~+/=-]{6,})`)
	webhook = pattern(`(?:hooks\.slack\.com/\w+|/api/webhooks|/webhookb2)/([^\s"']+)`)
	issued  = pattern(`(\b(?:eyJ|gh[pousr]_|github_pat_|glpat-|AKIA|ASIA|AIza|xox[abp]-|sk_live_|sk-|hvs\.|` +
		`AGE-SECRET-KEY-)[\w.-]{16,}|\$(?:2[aby]|apr1|[156]|argon2\w*|pbkdf2[\w-]*)\$[^\s"']{8,}|ENC\[[^\]]*\])`)

	// Each of these has a name in its first group, and the value in its second.
	assignments = []func() *regexp.Regexp{
		pattern(`(?m)^[ \t-]*(?:export +)?["']?([\w.-]+)["']?[ \t]*(?:=|:[ \t])[ \t]*(` + quotedValue + `|[^\s|>{\[].*)`),
		pattern(`(?i)([\w.-]*(?:pass|pwd|secret|token|cred|key|auth|pin|salt|sig|dsn|psk)[\w.-]*)["']?[ \t]*[=:]` +
			`[ \t]*(` + quotedValue + `|[^\s"'&;,=:/?|>{\[][^\s"'&;]*)`),
		pattern(`(?m)([\w.-]+): *[|>][+-]?\r?\n[ \t]*(\S.*)`),
		pattern(`(?:^|\s)--?([\w.-]+) +(` + quotedValue + `|[^\s-]\S*)`),
		pattern(`(?m)^[ \t]*([\w.-]+) +(` + quotedValue + `|[^\s=:{]\S*)[ \t\r]*$`),
		pattern(`<([\w.-]+)>([^<]+)</`),
	}

	word   = pattern(`(?:sha\d+:)?[A-Za-z0-9]{8,}(?:\.[a-z])?`)
	binary = pattern(`^[A-Za-z0-9+][A-Za-z0-9+/]{31,}={0,2}$`)
	// terms have digits, and are no sign of chance.
	terms = pattern(`(?i)v\d+(?:alpha|beta)\d*|oauth2|k[038]s|base64|x509|ipv[46]|sha\d+|md5|s3|ec2|utf8|route53|log4j|` +
		`i18n|a[mr][dm]64|e2e|p2p|http[123]|int\d\d|float\d\d|rfc\d+|iso\d+|\dxx|p\d\d|l[2347]|\d+(?:[smhd]|[kmgt]i)`)
)

// shortestIssued is the least length of a token that has a prefix of its issuer.
const shortestIssued = 19

func isReference(text string) bool {
	return reference().MatchString(text)
}

// maskCredentials hides those parts of a text that their form, or a name before them, shows to be credentials.
func maskCredentials(text string) string {
	if len(text) < shortestValue {
		return text
	}
	if strings.Contains(text, "@") {
		text = maskMatches(text, login(), isPassword)
		text = maskMatches(text, urlUser(), nil)
	}
	// Most texts are one short word, and the other forms have several.
	if !strings.ContainsAny(text, " \t\n\f\r=:<") {
		if len(text) >= shortestIssued || strings.ContainsAny(text, "/$[") {
			text = maskMatches(maskMatches(text, webhook(), nil), issued(), nil)
		}
		return text
	}
	for _, form := range []func() *regexp.Regexp{keyBlock, userFlag, shortFlag, scheme, webhook, issued} {
		text = maskMatches(text, form(), nil)
	}
	for _, form := range assignments {
		text = maskMatches(text, form(), isAssignedCredential)
	}
	return text
}

// isPassword tells what stands between a colon and an at sign from a tag before a digest, a port and a mail address.
func isPassword(before, value, after string) bool {
	port, _, hasPath := strings.Cut(value, "/")
	isPort := hasPath && strings.Trim(port, "0123456789") == ""
	return !isPort && !strings.HasPrefix(after, "@sha") && !strings.HasSuffix(before, "mailto:")
}

func isAssignedCredential(name, value, _ string) bool {
	value = strings.TrimSpace(value)
	return namesCredential(name) && value != "true" && value != "false" && !filePath().MatchString(value)
}

// maskMatches hides the last group of each match that passes the test, which also gets the first group and the rest
// of the text. Quotes stay.
func maskMatches(text string, form *regexp.Regexp, isSecret func(first, value, after string) bool) string {
	var out strings.Builder
	copied := 0
	for _, at := range form.FindAllStringSubmatchIndex(text, -1) {
		start, end := at[len(at)-2], at[len(at)-1]
		if quote := text[start]; end-start > 1 && (quote == '"' || quote == '\'') && text[end-1] == quote {
			start, end = start+1, end-1
		}
		value := text[start:end]
		if value == "" || isReference(value) || isSecret != nil && !isSecret(text[at[2]:at[3]], value, text[end:]) {
			continue
		}
		out.WriteString(text[copied:start] + placeholder)
		copied = end
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}

// maskRandomWords hides what nothing names as a credential, and yet looks made up to be hard to guess.
func maskRandomWords(text string) string {
	if !strings.ContainsFunc(text, unicode.IsDigit) {
		return text
	}
	if binary().MatchString(text) && text != strings.ToLower(text) {
		return placeholder
	}
	return word().ReplaceAllStringFunc(text, func(found string) string {
		const longestLabel = 20
		isHost := strings.Contains(found, ".") && len(found) < longestLabel && found == strings.ToLower(found)
		if isHost || strings.Contains(found, ":") || !looksRandom(found) {
			return found
		}
		if at := strings.IndexByte(found, '.'); at >= 0 {
			return placeholder + found[at:]
		}
		return placeholder
	})
}

// looksRandom reports whether a word has digits between its letters.
func looksRandom(text string) bool {
	const longestWord = 24
	if len(text) < longestWord {
		text = terms().ReplaceAllString(text, "")
	}
	return strings.ContainsFunc(strings.TrimFunc(text, unicode.IsDigit), unicode.IsDigit)
}
