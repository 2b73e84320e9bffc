package pipeline

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/relate"
)

func (r *run) readEmbedded(it *item, value read.Value, in *host) {
	outer := it.doc.src
	in.item, in.path, in.origin = it, value.Path, it.origin(value.Path)
	where := fmt.Sprintf("%s %q, key %q", it.id.Kind, it.id.Name, value.Path[1].Key)
	src := &source{
		name: outer.name, scope: outer.scope, profile: outer.profile, rendering: outer.rendering, host: in,
		via: append(slices.Clip(outer.via), where), place: outer.place, context: outer.context,
	}
	if in.budget != nil {
		// A bundle is one unit, and what names no namespace in it goes to the default one.
		src.place.Unit += fmt.Sprintf("\x00%d\x00%s", it.doc.Index, it.doc.PathInFile(it.Prefix))
		src.profile = r.profileOf(outer.name, "default")
	}
	it.embedded = append(it.embedded, src)
	r.readStream(src, bytes.NewReader(value.Text), inline)
}

// maxBundleDepth is how often a bundle may stand in a bundle.
const maxBundleDepth = 8

// readBundles expands the Secrets that are bundles, and then those that came out of them.
func (r *run) readBundles() {
	for _, in := range r.scopes {
		for {
			all := slices.Collect(items(in.sources))
			named := relate.Bundled(summaries(all))
			bundles := slices.DeleteFunc(all, func(it *item) bool {
				return it.id.Kind != "Secret" || it.custom || it.bundled || !named[it.summary] && !read.HasBundleKey(it.Root)
			})
			if len(bundles) == 0 || r.ctx.Err() != nil {
				break
			}
			if bundles[0].doc.src.host == nil {
				r.each(len(bundles), func(i int, _ func(func())) { r.readBundle(bundles[i]) })
				continue
			}
			// Inner bundles share their budget, so their order must not be left to chance.
			for _, it := range bundles {
				r.readBundle(it)
			}
		}
	}
}

func (r *run) readBundle(it *item) {
	// What looked like a configuration is read again as the part of a bundle that it is.
	it.bundled, it.embedded = true, nil
	outer := cmp.Or(it.doc.src.host, &host{budget: read.NewBudget()})
	if outer.depth >= maxBundleDepth {
		message := fmt.Sprintf("bundles nest deeper than the limit of %d", maxBundleDepth)
		it.findings = r.appendFindings(it.findings, it, []finding.Finding{{Rule: finding.Limit, Message: message}})
		return
	}
	streams, findings := read.Bundle(it.Root, outer.budget)
	if len(findings) > 0 {
		it.doc.src.scope.partlyUnread.Store(true)
	}
	it.findings = r.appendFindings(it.findings, it, findings)
	for _, stream := range streams {
		r.readEmbedded(it, stream, &host{budget: outer.budget, depth: outer.depth + 1})
		if outer.budget.IsOutOfDocuments() {
			it.embedded = nil
			it.findings = r.appendFindings(it.findings, it, []finding.Finding{read.TooManyDocuments(stream.Path)})
			break
		}
	}
}
