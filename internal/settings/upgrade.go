package settings

import (
	"errors"
	"fmt"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/internal/core/kinds"
)

// Upgrade is a move of Gardener or Kubernetes to a later release.
type Upgrade struct {
	Product component.Product
	// From and To are minor versions.
	From, To int
	// spelt has those two as they were given, since a chart also sees the patch.
	spelt map[int]string
}

// ParseUpgrade takes "gardener" or "kubernetes", and two versions as the settings do.
func ParseUpgrade(product, from, to string) (Upgrade, error) {
	u := Upgrade{From: minorOf(from), To: minorOf(to)}
	switch product {
	case "gardener":
		u.Product = component.Gardener(component.OldestRelease)
	case "kubernetes":
		u.Product = component.Product{Name: "Kubernetes", Oldest: kinds.Oldest, Newest: kinds.Newest}
	default:
		return Upgrade{}, fmt.Errorf("%q cannot be upgraded: name gardener or kubernetes", product)
	}
	oldest, newest := u.Product.Oldest, u.Product.Newest
	if err := errors.Join(verifyVersion(from, oldest, newest), verifyVersion(to, oldest, newest)); err != nil {
		return Upgrade{}, fmt.Errorf("%s: %w", u.Product, err)
	}
	if u.From >= u.To {
		return Upgrade{}, fmt.Errorf("an upgrade goes to a later minor version, and 1.%d is not later than 1.%d",
			u.To, u.From)
	}
	u.spelt = map[int]string{u.From: from, u.To: to}
	return u, nil
}

// At returns the settings with one release of the product for every file, whatever the overrides say.
func (u Upgrade) At(release int, s *Settings) *Settings {
	version, isSpelt := u.spelt[release]
	if !isSpelt {
		version = component.ReleaseName(release)
	}
	pinned := *s
	if u.Product.IsGardener() {
		pinned.Flags.GardenerVersion = version
	} else {
		pinned.Flags.KubernetesVersion = version
	}
	return &pinned
}
