package pipeline

import (
	"fmt"
	"slices"
	"sync"

	"github.com/trellis/trellis/internal/core/apply"
	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/relate"
)

// loadInside returns the units that stand in an object of the outer one.
func (r *run) loadInside(outer *unit, loadWith func(load.Loader[arrival]) [][]arrival) []*unit {
	var units []*unit
	streams := loadWith(r.loader(parallel.Inline, func(opened *load.Unit) *unit {
		u := &unit{Unit: opened, options: outer.options, place: outer.place}
		if host := opened.Host; opened.IsBundle() {
			// A bundle is one unit, and what names no namespace in it goes to the default one.
			u.place.Unit += fmt.Sprintf("\x00%d\x00%s", host.Document.Index, host.Document.PathInFile(host.Object.Prefix))
			u.place.Applied = apply.Way{Tool: apply.ResourceManager, Method: apply.Direct}
			u.options = r.profiles.For(outer.Name, "default")
		}
		u.placer = outer.placer.Inner(opened, u.options)
		units = append(units, u)
		return u
	}))
	for i, arrived := range streams {
		units[i].documents = r.completeStream(arrived)
	}
	return units[:len(streams):len(streams)]
}

// secret is one that is a bundle.
type secret struct {
	doc *document
	// index is its place among the document's objects.
	index int
}

// withBundles returns the scope of the units, with the Secrets that are bundles expanded, and then those in them.
func (r *run) withBundles(units []*unit) *scope {
	s := &scope{units: units, bundles: map[*object]bundle{}}
	for r.ctx.Err() == nil {
		secrets := s.unexpandedBundles()
		if len(secrets) == 0 {
			break
		}
		// Inner bundles share their budget, so their order must not be left to chance.
		batches := [][]secret{secrets}
		if secrets[0].doc.unit.Host == nil {
			batches = slices.Collect(slices.Chunk(secrets, 1))
		}
		for i, expanded := range slices.Concat(parallel.Map(r.ctx, batches, r.expand)...) {
			s.bundles[&secrets[i].doc.objects[secrets[i].index]] = expanded
		}
	}
	return s
}

func (s *scope) unexpandedBundles() (secrets []secret) {
	named := sync.OnceValue(func() map[*relate.Summary]bool { return relate.Bundled(s.summaries()) })
	for doc := range s.documents() {
		for i := range doc.objects {
			o := &doc.objects[i]
			if _, isExpanded := s.bundles[o]; !o.mayBeBundle || isExpanded {
				continue
			}
			if read.HasBundleKey(doc.shelf.open().Objects[i].Root) || named()[o.summary] {
				secrets = append(secrets, secret{doc, i})
			}
		}
	}
	return secrets
}

func (r *run) expand(secrets []secret, _ parallel.Share) []bundle {
	bundles := make([]bundle, len(secrets))
	for i, found := range secrets {
		opened := found.doc.shelf.open()
		bundles[i].units = r.loadInside(found.doc.unit, func(loader load.Loader[arrival]) (streams [][]arrival) {
			streams, bundles[i].findings = loader.Bundle(r.ctx, opened, opened.Objects[found.index])
			return streams
		})
	}
	return bundles
}
