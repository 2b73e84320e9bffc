// Package neighbours tells by their text which documents can bear on some objects, so that no other is parsed.
package neighbours

import (
	"bytes"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/relate"
)

// Sieve is safe for concurrent use.
type Sieve struct {
	interest    *relate.Interest
	customKinds []string
	passedOver  atomic.Bool
}

// NewSieve returns the sieve for the neighbours of some objects, and for the CRDs of some kinds.
func NewSieve(summaries []*relate.Summary, customKinds []string) *Sieve {
	return &Sieve{interest: relate.InterestOf(summaries), customKinds: customKinds}
}

// WantsNothing reports whether no document can matter.
func (s *Sieve) WantsNothing() bool {
	return s.interest.None() && len(s.customKinds) == 0
}

// Wants reports whether a document can matter.
func (s *Sieve) Wants(text []byte) bool {
	switch kind, namespace := read.Glance(text); {
	case kind == "":
		return bytes.Contains(text, []byte("kind"))
	case kind == "CustomResourceDefinition":
		return slices.ContainsFunc(
			s.customKinds,
			func(name string) bool { return bytes.Contains(text, []byte(name)) },
		)
	case strings.HasSuffix(kind, "List"), s.interest.Covers(kind, namespace, text):
		return true
	case relate.IsWorkload(kind):
		s.passedOver.Store(true)
		return false
	default:
		// A budget whose kind is misspelt must keep a fix from adding another.
		return !kinds.BuiltInName(kind) && strings.Contains(strings.ToLower(kind), "budg")
	}
}

// PassedOverWorkloads reports whether Wants has turned a workload down.
func (s *Sieve) PassedOverWorkloads() bool {
	return s.passedOver.Load()
}
