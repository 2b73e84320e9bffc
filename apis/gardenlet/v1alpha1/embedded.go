package v1alpha1

import (
	"cmp"
	"reflect"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/v1alpha1"
	"github.com/trellis/trellis/apis/gardenlet"
	"github.com/trellis/trellis/apis/gardenlet/validation"
)

// Embedding describes the object that holds a configuration.
//
// +k8s:deepcopy-gen=false
// +k8s:conversion-gen=false
type Embedding struct {
	// Kind is Gardenlet, ManagedSeed or ManagedSeedSet. Empty stands for ManagedSeed, which demands the least.
	Kind string
	// Bootstrap is the field of that name. Empty stands for None in a ManagedSeedSet, and otherwise for BootstrapToken.
	Bootstrap string
	// MergeWithParent is the field of that name. Where it is missing, only a ManagedSeed takes it to be true.
	MergeWithParent bool
}

func (e Embedding) host() validation.Host {
	kind := cmp.Or(e.Kind, validation.ManagedSeed)
	if kind == validation.Gardenlet {
		return validation.Host{Kind: kind, Bootstraps: true}
	}
	none := e.Bootstrap == "None" || e.Bootstrap == "" && kind == validation.ManagedSeedSet
	return validation.Host{Kind: kind, Bootstraps: !none, MergeWithParent: e.MergeWithParent}
}

// CheckEmbedded adds the problems of a configuration that another object holds. The receiver has no defaults, and no
// fields that the report's release lacks; it is not changed. Since the chart and a parent configuration add to it
// later, only what is written is judged. Paths start at the configuration's root.
func (c *GardenletConfiguration) CheckEmbedded(report *component.Report, embedding Embedding) error {
	host := embedding.host()
	config, err := component.Copy(c)
	if err != nil {
		return err
	}
	written, err := runtime.DefaultUnstructuredConverter.ToUnstructured(config)
	if err != nil {
		return err
	}
	if host.Kind != validation.ManagedSeedSet {
		config.defaultCapacity()
	}
	config.dropZerosAsTheChart()
	// All that this can report are fields that the release lacks, and the caller has reported those.
	component.Complete(config, report.Release)
	var internal gardenlet.GardenletConfiguration
	err = Convert_v1alpha1_GardenletConfiguration_To_gardenlet_GardenletConfiguration(config, &internal, nil)
	if err != nil {
		return err
	}
	validation.Embedded(report, &internal, host, func(path string) bool { return isWritten(written, path) })
	return nil
}

// defaultCapacity sets the one default that Gardener's API server applies before it validates.
func (c *GardenletConfiguration) defaultCapacity() {
	resources := shared.EnsureSection(&c.Resources)
	if resources.Capacity == nil {
		resources.Capacity = corev1.ResourceList{}
	}
	if _, found := resources.Capacity["shoots"]; !found {
		resources.Capacity["shoots"] = resource.MustParse("250")
	}
}

// dropZerosAsTheChart unsets the numbers that would do harm in a file, but that the chart leaves out if they are 0.
func (c *GardenletConfiguration) dropZerosAsTheChart() {
	seed := shared.EnsureSection(&shared.EnsureSection(&c.Controllers).Seed)
	for _, number := range []**int32{&seed.LeaseResyncSeconds, &seed.LeaseResyncMissThreshold} {
		if *number != nil && **number == 0 {
			*number = nil
		}
	}
}

// isWritten looks up a path without indexes. Fields that are no pointers show their absence as "", 0 or 0s.
func isWritten(value any, path string) bool {
	for key := range strings.FieldsFuncSeq(path, func(r rune) bool { return strings.ContainsRune(".[]", r) }) {
		section, _ := value.(map[string]any)
		value = section[key]
	}
	if value == nil {
		return false
	}
	_, isSwitch := value.(bool)
	isPointer := isSwitch || strings.HasPrefix(path, "controllers.") || strings.Contains(path, ".kubeconfigValidity.")
	return isPointer || value != "0s" && !reflect.ValueOf(value).IsZero()
}
