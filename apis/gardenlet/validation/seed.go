package validation

import (
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	kjson "sigs.k8s.io/json"

	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/validation"
	"github.com/trellis/trellis/apis/gardenlet"
)

const seedRefused = "so Gardener's API server refuses the Seed and the gardenlet exits"

// seedConfig checks the template of the Seed, which may be missing.
func seedConfig(r *component.Report, path *field.Path, c *gardenlet.SeedConfig, host Host) {
	if c == nil {
		return
	}
	seedMetadata(r, path.Child("metadata"), c.Metadata)
	spec := path.Child("spec")
	if zone := firstRepeated(c.Spec.Provider.Zones); zone >= 0 {
		r.Refuse(spec.Child("provider", "zones").Index(zone), c.Spec.Provider.Zones[zone], "must not repeat an earlier zone")
	}
	networks(r, spec.Child("networks"), c.Spec.Networks)
	backup(r, spec, &c.Spec, host)
	taints(r, spec.Child("taints"), c.Spec.Taints)
	zonalSettings(r, spec, &c.Spec, host)
	ingress(r, spec, &c.Spec, host)
	dns(r, spec.Child("dns"), c.Spec.DNS)
	if !host.runsInShoot() {
		demandsOfSeed(r, spec, &c.Spec)
	}
}

// demandsOfSeed reports the lack of what a template may leave out, but the Seed that is made from it may not.
func demandsOfSeed(r *component.Report, path *field.Path, spec *gardenlet.SeedSpec) {
	demand := func(isSet bool, path *field.Path) {
		if !isSet {
			r.Add(component.Harmful, path, nil, "is not set, %s", seedRefused)
		}
	}
	demand(spec.Provider.Type != "", path.Child("provider", "type"))
	demand(spec.Provider.Region != "", path.Child("provider", "region"))
	demand(spec.Networks.Pods != "", path.Child("networks", "pods"))
	demand(spec.Networks.Services != "", path.Child("networks", "services"))
	demand(spec.Ingress != nil, path.Child("ingress"))
}

func seedMetadata(r *component.Report, path *field.Path, metadata metav1.ObjectMeta) {
	for _, key := range slices.Sorted(maps.Keys(metadata.Labels)) {
		value := metadata.Labels[key]
		if len(metav1validation.ValidateLabels(map[string]string{key: value}, path)) > 0 {
			r.Refuse(path.Child("labels").Key(key), value, "must have the key and the value of a Kubernetes label")
		}
	}
	for _, key := range slices.Sorted(maps.Keys(metadata.Annotations)) {
		if len(validation.IsQualifiedName(strings.ToLower(key))) > 0 {
			r.Refuse(path.Child("annotations").Key(key), key, "must have a key such as example.com/name")
		}
	}
}

// firstRepeated returns the index of the first item that equals an earlier one, or -1.
func firstRepeated(items []string) int {
	seen := map[string]bool{}
	for i, item := range items {
		if seen[item] {
			return i
		}
		seen[item] = true
	}
	return -1
}

// required refuses an empty value, and says whether there is one.
func required(r *component.Report, path *field.Path, value string) bool {
	if value == "" {
		r.Refuse(path, "", "must be set")
	}
	return value != ""
}

func subdomain(r *component.Report, path *field.Path, value string) {
	if required(r, path, value) && len(validation.IsDNS1123Subdomain(value)) > 0 {
		r.Refuse(path, value, "must be a DNS subdomain in lower case")
	}
}

func backup(r *component.Report, specPath *field.Path, spec *gardenlet.SeedSpec, host Host) {
	c, path := spec.Backup, specPath.Child("backup")
	if c == nil {
		return
	}
	if !host.fillsFromShoot() {
		required(r, path.Child("provider"), c.Provider)
	}
	isComparable := c.Provider != "" && (spec.Provider.Type != "" || !host.fillsFromShoot())
	if isComparable && c.Provider != spec.Provider.Type && (c.Region == nil || *c.Region == "") {
		refuseAgainst(r, path.Child("region"), specPath.Child("provider", "type"), "",
			"must be set unless the backup's provider is the Seed's provider.type")
	}
	credentials(r, path, c.SecretRef, c.CredentialsRef, backupCredentials())
}

