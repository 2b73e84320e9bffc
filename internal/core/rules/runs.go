package rules

import "strings"

// RunsAny reports whether one of the rules that the pattern covers is on. Those about a change do not count: what
// they report is there for one comparison, and gone in the next.
func (s Selection) RunsAny(pattern string) bool {
	for id := range s {
		if Matches(pattern, id) && !strings.HasPrefix(id, "change/") {
			return true
		}
	}
	return false
}
