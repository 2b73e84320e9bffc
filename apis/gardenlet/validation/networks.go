package validation

import (
	"net"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/validation"
	"github.com/trellis/trellis/apis/gardenlet"
)

const (
	// mappingRelease is the first release that reserves a range for mapping addresses, which limits that of Services.
	mappingRelease = 111
	// lastIPv4VPNRelease is the last release that reserves an IPv4 range for the VPN.
	lastIPv4VPNRelease = 115
	// translationRelease is the first release in which Shoots may use the seed's IPv4 ranges, and more are reserved.
	translationRelease = 132
	// widestServicePrefix is the prefix length of the range that Services are mapped to.
	widestServicePrefix = 8
)

// addressRange is a valid CIDR of a Seed.
type addressRange struct {
	*net.IPNet
	path     *field.Path
	ofShoots bool
}

func (a addressRange) isIPv4() bool {
	return a.IP.To4() != nil
}

func (a addressRange) overlaps(other *net.IPNet) bool {
	return a.Contains(other.IP) || other.Contains(a.IP)
}

func networks(r *component.Report, path *field.Path, c gardenlet.SeedNetworks) {
	if !ipFamilies(r, path.Child("ipFamilies"), c.IPFamilies) {
		return
	}
	ranges := addressRanges(r, path, c)
	for i, current := range ranges {
		for _, earlier := range ranges[:i] {
			isTranslated := r.Release >= translationRelease && current.ofShoots != earlier.ofShoots && current.isIPv4()
			if !isTranslated && current.overlaps(earlier.IPNet) {
				refuseAgainst(r, current.path, earlier.path, current.String(), "must not overlap "+earlier.path.String())
				break
			}
		}
		for _, text := range reservedRanges(r.Release) {
			if _, reserved, _ := net.ParseCIDR(text); current.overlaps(reserved) {
				r.Refuse(current.path, current.String(), "must not overlap the reserved range %s", text)
				break
			}
		}
	}
}

// ipFamilies checks the list, and says whether ranges can be judged by it.
func ipFamilies(r *component.Report, path *field.Path, families []string) bool {
	before := len(r.Problems)
	for i, family := range families {
		shared.OneOf(r, path.Index(i), family, "IPv4", "IPv6")
	}
	if i := firstRepeated(families); i >= 0 {
		r.Refuse(path.Index(i), families[i], "must not repeat an earlier family")
	}
	return len(r.Problems) == before
}

// addressRanges checks each range alone, and returns those that pass.
func addressRanges(r *component.Report, path *field.Path, c gardenlet.SeedNetworks) (ranges []addressRange) {
	wantsIPv4 := !slices.Contains(c.IPFamilies, "IPv6")
	services := path.Child("services")
	add := func(at *field.Path, text *string, ofShoots bool) {
		if text == nil {
			return
		}
		_, network, err := net.ParseCIDR(*text)
		if err != nil {
			r.Refuse(at, *text, "must be a CIDR such as 10.0.0.0/16")
			return
		}
		current := addressRange{network, at, ofShoots}
		switch prefix, _ := network.Mask.Size(); {
		case len(c.IPFamilies) < 2 && current.isIPv4() != wantsIPv4:
			refuseAgainst(r, at, path.Child("ipFamilies"), *text, "must be of a family in ipFamilies (IPv4 by default)")
		case at == services && current.isIPv4() && prefix < widestServicePrefix && r.Release >= mappingRelease:
			r.Refuse(at, *text, "must not be wider than /%d", widestServicePrefix)
		default:
			ranges = append(ranges, current)
		}
	}
	if c.Pods != "" {
		add(path.Child("pods"), &c.Pods, false)
	}
	if c.Services != "" {
		add(services, &c.Services, false)
	}
	add(path.Child("nodes"), c.Nodes, false)
	if shoots := c.ShootDefaults; shoots != nil {
		add(path.Child("shootDefaults", "pods"), shoots.Pods, true)
		add(path.Child("shootDefaults", "services"), shoots.Services, true)
	}
	return ranges
}

func reservedRanges(release int) []string {
	ranges := []string{"fd8f:6d53:b97a:1::/96"}
	if release <= lastIPv4VPNRelease {
		ranges = append(ranges, "192.168.123.0/24")
	}
	if release >= mappingRelease {
		ranges = append(ranges, "240.0.0.0/8")
	}
	if release >= translationRelease {
		ranges = append(ranges, "241.0.0.0/8", "242.0.0.0/8", "243.0.0.0/8", "244.0.0.0/8")
	}
	return ranges
}
