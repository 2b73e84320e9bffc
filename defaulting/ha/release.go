package ha

import (
	"cmp"
	"fmt"

	"github.com/trellis/trellis/apis/component"
)

// NewestRelease is the last release that is modelled. A release of 0 stands for it.
const NewestRelease = component.NewestRelease

func orNewest(release int) int {
	return cmp.Or(release, NewestRelease)
}

// checkRelease lets the releases before [FirstRelease] pass: they had no webhook, so nothing changes in them.
func checkRelease(release int) error {
	if release < 0 || release > NewestRelease {
		return fmt.Errorf("unknown Gardener release %d: give a minor version up to %d, or 0 for the newest",
			release, NewestRelease)
	}
	return nil
}
