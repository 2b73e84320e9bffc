package fetch

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
)

// newestIn returns the tag with the highest version in a range, among those that match the filter.
func newestIn(tags []string, wanted, filter string) (string, error) {
	constraint, err := semver.NewConstraint(wanted)
	if err != nil {
		return "", errors.New("that is not a range of versions")
	}
	pattern, err := regexp.Compile(filter)
	if err != nil {
		return "", errors.New("the filter of tags is not a regular expression")
	}
	var (
		newest    *semver.Version
		newestTag string
	)
	for _, tag := range slices.Sorted(slices.Values(tags)) {
		// A registry has an underscore for the plus. A tag such as 2024 or v1 is no version to Flux.
		version, err := semver.StrictNewVersion(strings.ReplaceAll(strings.TrimPrefix(tag, "v"), "_", "+"))
		if err == nil && pattern.MatchString(tag) && constraint.Check(version) &&
			(newest == nil || !version.LessThan(newest)) {
			newest, newestTag = version, tag
		}
	}
	if newest == nil {
		return "", errors.New("no tag is in that range")
	}
	return newestTag, nil
}
