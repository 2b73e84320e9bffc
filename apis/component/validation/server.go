package validation

import (
	"math"
	"net/netip"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
)

// Server checks the listeners for probes and metrics, alone and against each other.
func Server(r *component.Report, path *field.Path, server component.ServerConfiguration, defaults component.Ports) {
	Listeners(r, path, Probes(server.HealthProbes, defaults), Metrics(server.Metrics, defaults))
}

// Listener is one of a component's, which may be missing.
type Listener struct {
	*component.Server
	key         string
	defaultPort int
}

// The keys of the listeners.
const (
	probesKey   = "healthProbes"
	webhooksKey = "webhooks"
)

// Probes returns the listener under the key healthProbes.
func Probes(server *component.Server, defaults component.Ports) Listener {
	return Listener{server, probesKey, defaults.HealthProbes}
}

// Metrics returns the listener under the key metrics.
func Metrics(server *component.Server, defaults component.Ports) Listener {
	return Listener{server, "metrics", defaults.Metrics}
}

// Webhooks returns the listener under the key webhooks.
func Webhooks(server *component.Server, defaults component.Ports) Listener {
	return Listener{server, webhooksKey, defaults.Webhooks}
}

func (l Listener) port(parent *field.Path) Setting[int] {
	return Setting[int]{parent.Child(l.key, "port"), l.Port, l.defaultPort}
}

// Listeners checks those of one section, alone and against each other.
func Listeners(r *component.Report, path *field.Path, listeners ...Listener) {
	var open []Listener
	for _, l := range listeners {
		if l.Server == nil || !listener(r, path.Child(l.key), l) {
			continue
		}
		at := slices.IndexFunc(open, func(other Listener) bool {
			return l.Port == other.Port && overlap(l.BindAddress, other.BindAddress)
		})
		if at >= 0 {
			Conflict(r, component.Harmful, l.port(path), "is the same as", open[at].port(path), "is the same as",
				"the second listener finds its address in use and the process exits")
		}
		open = append(open, l)
	}
}

// CertificateFolder checks where the listener of webhooks finds its certificate.
func CertificateFolder(r *component.Report, server *field.Path, webhooks component.HTTPSServer) {
	if webhooks.TLS.ServerCertDir == "" {
		r.Add(component.Suspicious, server.Child(webhooksKey, "tls", "serverCertDir"), "",
			"is not set, so the certificate of the webhooks is sought under the temporary folder")
	}
}

// listener checks one listener and says whether it opens the port that it names.
func listener(r *component.Report, path *field.Path, server Listener) bool {
	works := server.Port > 0 && server.Port <= math.MaxUint16
	switch {
	case server.Port < 0 && server.key == webhooksKey:
		r.Add(component.Suspicious, path.Child("port"), server.Port,
			"is negative, so the webhooks listen on 9443, where their Service does not point")
	case !works && server.Port != 0:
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
	case server.key == probesKey && resolve(address).IsLoopback():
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
