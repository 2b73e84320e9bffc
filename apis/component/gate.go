package component

// Gate is a feature gate of one component, with the releases in which it changed.
type Gate struct {
	Name string
	// First and Last are the first and the last release that know it. A First of 0 stands for all older ones.
	First, Last int
	// OnFrom is the first release in which it is true by default, or 0 if there is none.
	OnFrom int
	// LockedFrom is the first release in which it cannot be false, or 0 if there is none.
	LockedFrom int
}

// IsKnown reports whether a release has the gate.
func (g Gate) IsKnown(release int) bool {
	return g.First <= release && release <= g.Last
}

// IsLocked reports whether a release refuses to turn the gate off.
func (g Gate) IsLocked(release int) bool {
	return g.LockedFrom > 0 && g.LockedFrom <= release
}

// IsOn reports whether the feature is on in a release, given the featureGates of a configuration.
func (g Gate) IsOn(release int, written map[string]bool) bool {
	if value, isWritten := written[g.Name]; isWritten && g.IsKnown(release) {
		return value
	}
	return g.OnFrom > 0 && g.OnFrom <= release
}
