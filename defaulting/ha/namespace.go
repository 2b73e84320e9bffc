package ha

import (
	"slices"
	"strconv"
	"strings"
)

// Namespace is what the annotations of a Namespace ask of its workloads.
type Namespace struct {
	// FailureTolerance is nil when the annotation is absent, as it is outside
	// shoot control planes. Absent and empty give different results.
	FailureTolerance *FailureTolerance
	// Zones are distinct and sorted.
	Zones []string
	// ZonePinning is the annotation alone; [Namespace.Pins] is its effect.
	ZonePinning bool
}

// ParseNamespace reads a Namespace's settings as the webhook does, and reports
// whether the webhook considers the Namespace at all.
func ParseNamespace(labels, annotations map[string]string) (settings Namespace, considered bool) {
	settings = Namespace{
		Zones:       ParseZones(annotations[AnnotationZones]),
		ZonePinning: isTrue(annotations[AnnotationZonePinning]),
	}
	if tolerance, present := annotations[AnnotationFailureTolerance]; present {
		settings.FailureTolerance = new(FailureTolerance(tolerance))
	}
	return settings, labels[LabelConsider] == "true"
}

// ParseZones reads the value of [AnnotationZones]. Like the webhook it drops
// empty and repeated items, sorts the rest, and keeps spaces.
func ParseZones(list string) []string {
	return slices.Compact(slices.Sorted(strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' })))
}

// Pins reports whether pods are confined to the zones. Any failure tolerance,
// even the empty one, implies it.
func (n Namespace) Pins(release int) bool {
	return n.FailureTolerance != nil || n.ZonePinning && orNewest(release) >= sinceZonePinning
}

// Skips reports whether an object with these labels is hidden from the webhook.
func Skips(labels map[string]string) bool {
	_, present := labels[LabelSkip]
	return present
}

// isTrue takes text that is no boolean, such as "yes", for false.
func isTrue(text string) bool {
	if text == "" {
		return false // The usual case, for which ParseBool would allocate an error.
	}
	value, err := strconv.ParseBool(text)
	return err == nil && value
}
