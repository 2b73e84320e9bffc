package config

import (
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/defaulting/registry"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// reading is a configuration, decoded as far as it could be.
type reading struct {
	kind
	release int
	// root lacks apiVersion and kind.
	root *tree.Node
	// config has no defaults, and no field that the release lacks.
	config component.Configuration
	// dropped lists what was left out of it.
	dropped field.ErrorList
}

// releaseUnder returns the kind's release in a run for a Gardener release. Other products are at their newest.
func (k kind) releaseUnder(gardener int) int {
	if k.Product.IsGardener() {
		return gardener
	}
	newest, _ := k.Product.Choose() // Only an option can be wrong.
	return newest
}

// unknownUnder says why the kind cannot be checked under a Gardener release, if that is so.
func (k kind) unknownUnder(gardener int) string {
	if k.releaseUnder(gardener) >= k.Product.Oldest {
		return ""
	}
	return fmt.Sprintf("%s is known only from %s on", k.Kind, k.Product.Release(k.Product.Oldest))
}

// read decodes root as this kind, whatever it calls itself.
func (k kind) read(root *tree.Node, gardener int) (*reading, error) {
	if cause := k.unknownUnder(gardener); cause != "" {
		return nil, errors.New(cause)
	}
	r := &reading{kind: k, release: k.releaseUnder(gardener), root: root.Without("apiVersion", "kind")}
	var err error
	r.config, err = k.decoder.DecodeWritten(r.root.JSON())
	if partial, isPartial := errors.AsType[*registry.StrictError](err); isPartial {
		r.dropped = partial.Errors
	} else if err != nil {
		return nil, err
	}
	r.dropped = slices.Concat(r.dropped, component.ClearUnsupported(r.config, r.release))
	return r, nil
}

// defaulted returns a copy of the configuration with its defaults.
func (r *reading) defaulted() (component.Configuration, error) {
	config, err := component.Copy(r.config)
	if err != nil {
		return nil, err
	}
	return config, registry.Complete(config, component.ForRelease(r.release))
}

// wrongIdentity reports an apiVersion or a kind that is not the one meant. Either may be left out.
func (k kind) wrongIdentity(root *tree.Node, consequence string) (findings []finding.Finding) {
	for _, want := range [][2]string{{"apiVersion", k.GroupVersion().String()}, {"kind", k.Kind}} {
		key, value := want[0], want[1]
		if written := root.Get(key); written.IsSet() &&
			(written.Kind != tree.String || written.Text != "" && written.Text != value) {
			findings = append(findings, finding.Finding{
				Rule: finding.UnknownKind, Path: tree.Keys(key), Help: "write " + key + ": " + value,
				Message: fmt.Sprintf("%s must be %s, or %s", key, value, consequence),
			})
		}
	}
	return findings
}

func (k kind) refusal() string {
	return k.Product.String() + " refuses to start"
}
