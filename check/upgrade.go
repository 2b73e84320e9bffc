package check

import (
	"context"
	"fmt"

	"github.com/trellis/trellis/internal/settings"
)

// Product is what an [Upgrade] is of.
type Product string

// The products.
const (
	Gardener   Product = "gardener"
	Kubernetes Product = "kubernetes"
)

// Upgrade is a move of one product to a later minor version.
type Upgrade struct {
	Product Product
	// From and To are such as "1.34". They hold for every file, whatever the options and the settings say.
	From, To string
}

// Upgrade returns the findings that the upgrade brings to an input, each with its Release, and those that say what
// could not be checked before or after it. A baseline takes only the latter. It fails as [Checker.Check] does, and for
// an unknown product or release.
func (c *Checker) Upgrade(ctx context.Context, input Input, upgrade Upgrade) (*Result, error) {
	parsed, err := settings.ParseUpgrade(string(upgrade.Product), upgrade.From, upgrade.To)
	if err != nil {
		return nil, err
	}
	request, release, err := c.request(ctx, input)
	if err != nil {
		return nil, err
	}
	defer release()
	report, err := c.stages.Upgrade(ctx, request, parsed)
	if err != nil {
		return nil, err
	}
	result := c.resultOf(report)
	result.upgradeFlag = fmt.Sprintf("--%s-version 1.%d", upgrade.Product, parsed.To)
	return result, nil
}
