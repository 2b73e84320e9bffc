package redact

import (
	"slices"
	"strings"
	"unicode"
)

// wordsOf splits a name in any of the usual spellings into words in lower case, and drops its digits.
func wordsOf(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

var (
	// credentialEndings end a word that makes a name that of a credential, wherever it stands in it.
	credentialEndings = []string{
		"password", "passwords", "passwd", "passphrase", "secret", "secrets", "token", "tokens", "credential",
		"credentials", "creds", "apikey", "accesskey", "secretkey", "privatekey", "requirepass", "masterauth",
	}
	// credentialLastWords do so only at the end.
	credentialLastWords = strings.Fields(`pass pwd pw pin psk salt pepper dsn auth authorization passcode license cookie
		seed signature sig`)
	// descriptions end the name of something about a credential, such as where it is.
	descriptions = strings.Fields(`name names namespace namespaces ref refs file files path paths dir directory url uri
		endpoint host server address port type kind mode method provider driver class policy enabled enable required ttl
		timeout lifetime duration interval expiry expiration seconds length size limit header audience audiences issuer
		store engine backend format version selector label labels annotations prefix property field role region key`)
	// plainKeys stand before "key" in the name of one that opens nothing.
	plainKeys = strings.Fields(`topology label labels annotation public values password username token sort cache
		partition primary config map taint toleration selector tag group index`)
)

// namesCredential reports whether a key, a variable or a flag says that its value is a credential. It is narrower than
// isCredentialName, since what it passes over is still judged by its form.
func namesCredential(name string) bool {
	words := wordsOf(name)
	if len(words) == 0 || slices.Contains(words, "existing") || slices.Contains(words, "pull") {
		return false
	}
	last := words[len(words)-1]
	if last == "key" || last == "keys" {
		return len(words) > 1 && !slices.Contains(plainKeys, words[len(words)-2])
	}
	isCredential := func(word string) bool {
		return slices.ContainsFunc(credentialEndings, func(ending string) bool { return strings.HasSuffix(word, ending) })
	}
	isKeyData := len(words) > 1 && words[len(words)-2] == "key" && last == "data"
	// In a name such as external-secrets.io/owner, the domain says nothing.
	if at := strings.LastIndexByte(name, '/'); at >= 0 {
		words = wordsOf(name[at:])
	}
	return isKeyData || slices.Contains(credentialLastWords, last) ||
		slices.ContainsFunc(words, isCredential) && !slices.Contains(descriptions, last)
}

// describesCredential reports whether a key inside a credential's map holds something else than the credential.
func describesCredential(key string) bool {
	words := wordsOf(key)
	return len(words) > 0 && slices.Contains(descriptions, words[len(words)-1])
}

// takesCredential reports whether an argument is a flag whose value, the next argument, is a credential.
func takesCredential(argument string) bool {
	return strings.HasPrefix(argument, "-") && !strings.ContainsAny(argument, "= \n") && namesCredential(argument)
}
