package manifest

import (
	"strings"
	"time"

	// With the zones built in, a machine that lacks them gives the same verdict.
	_ "time/tzdata"
)

func timeZone(value string) string {
	const complaint = "must be a zone of the IANA database, such as Europe/Berlin"
	for part := range strings.SplitSeq(value, "/") {
		if part == "" || part[0] == '.' || !madeOf(part, "_+-.") {
			return complaint
		}
	}
	if _, err := time.LoadLocation(value); err != nil || strings.EqualFold(value, "Local") {
		return complaint
	}
	return ""
}
