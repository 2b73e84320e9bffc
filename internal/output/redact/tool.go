package redact

import (
	"cmp"
	"encoding/base64"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/load/render"
)

const maxMessage = 400

// quotation matches from where Kustomize, Helm or their libraries start to print a value or a whole object.
var quotation = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)(\n|\[patch: |with config:| in object |map\[|\[\]interface|&\{|\{\\*"|, Patch=|` +
		`: node contents|(literal sources?|for value|utf8 bytes|cannot be found in|unknown anchor|iterate over|` +
		`parse template|invalid character|invalid map key|unsupported map key|cannot (?:unmarshal|decode) !!\w+)).*`)
})

// byteList matches text that was printed as numbers.
var byteList = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` \[\d+( \d+)+\]`) })

// Quoted makes another program's error fit to show: one line, with no quoted value and none of the secrets.
func Quoted(quote *render.Quote) string {
	if quote == nil {
		return ""
	}
	secrets := append(privateTexts(quote.Sources...), quote.Secrets...)
	message := quotation().ReplaceAllString(byteList().ReplaceAllString(quote.Text, ""), "$2")
	var parts []string
	for _, secret := range secrets {
		parts = append(parts, base64.StdEncoding.EncodeToString([]byte(secret)))
		for line := range strings.Lines(secret) {
			_, value, _ := strings.Cut(line, "=")
			parts = append(parts, strings.TrimSpace(line), strings.Trim(value, " \r\n\"'"))
		}
	}
	parts = slices.DeleteFunc(parts, func(part string) bool {
		return len(part) < shortestData || !strings.Contains(message, part)
	})
	slices.SortFunc(parts, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	for _, part := range parts {
		message = strings.ReplaceAll(message, part, "***")
	}
	if len(message) > maxMessage {
		message = strings.ToValidUTF8(message[:maxMessage], "")
	}
	return strings.TrimRight(message, " :.,`")
}