func taints(r *component.Report, path *field.Path, list []gardenlet.SeedTaint) {
	seen := map[string]bool{}
	for i, taint := range list {
		pair := taint.Key
		if taint.Value != nil {
			pair += "=" + *taint.Value
		}
		if required(r, path.Index(i).Child("key"), taint.Key) && seen[pair] {
			r.Refuse(path.Index(i), pair, "must not repeat an earlier taint")
		}
		seen[pair] = true
	}
}

// zonalSettings checks those of the free-form settings that depend on the Seed's zones.
func zonalSettings(r *component.Report, specPath *field.Path, spec *gardenlet.SeedSpec, host Host) {
	if spec.Settings == nil || len(spec.Settings.Raw) == 0 {
		return
	}
	var settings struct {
		TopologyAwareRouting struct {
			Enabled bool `json:"enabled"`
		} `json:"topologyAwareRouting"`
		LoadBalancerServices struct {
			Zones []struct {
				Name string `json:"name"`
			} `json:"zones"`
		} `json:"loadBalancerServices"`
	}
	path := specPath.Child("settings")
	if kjson.UnmarshalCaseSensitivePreserveInts(spec.Settings.Raw, &settings) != nil {
		r.Refuse(path, field.OmitValueType{}, "must be a section in which topologyAwareRouting.enabled is true or false "+
			"and loadBalancerServices.zones is a list of sections with a name")
		return
	}
	zones, zonesPath := spec.Provider.Zones, specPath.Child("provider", "zones")
	if len(zones) == 0 && host.fillsFromShoot() {
		return
	}
	const needsZones = "needs at least two zones in provider.zones"
	balancers := path.Child("loadBalancerServices", "zones")
	if len(zones) < 2 && len(settings.LoadBalancerServices.Zones) > 0 {
		refuseAgainst(r, balancers, zonesPath, field.OmitValueType{}, needsZones)
	} else {
		unused := sets.New(zones...)
		for i, zone := range settings.LoadBalancerServices.Zones {
			if !unused.Has(zone.Name) {
				refuseAgainst(r, balancers.Index(i).Child("name"), zonesPath, zone.Name,
					"must be one of provider.zones that no earlier entry names")
			}
			unused.Delete(zone.Name)
		}
	}
	if len(zones) < 2 && settings.TopologyAwareRouting.Enabled {
		refuseAgainst(r, path.Child("topologyAwareRouting", "enabled"), zonesPath, true, needsZones)
	}
}

func ingress(r *component.Report, specPath *field.Path, spec *gardenlet.SeedSpec, host Host) {
	c, path := spec.Ingress, specPath.Child("ingress")
	if c == nil {
		return
	}
	if c.Domain != "" || !host.fillsFromShoot() {
		subdomain(r, path.Child("domain"), c.Domain)
	}
	shared.OneOf(r, path.Child("controller", "kind"), c.Controller.Kind, "nginx")
	if spec.DNS.Provider == nil && !host.fillsFromShoot() {
		refuseAgainst(r, specPath.Child("dns", "provider"), path, nil, "must be set along with ingress")
	}
}

// internalDomainRelease is the first release that demands dns.internal.
const internalDomainRelease = 135

func dns(r *component.Report, path *field.Path, c gardenlet.SeedDNS) {
	if provider := c.Provider; provider != nil {
		required(r, path.Child("provider", "type"), provider.Type)
		credentials(r, path.Child("provider"), provider.SecretRef, provider.CredentialsRef, dnsProviderCredentials())
	}
	if c.Internal != nil {
		domain(r, path.Child("internal"), *c.Internal)
	} else if r.Release >= internalDomainRelease {
		r.Refuse(path.Child("internal"), nil, "must be set since %s", r.Product.Release(internalDomainRelease))
	}
	seen := map[string]bool{}
	for i, entry := range c.Defaults {
		domain(r, path.Child("defaults").Index(i), entry)
		if entry.Domain != "" && seen[entry.Domain] {
			r.Refuse(path.Child("defaults").Index(i).Child("domain"), entry.Domain, "must not repeat an earlier domain")
		}
		seen[entry.Domain] = true
	}
}

func domain(r *component.Report, path *field.Path, c gardenlet.SeedDomain) {
	subdomain(r, path.Child("domain"), c.Domain)
	required(r, path.Child("type"), c.Type)
	credentials(r, path, nil, c.CredentialsRef, domainCredentials())
}
