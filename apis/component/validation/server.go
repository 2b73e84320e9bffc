package validation

import (
	"math"
	"net/netip"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
)

// Server checks both listeners, alone and against each other.
func Server(r *component.Report, path *field.Path, server component.ServerConfiguration, defaults component.Ports) {
	probes, metrics := path.Child("healthProbes"), path.Child("metrics")
	probesWork := listener(r, probes, server.HealthProbes, true)
	metricsWork := listener(r, metrics, server.Metrics, false)
	if probesWork && metricsWork && server.HealthProbes.Port == server.Metrics.Port &&
		overlap(server.HealthProbes.BindAddress, server.Metrics.BindAddress) {
		Conflict(r, component.Harmful,
			Setting[int]{metrics.Child("port"), server.Metrics.Port, defaults.Metrics}, "is the same as",
			Setting[int]{probes.Child("port"), server.HealthProbes.Port, defaults.HealthProbes}, "is the same as",
			"the second listener finds its address in use and the process exits")
	}
}

// listener checks one listener and says whether it could be opened.
func listener(r *component.Report, path *field.Path, server *component.Server, probed bool) bool {
	works := server.Port >= 0 && server.Port <= math.MaxUint16
	if !works {
		r.Add(component.Harmful, path.Child("port"), server.Port,
			"is outside 1 to 65535, so the process exits; no value turns a listener off")
	}
	address := server.BindAddress
	addressPath := path.Child("bindAddress")
	_, err := netip.ParseAddr(address)
	switch named := err != nil && address != ""; {
	case named && !isHostName(address):
		r.Add(component.Harmful, addressPath, address,
			"is neither an IP address nor a host name, so the process exits; leave out brackets, port and scheme")
		return false
	case probed && resolve(address).IsLoopback():
		r.Add(component.Suspicious, addressPath, address, "is a loopback address, which the kubelet's probes cannot reach")
	case named:
		r.Add(component.Suspicious, addressPath, address,
			"is a host name, so the process exits unless it resolves to an address of the pod")
	}
	return works
}

func isHostName(name string) bool {
	// Resolvers ignore case and a final dot, and allow underscores. Only digits and dots are a broken IP address.
	name = strings.ReplaceAll(strings.ToLower(strings.TrimSuffix(name, ".")), "_", "x")
	return len(validation.IsDNS1123Subdomain(name)) == 0 && strings.Trim(name, "0123456789.") != ""
}

// resolve returns the IP address that is meant, or the invalid one if only a resolver could tell.
func resolve(address string) netip.Addr {
	if address == "" {
		return netip.IPv6Unspecified()
	}
	if strings.EqualFold(address, "localhost") {
		address = "127.0.0.1"
	}
	ip, _ := netip.ParseAddr(address)
	return ip.Unmap()
}

func overlap(first, second string) bool {
	a, b := resolve(first), resolve(second)
	return a.IsUnspecified() || b.IsUnspecified() || (a.IsValid() && a == b) || strings.EqualFold(first, second)
}
