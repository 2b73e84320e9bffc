package pipeline

import (
	"bytes"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/find"
	"github.com/trellis/trellis/internal/relate"
	"github.com/trellis/trellis/internal/relate/definitions"
	"github.com/trellis/trellis/internal/validate"
	"github.com/trellis/trellis/internal/validate/custom"
)

// Manuals returns the schema of a kind, in whatever case it is written, for each group that has it in the request's
// paths or in the context. It also lists the other kinds whose CRDs it met, among them those with a similar name.
func (c *Checker) Manuals(
	ctx context.Context, request Request, kind string,
) (manuals []custom.Manual, others []string, err error) {
	r := c.start(ctx, request)
	defer r.fail(nil)
	r.keepsTrees = true
	scopes, err := r.loadMentions(kind)
	if err != nil {
		return nil, nil, err
	}
	index := r.link(&loaded{scopes: scopes}).definitions
	here := relate.PlaceOf(r.Settings.Absolute(load.Stdin))
	byGroup := map[string]custom.Manual{}
	eachObject(scopes, func(_ *unit, o *object, root *tree.Node) {
		switch crd := o.verdict().Definition; {
		case crd == nil:
		case !strings.EqualFold(crd.Kind, kind):
			others = append(others, crd.Kind)
		case index.Nearest(crd.GroupKind, 0, here)[0] == crd.Definition:
			byGroup[crd.Group] = custom.ManualOf(root)
		}
	})
	// A location is asked by group and version, which only a resource can tell.
	eachObject(scopes, func(u *unit, o *object, root *tree.Node) {
		verdict := o.verdict()
		if !verdict.Custom || !strings.EqualFold(verdict.kind.Kind, kind) || byGroup[verdict.kind.Group].Schema != nil {
			return
		}
		if found := r.schemas.Find(typeOf(u.options, root)).Schema; found != nil {
			byGroup[verdict.kind.Group] = custom.Manual{
				APIVersion: root.Get("apiVersion").Str(), Kind: verdict.kind.Kind, Schema: found.Source(),
			}
		}
	})
	for _, group := range slices.Sorted(maps.Keys(byGroup)) {
		manuals = append(manuals, byGroup[group])
	}
	return manuals, others, context.Cause(r.ctx)
}

// loadMentions loads as context the documents that name a kind, and the overlays and charts that may define it.
func (r *run) loadMentions(kind string) ([]*scope, error) {
	inputs, err := load.Find(r.Files, load.Selection{
		Context: slices.Concat(r.Paths, r.Settings.Context),
		Options: find.Options{Base: r.Settings.Base, Exclude: r.Settings.Exclude},
	})
	if err != nil {
		return nil, err
	}
	wish := definitions.Wish{Kinds: []validate.GroupKind{{Kind: kind}}}
	mentions := func(text []byte) bool { return wish.Wants(text) || bytes.Contains(text, []byte("kind: "+kind)) }
	// The files of an overlay mostly have what is sought as it stands, which spares rendering it.
	var files []string
	for _, file := range inputs.Context {
		files = append(files, file.Name)
	}
	for _, other := range inputs.Around {
		files = append(files, other.Origins()...)
	}
	slices.Sort(files)
	var sources []load.Source
	for _, file := range slices.Compact(files) {
		if slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(file)) && r.Files.IsFile(file) {
			sources = append(sources, load.Source{Name: file, Context: true, Wanted: mentions})
		}
	}
	scopes := r.loadScopes(nil, sources, r.Progress)
	for _, o := range scopes[0].objects() {
		if crd := o.verdict().Definition; crd != nil && strings.EqualFold(crd.Kind, kind) {
			return scopes, nil
		}
	}
	return append(scopes, r.definersOf(wish, inputs.Around)...), nil
}

// eachObject is for a run that keeps its trees.
func eachObject(scopes []*scope, visit func(u *unit, o *object, root *tree.Node)) {
	for _, s := range scopes {
		for doc := range s.documents() {
			for i := range doc.objects {
				visit(doc.unit, &doc.objects[i], doc.shelf.open().Objects[i].Root)
			}
		}
	}
}
