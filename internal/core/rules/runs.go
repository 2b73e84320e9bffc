package rules

// RunsAny reports whether one of the rules that the pattern covers is on.
func (s Selection) RunsAny(pattern string) bool {
	for id := range s {
		if Matches(pattern, id) {
			return true
		}
	}
	return false
}
