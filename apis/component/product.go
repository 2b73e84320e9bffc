package component

import (
	"cmp"
	"fmt"
	"strings"
)

// Product is the software that reads a configuration. The zero value is a program without a name or releases.
type Product struct {
	// Name is what messages call it.
	Name string
	// Oldest and Newest are the first and the last release whose fields and defaults are known, as minor versions.
	// Both are 0 for a product without releases.
	Oldest, Newest int

	isGardener bool
}

// Gardener returns the product of one of Gardener's own components that is known from the given release on. The Check
// method of such a kind follows Gardener's validation to the letter, so nothing is added to what it finds.
func Gardener(oldest int) Product {
	return Product{Name: "Gardener", Oldest: oldest, Newest: NewestRelease, isGardener: true}
}

// IsGardener reports whether the product comes from [Gardener].
func (p Product) IsGardener() bool {
	return p.isGardener
}

// String returns the product as the subject of a sentence.
func (p Product) String() string {
	return cmp.Or(p.Name, "the program")
}

// Release names a release, such as "Gardener 1.149".
func (p Product) Release(release int) string {
	return strings.TrimSpace(p.Name + " " + ReleaseName(release))
}

// Choose returns the release that the options ask for, or else the newest. It fails for one that is not known.
func (p Product) Choose(list ...Option) (int, error) {
	options := Options{Release: cmp.Or(p.Newest, NewestRelease)}
	for _, apply := range list {
		if apply == nil {
			return 0, errNilOption
		}
		apply(&options)
	}
	if p.Newest > 0 && (options.Release < p.Oldest || options.Release > p.Newest) {
		return 0, fmt.Errorf("unknown %s release %s: choose one from %s to %s",
			p.Name, ReleaseName(options.Release), ReleaseName(p.Oldest), ReleaseName(p.Newest))
	}
	return options.Release, nil
}
