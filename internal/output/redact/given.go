package redact

import (
	"cmp"
	"slices"
	"strings"

	"github.com/trellis/trellis/check/result"
)

// shortestUnquoted keeps a secret such as "admin" from being taken for a word of a message.
const shortestUnquoted = 8

// Given hides values that have gone from a Secret into a finding's object, wherever in it they now stand.
func Given(f *result.Finding, secrets []string) {
	if len(secrets) == 0 {
		return
	}
	f.Via = slices.Clone(f.Via)
	names := []*string{&f.Path, &f.Container, &f.Object.Name, &f.Object.Namespace, &f.Remote, &f.InheritedBy, &f.ValuesKey}
	for i := range f.Via {
		names = append(names, &f.Via[i])
	}
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }
	for _, secret := range slices.SortedFunc(slices.Values(secrets), longestFirst) {
		if secret = strings.TrimSpace(secret); len(secret) < shortestData {
			continue
		}
		hide := func(text string) string { return strings.ReplaceAll(text, secret, placeholder) }
		for _, name := range names {
			*name = hide(*name)
		}
		for _, text := range []*string{&f.Message, &f.Help} {
			*text = replaceQuoted(*text, func(quoted string) string {
				// A message may have cut a long value short.
				if start := strings.TrimSuffix(quoted, "..."); len(start) >= shortestUnquoted && strings.HasPrefix(secret, start) {
					return placeholder
				}
				return hide(quoted)
			})
			if len(secret) >= shortestUnquoted {
				*text = hide(*text)
			}
		}
	}
}
