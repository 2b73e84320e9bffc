package redact

import "github.com/trellis/trellis/check/result"

// GivenInTexts hides values from a Secret in some sentences, as [Given] does in a message.
func GivenInTexts(secrets []string, texts ...*string) {
	for _, text := range texts {
		shown := result.Finding{Message: *text}
		Given(&shown, secrets)
		*text = shown.Message
	}
}

// GivenInNames returns some names as [Given] would show them.
func GivenInNames(secrets, names []string) []string {
	shown := result.Finding{Via: names}
	Given(&shown, secrets)
	return shown.Via
}
