package pipeline

import (
	"iter"
	"slices"

	"github.com/trellis/trellis/internal/load/render"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/output/place"
	"github.com/trellis/trellis/internal/relate"
	"github.com/trellis/trellis/internal/settings"
	"github.com/trellis/trellis/internal/validate"
)

// loaded is what the first stage yields.
type loaded struct {
	load.Inputs
	// scopes has that of the plain files first.
	scopes []*scope
	// definers, if set, stand in for the scopes as the source of CRDs.
	definers []*scope
}

// scope is the units whose objects see each other.
type scope struct {
	// cluster names the one that gets them, if Flux or Argo CD says so.
	cluster string
	// landscape names the entry point of that cluster.
	landscape string
	// isLeftOut says that nothing seems to deploy that.
	isLeftOut bool
	units     []*unit
	// bundles holds what the Secrets that are bundles have expanded to.
	bundles map[*object]bundle
	// unreadWorkloads says that context files have workloads that were passed over.
	unreadWorkloads bool
}

type bundle struct {
	units    []*unit
	findings []finding.Finding
}

// unit is a loaded source.
type unit struct {
	*load.Unit
	// source is empty for a unit inside an object.
	source    load.Source
	options   *settings.Options
	place     relate.Place
	placer    *place.Unit
	documents []*document
	crds      crdCounts
}

// document is what a run keeps of one. Its tree is on the shelf.
type document struct {
	unit    *unit
	objects []object
	// problem is set for a document that stands in for what a renderer has reported.
	problem *render.Problem
	// origin is where a rendered document that is not checked was written.
	origin *place.Spot
	// findings are about it as a whole.
	findings []finding.Finding
	// skipped says why it is not checked.
	skipped string
	// unchecked says why something of ours in it is not checked, and fragment that it is part of an object.
	unchecked string
	fragment  bool
	// hidesObjects says that it may have others than those that are known.
	hidesObjects bool
	// mayHavePlaceholders says that it is rendered, or that its text has the signs of one.
	mayHavePlaceholders bool
	// line is where its text starts, and firstLine where its content does.
	line, firstLine int32
	shelf           shelf
}

// object is what a run keeps of one.
type object struct {
	// summary is nil for one that is malformed.
	summary *relate.Summary
	class   read.Class
	// mayBeBundle marks a Secret.
	mayBeBundle bool
	// details is nil for most.
	details *details
}

type details struct {
	validate.Verdict
	// kind is set for a custom resource.
	kind validate.GroupKind
	// configurations are those that stand inside it.
	configurations []*unit
}

var noDetails details

func (o *object) verdict() *details {
	if o.details == nil {
		return &noDetails
	}
	return o.details
}

// documents yields those of the units in order, each followed by those inside its objects.
func (s *scope) documents() iter.Seq[*document] {
	return func(yield func(*document) bool) { s.walk(s.units, yield) }
}

func (s *scope) walk(units []*unit, yield func(*document) bool) (more bool) {
	for _, u := range units {
		for _, doc := range u.documents {
			if !yield(doc) {
				return false
			}
			for i := range doc.objects {
				if !s.walk(s.inside(&doc.objects[i]), yield) {
					return false
				}
			}
		}
	}
	return true
}

// inside returns the units in an object. What looked like a configuration may have turned out to be part of a bundle.
func (s *scope) inside(o *object) []*unit {
	if o.mayBeBundle {
		if expanded, isBundle := s.bundles[o]; isBundle {
			return expanded.units
		}
	}
	return o.verdict().configurations
}

func (s *scope) objects() iter.Seq2[*document, *object] {
	return func(yield func(*document, *object) bool) {
		for doc := range s.documents() {
			for i := range doc.objects {
				if !yield(doc, &doc.objects[i]) {
					return
				}
			}
		}
	}
}

// summaries lists those of the Kubernetes objects.
func (s *scope) summaries() []*relate.Summary {
	var summaries []*relate.Summary
	for _, o := range s.objects() {
		if o.class == read.Manifest {
			summaries = append(summaries, o.summary)
		}
	}
	return summaries
}

// isPartlyUnread reports whether the scope may hold objects that are not known.
func (s *scope) isPartlyUnread() bool {
	for _, expanded := range s.bundles {
		if len(expanded.findings) > 0 {
			return true
		}
	}
	for doc := range s.documents() {
		if doc.hidesObjects {
			return true
		}
	}
	return false
}

// sight says how much of what is deployed together the scope holds.
func (s *scope) sight() relate.Sight {
	switch {
	case slices.ContainsFunc(s.rendered(), func(u *unit) bool { return u.Rendering.Incomplete }):
		return relate.Some
	case s.unreadWorkloads:
		return relate.Related
	default:
		return relate.All
	}
}

// rendered returns the units that are no plain files or streams.
func (s *scope) rendered() (units []*unit) {
	for _, u := range s.units {
		if u.Rendering != nil {
			units = append(units, u)
		}
	}
	return units
}

// renderedIn returns those of several scopes.
func renderedIn(scopes []*scope) (units []*unit) {
	for _, s := range scopes {
		units = append(units, s.rendered()...)
	}
	return units
}
