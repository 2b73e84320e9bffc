package schema

import (
	"encoding/base64"
	"encoding/json"
	"net"
	"net/mail"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v5"
	"k8s.io/apimachinery/pkg/util/validation"
	netutils "k8s.io/utils/net"
)

// format checks the keyword as the API server does, whose formats differ from JSON Schema's in name and meaning.
// The server's own package is not linked because it compiles many regular expressions at start.
type format struct {
	text   func(string) bool
	number func(json.Number) bool
}

// Validate implements [jsonschema.ExtSchema].
func (f format) Validate(ctx jsonschema.ValidationContext, value any) error {
	text, isText := value.(string)
	number, isNumber := value.(json.Number)
	if isText && f.text != nil && !f.text(text) || isNumber && f.number != nil && !f.number(number) {
		return ctx.Error("format", "wrong format")
	}
	return nil
}

func formatOf(s *Schema) format {
	if slices.Contains(s.Type, "integer") && (s.Format == "int32" || s.Format == "int64") {
		bits, _ := strconv.Atoi(strings.TrimPrefix(s.Format, "int"))
		return format{number: func(number json.Number) bool { return parses(strconv.ParseInt(number.String(), 10, bits)) }}
	}
	return format{text: textFormat(strings.ReplaceAll(s.Format, "-", ""))}
}

// textFormat returns nil for a format that is not checked.
func textFormat(name string) func(string) bool {
	switch name {
	case "uri":
		return func(text string) bool { return parses(url.ParseRequestURI(text)) }
	case "email":
		return func(text string) bool { return parses(mail.ParseAddress(text)) }
	case "ipv4":
		return func(text string) bool { return netutils.ParseIPSloppy(text) != nil && strings.Contains(text, ".") }
	case "ipv6":
		return func(text string) bool { return net.ParseIP(text) != nil && strings.Contains(text, ":") }
	case "cidr":
		return func(text string) bool {
			_, _, err := netutils.ParseCIDRSloppy(text)
			return err == nil
		}
	case "mac":
		return func(text string) bool { return parses(net.ParseMAC(text)) }
	case "byte":
		return func(text string) bool {
			return text != "" && !strings.ContainsAny(text, "\r\n") && parses(base64.StdEncoding.DecodeString(text))
		}
	case "date":
		return isDate
	case "datetime":
		clock := regexp.MustCompile(`^([01]\d|2[0-3])(:[0-5]\d){2}(.\d+)?(z|[+-]\d\d:\d\d)$`)
		return func(text string) bool {
			date, rest, _ := strings.Cut(strings.ToLower(text), "t")
			return isDate(date) && clock.MatchString(rest)
		}
	case "duration":
		spelt := regexp.MustCompile(`(?i)\d\s*(nano|micro|milli|sec|min|hour|day|week|([nuµm]?s|[mhdw]|hr|wk)([^a-zµ]|$))`)
		return func(text string) bool { return parses(time.ParseDuration(text)) || spelt.MatchString(text) }
	case "k8sshortname":
		return func(text string) bool { return len(validation.IsDNS1123Label(text)) == 0 }
	case "k8slongname":
		return func(text string) bool { return len(validation.IsDNS1123Subdomain(text)) == 0 }
	}
	if pattern := formatPattern(name); pattern != "" {
		return regexp.MustCompile("(?i)^(" + pattern + ")$").MatchString
	}
	return nil
}

func formatPattern(name string) string {
	const (
		hex   = `[0-9a-f]`
		label = `[0-9\pS\pL][-0-9\pS\pL]{0,62}`
	)
	const (
		uuidStart = hex + `{8}-?` + hex + `{4}-?`
		uuidEnd   = hex + `{3}-?` + hex + `{12}`
	)
	switch name {
	case "hostname":
		return label + `(\.` + label + `)*`
	case "uuid":
		return uuidStart + hex + `{4}-?` + hex + uuidEnd
	case "uuid3":
		return uuidStart + `3` + hex + `{3}-?` + hex + uuidEnd
	case "uuid4", "uuid5":
		return uuidStart + strings.TrimPrefix(name, "uuid") + hex + `{3}-?[89ab]` + uuidEnd
	case "bsonobjectid":
		return hex + `{24}`
	case "hexcolor":
		return `#?(` + hex + `{3}){1,2}`
	}
	return ""
}

func isDate(text string) bool { return parses(time.Parse(time.DateOnly, text)) }

func parses[T any](_ T, err error) bool { return err == nil }
