package update

import (
	"slices"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

func service(u *update) {
	before, after := u.old("spec.type"), u.new("spec.type")
	if before.Str() == "ExternalName" || after.Str() == "ExternalName" || isUnknown(before) || isUnknown(after) {
		return
	}
	u.clusterAddresses()
	if before.Str() != "LoadBalancer" || after.Str() != "LoadBalancer" {
		return
	}
	const class = "spec.loadBalancerClass"
	// The controllers of these classes write them into each new Service.
	mayBeFilled := slices.Contains([]string{"service.k8s.aws/nlb", "eks.amazonaws.com/nlb"}, u.new(class).Str())
	if u.old(class) == nil && mayBeFilled {
		u.doubt(class, "the cluster has filled in")
	} else {
		u.freeze(class)
	}
	if u.old("spec.externalTrafficPolicy").Str() == "Local" && u.new("spec.externalTrafficPolicy").Str() == "Local" {
		u.keepAssigned("spec.healthCheckNodePort")
	}
}

// keepAssigned judges a field that the server fills in when it is missing, and keeps when it is removed.
func (u *update) keepAssigned(field string) {
	if u.old(field) == nil {
		u.doubt(field, "the cluster has assigned")
	} else if u.new(field) != nil {
		u.freeze(field)
	}
}

func (u *update) clusterAddresses() {
	const address = "spec.clusterIP"
	wasHeadless, isHeadless := u.old(address).Str() == headless, u.new(address).Str() == headless
	switch kind := u.new("spec.type").Str(); {
	case isHeadless && u.old(address) == nil:
		u.refuse(tree.ParsePath(address), address, "cannot become None once the Service has an address")
	case wasHeadless && u.written.after.At(tree.ParsePath(address)).Str() == "" &&
		(kind == "NodePort" || kind == "LoadBalancer"):
		u.report(finding.Finding{
			Path: tree.Keys("spec", "type"), Help: u.help,
			Message: "a headless Service cannot become a " + kind + ", since its clusterIP stays None; " + recreate,
		})
	default:
		u.keepAssigned(address)
	}
	if wasHeadless && u.isAdded("spec.selector") && u.written.after.Get("spec", "ipFamilyPolicy") == nil &&
		u.new("spec.ipFamilyPolicy").Str() == "RequireDualStack" {
		u.report(finding.Finding{
			Severity: finding.Warning, Path: tree.Keys("spec", "selector"),
			Message: "a headless Service that was made without a selector requires a dual-stack cluster once it has one; " +
				"write `ipFamilyPolicy: SingleStack` too, or " + recreate,
		})
	}
	u.addressFamilies(wasHeadless || isHeadless)
}

// addressFamilies says nothing after another finding, since addresses and their families change together.
func (u *update) addressFamilies(isHeadless bool) {
	for _, field := range []string{"spec.clusterIPs[1]", "spec.ipFamilies[0]", "spec.ipFamilies[1]"} {
		if !isHeadless && u.old(field) != nil && u.new(field) != nil && len(u.findings) == 0 {
			u.freeze(field)
		}
	}
	policy := u.new("spec.ipFamilyPolicy")
	for _, field := range []string{"spec.clusterIPs", "spec.ipFamilies"} {
		path := tree.ParsePath(field)
		losesSecond := len(u.old(field).Items()) == 2 && len(u.written.after.At(path).Items()) == 1
		if losesSecond && policy.Str() != "SingleStack" && !isUnknown(policy) && len(u.findings) == 0 {
			u.report(finding.Finding{
				Path: path, Message: field + " cannot lose its second item; set spec.ipFamilyPolicy to SingleStack too",
			})
		}
	}
}

// serviceCIDR lets a range of the other family be added.
func serviceCIDR(u *update) {
	if len(u.old("spec.cidrs").Items()) == 1 {
		u.freeze("spec.cidrs[0]")
	} else {
		u.freeze("spec.cidrs")
	}
}
