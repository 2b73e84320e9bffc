package manifest

import (
	"fmt"
	"net/netip"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	netutils "k8s.io/utils/net"
)

// A format returns what is wrong with a string that is not empty, or "".
// The common ones scan bytes: apimachinery's regular expressions, which the tests hold them to, would be most of
// Validate's time.
type format func(value string) (complaint string)

func isDigit(c byte) bool      { return '0' <= c && c <= '9' }
func isLower(c byte) bool      { return 'a' <= c && c <= 'z' }
func isLowerAlnum(c byte) bool { return isLower(c) || isDigit(c) }
func isAlnum(c byte) bool      { return isLowerAlnum(c) || 'A' <= c && c <= 'Z' }

// madeOf reports whether the value has only letters, digits and the punctuation.
func madeOf(value, punctuation string) bool {
	for i := range len(value) {
		if !isAlnum(value[i]) && strings.IndexByte(punctuation, value[i]) < 0 {
			return false
		}
	}
	return true
}

// isWord reports whether the value is lower-case letters and digits, with dashes between them.
func isWord(value string) bool {
	for i := range len(value) {
		if !isLowerAlnum(value[i]) && (value[i] != '-' || i == 0 || i == len(value)-1) {
			return false
		}
	}
	return value != ""
}

func longerThan(value string, most int) string {
	if len(value) > most {
		return fmt.Sprintf("must be at most %d characters long", most)
	}
	return ""
}

func anyText(string) string { return "" }

func dnsLabel(value string) string {
	if !isWord(value) {
		return "must be lower-case letters, digits and '-', and start and end with a letter or digit"
	}
	return longerThan(value, validation.DNS1123LabelMaxLength)
}

func dns1035Label(value string) string {
	if isDigit(value[0]) {
		return "must start with a letter"
	}
	return dnsLabel(value)
}

func dnsSubdomain(value string) string {
	for part := range strings.SplitSeq(value, ".") {
		if !isWord(part) {
			return "must be lower-case letters, digits, '-' and '.', and each part must start and end with a letter or digit"
		}
	}
	return longerThan(value, validation.DNS1123SubdomainMaxLength)
}

func caselessSubdomain(value string) string {
	return dnsSubdomain(strings.ToLower(value))
}

func wildcardSubdomain(value string) string {
	if strings.Contains(strings.TrimPrefix(value, "*."), "*") {
		return "may have a wildcard only as its whole first part, as in *.example.com"
	}
	return dnsSubdomain(strings.Replace(value, "*", "x", 1))
}

func labelValue(value string) string {
	if !madeOf(value, "-_.") || value != "" && (!isAlnum(value[0]) || !isAlnum(value[len(value)-1])) {
		return "must be letters, digits, '-', '_' and '.', and start and end with a letter or digit"
	}
	return longerThan(value, validation.LabelValueMaxLength)
}

// qualifiedName is the format of a label's key.
func qualifiedName(value string) string {
	prefix, name, prefixed := strings.Cut(value, "/")
	switch {
	case !prefixed:
		name = value
	case strings.Contains(name, "/"):
		return "may have only one slash"
	case dnsSubdomain(prefix) != "":
		return "must have a lower-case DNS name before the slash"
	}
	if name == "" {
		return "must not be empty or end with a slash"
	}
	return labelValue(name)
}

func caselessQualifiedName(value string) string {
	return qualifiedName(strings.ToLower(value))
}

func pathSegment(value string) string {
	if value == "." || value == ".." || strings.ContainsAny(value, "/%") {
		return "may not contain '/' or '%', or be '.' or '..'"
	}
	return ""
}

func portName(value string) string {
	switch {
	case strings.Trim(value, "0123456789") == "":
		return "must contain a letter; write a port number without quotes"
	case !isWord(value) || strings.Contains(value, "--") || strings.Trim(value, "0123456789-") == "":
		return "must be lower-case letters and digits with single dashes between them, and contain a letter"
	}
	return longerThan(value, 15)
}

// dataKey is the format of a key of a ConfigMap or Secret.
func dataKey(value string) string {
	if value == "" || !madeOf(value, "-_.") {
		return "must be letters, digits, '-', '_' and '.'"
	}
	if value == "." || strings.HasPrefix(value, "..") {
		return "may not be '.' or start with '..'"
	}
	return longerThan(value, validation.DNS1123SubdomainMaxLength)
}

func strictEnvName(value string) string {
	if isDigit(value[0]) || !madeOf(value, "-_.") || value == "." || strings.HasPrefix(value, "..") {
		return "must be letters, digits, '-', '_' and '.', and not start with a digit or '..', before Kubernetes 1.32"
	}
	return ""
}

func relaxedEnvName(value string) string {
	for i := range len(value) {
		if value[i] < ' ' || value[i] > '~' || value[i] == '=' {
			return "must be printable ASCII without '='"
		}
	}
	return ""
}

func headerName(value string) string {
	if !madeOf(value, "-") {
		return "must be letters, digits and '-'"
	}
	return ""
}

func noBacksteps(value string) string {
	for part := range strings.SplitSeq(value, "/") {
		if part == ".." {
			return "may not contain '..'"
		}
	}
	return ""
}

func descendingPath(value string) string {
	if value[0] == '/' {
		return "must be relative"
	}
	return noBacksteps(value)
}

// projectedPath is that of a file in a volume that the kubelet writes, where names that start with '..' are its own.
func projectedPath(value string) string {
	if strings.HasPrefix(value, "..") {
		return "may not start with '..'"
	}
	return descendingPath(value)
}

func absolutePath(value string) string {
	if value[0] != '/' {
		return "must start with '/'"
	}
	return ""
}

func unpadded(value string) string {
	if strings.TrimSpace(value) != value {
		return "may not start or end with white space"
	}
	return ""
}

func domainPrefixedPath(value string) string {
	if len(validation.IsDomainPrefixedPath(nil, value)) > 0 {
		return "must be a domain and a path, as in example.com/controller"
	}
	return ""
}

// StrictAddressesSince is the release that refuses leading zeros, IPv4-mapped addresses and host bits in a range.
const StrictAddressesSince = 36

func (v *validator) ipAddress(value string) string {
	if len(validation.IsValidIPForLegacyField(nil, value, v.minor >= StrictAddressesSince, nil)) > 0 {
		return "must be an IP address such as 192.0.2.1 or 2001:db8::1"
	}
	return ""
}

func (v *validator) cidr(value string) string {
	if len(validation.IsValidCIDRForLegacyField(nil, value, v.minor >= StrictAddressesSince, nil)) > 0 {
		return "must be a network's address and prefix length, such as 192.0.2.0/24"
	}
	return ""
}

// routableAddress is an address that a Service can send traffic to.
func (v *validator) routableAddress(value string) string {
	if complaint := v.ipAddress(value); complaint != "" {
		return complaint
	}
	ip := netutils.ParseIPSloppy(value)
	if ip.IsUnspecified() || ip.IsLoopback() || ip.IsLinkLocalUnicast() || ip.IsLinkLocalMulticast() {
		return "may not be an unspecified, loopback or link-local address"
	}
	return ""
}

func isIPv6(value string) bool {
	address, err := netip.ParseAddr(value)
	return err == nil && address.Unmap().Is6()
}
