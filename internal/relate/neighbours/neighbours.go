// Package neighbours tells by their text which documents can bear on some objects, so that no other is parsed.
package neighbours

import (
	"bytes"
	"strings"
	"sync/atomic"

	"github.com/trellis/trellis/internal/relate/definitions"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/relate"
)

// Sieve is safe for concurrent use.
type Sieve struct {
	interest   *relate.Interest
	wish       definitions.Wish
	passedOver atomic.Bool
}

// NewSieve returns the sieve for the neighbours of some objects, and for the CRDs of some kinds.
func NewSieve(summaries []*relate.Summary, wish definitions.Wish) *Sieve {
	return &Sieve{interest: relate.InterestOf(summaries), wish: wish}
}

// WantsNothing reports whether no document can matter.
func (s *Sieve) WantsNothing() bool {
	return s.interest.None() && s.wish.IsEmpty()
}

// Wants reports whether a document can matter.
func (s *Sieve) Wants(text []byte) bool {
	switch kind, namespace := read.Glance(text); {
	case kind == "":
		return bytes.Contains(text, []byte("kind")) && bytes.Contains(text, []byte("apiVersion"))
	case kind == "CustomResourceDefinition":
		return s.wish.Wants(text)
	case strings.HasSuffix(kind, "List"), s.interest.Covers(kind, namespace, text):
		return true
	case relate.IsWorkload(kind):
		// One without a pod does not count in a whole run either.
		if bytes.Contains(text, []byte("template")) || kind == "Pod" {
			s.passedOver.Store(true)
		}
		return false
	default:
		// A budget whose kind is misspelt must keep a fix from adding another.
		return !kinds.BuiltInName(kind) && strings.Contains(strings.ToLower(kind), "budg")
	}
}

// Widen reports whether the sieve wants more, now that some objects have been read. It must not be in use meanwhile.
func (s *Sieve) Widen(read []*relate.Summary) bool {
	return s.interest.Widen(read)
}

// WantsOrIsWorkload is Wants for a text that may be only a patch of a workload, which parsing has to tell.
func (s *Sieve) WantsOrIsWorkload(text []byte) bool {
	kind, _ := read.Glance(text)
	return relate.IsWorkload(kind) || s.Wants(text)
}

// PassedOverWorkloads reports whether Wants has turned a workload down.
func (s *Sieve) PassedOverWorkloads() bool {
	return s.passedOver.Load()
}
