package remote

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"strings"
)

// Key is what the lock knows a source by. It has no credentials.
type Key struct {
	Kind Kind `yaml:"kind"`
	// URL lacks the user, the password, the query and the fragment.
	URL string `yaml:"url"`
	// Query is the start of the query's digest, which keeps sources apart without giving a token away.
	Query          string `yaml:"query,omitempty"`
	Name           string `yaml:"name,omitempty"`
	Version        string `yaml:"version,omitempty"`
	TagFilter      string `yaml:"tagFilter,omitempty"`
	SkipSubmodules bool   `yaml:"skipSubmodules,omitempty"`
}

// Key is the same for sources that differ only by who logs in.
func (s Source) Key() Key {
	key := Key{
		Kind: s.Kind, URL: PublicURL(s.URL), Name: s.Name, Version: s.Version, TagFilter: s.TagFilter,
		SkipSubmodules: s.SkipSubmodules,
	}
	address, _, _ := strings.Cut(s.URL, "#")
	if _, query, _ := strings.Cut(address, "?"); query != "" {
		key.Query = fmt.Sprintf("%.8x", sha256.Sum256([]byte(query)))
	}
	if s.Kind == Chart || s.Kind == Artifact {
		key.URL = strings.TrimRight(key.URL, "/")
	}
	return key
}

// PublicURL returns a URL, or an address such as git@host:path, without the parts that may be secret.
func PublicURL(address string) string {
	scheme, rest := "", address
	if before, after, found := strings.Cut(address, "://"); found && !strings.ContainsAny(before, "@?#") {
		scheme, rest = before+"://", after
	}
	// In what does not parse, a password may have any character.
	authority := rest
	if _, err := url.Parse(address); err == nil || scheme == "" {
		authority = rest[:strings.IndexAny(rest+"/", "/?#")]
	}
	start := strings.LastIndex(authority, "@") + 1
	if strings.ContainsAny(rest[:start], "?#") {
		// What follows is a host or the rest of a query.
		return scheme + "..."
	}
	rest = rest[start:]
	return scheme + rest[:strings.IndexAny(rest+"?", "?#")]
}

// String names the source for a person.
func (k Key) String() string {
	name := k.URL
	if k.Name != "" {
		name = k.Name + " from " + name
	}
	if k.Version != "" {
		name += " at " + k.Version
	}
	return string(k.Kind) + " " + name
}

// Compare gives the order of the lock.
func (k Key) Compare(other Key) int {
	return cmp.Or(
		cmp.Compare(k.Kind, other.Kind), cmp.Compare(k.URL, other.URL), cmp.Compare(k.Query, other.Query),
		cmp.Compare(k.Name, other.Name), cmp.Compare(k.Version, other.Version), cmp.Compare(k.TagFilter, other.TagFilter),
		cmp.Compare(fmt.Sprint(k.SkipSubmodules), fmt.Sprint(other.SkipSubmodules)),
	)
}
