package fetch

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/trellis/trellis/internal/load/remote"
)

var errPlain = errors.New("a connection without encryption is allowed only on loopback")

// vet parses a URL that may be used: one with a host, with one of the schemes, and encrypted unless it is on loopback.
func vet(address string, schemes ...string) (*url.URL, error) {
	parsed, err := url.Parse(address)
	switch {
	case err != nil || strings.ContainsFunc(address, unicode.IsControl):
		return nil, errors.New("the URL is malformed")
	case !slices.Contains(schemes, parsed.Scheme):
		return nil, fmt.Errorf("the URL's scheme must be one of %s", strings.Join(schemes, ", "))
	case parsed.Hostname() == "" || strings.HasPrefix(parsed.Host, "-") || strings.HasPrefix(parsed.User.Username(), "-"):
		return nil, errors.New("the URL has no valid host")
	case isPlain(parsed) && !isLoopback(parsed):
		return nil, errPlain
	}
	return parsed, nil
}

func isPlain(address *url.URL) bool {
	return address.Scheme == "http" || address.Scheme == "git"
}

// isLoopback asks no name server, whose answer could change before it is used.
func isLoopback(address *url.URL) bool {
	ip, err := netip.ParseAddr(address.Hostname())
	return address.Hostname() == "localhost" || err == nil && ip.IsLoopback()
}

var urlInText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[a-zA-Z][\w+.-]*://[^\s"]*[^\s"':,.)]`)
})

// withoutCredentials cleans what a library, a program or a server has said about an address.
func withoutCredentials(text, address string) string {
	text = strings.ReplaceAll(text, address, remote.PublicURL(address))
	text = urlInText().ReplaceAllStringFunc(text, remote.PublicURL)
	parsed, err := url.Parse(address)
	if err != nil {
		return text
	}
	password, _ := parsed.User.Password()
	secrets := []string{parsed.RawQuery, password, parsed.User.Username()}
	for _, values := range parsed.Query() {
		secrets = append(secrets, values...)
	}
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	for _, secret := range secrets {
		// A name such as "git" is also a word of the message.
		if len(secret) > len("git") {
			text = strings.ReplaceAll(text, secret, "***")
		}
	}
	return text
}
