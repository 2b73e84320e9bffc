package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/trellis/trellis/internal/load/find"
	"github.com/trellis/trellis/internal/load/workspace"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/helm"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/output/filter"
	"github.com/trellis/trellis/internal/relate"
	"github.com/trellis/trellis/internal/validate"
	"github.com/trellis/trellis/internal/validate/config"
)

// load is the first stage: it reads each source, and validates each object alone.
func (r *run) load() (*loaded, error) {
	selection := r.selectInputs()
	found, err := load.Find(r.Files, selection)
	if err != nil {
		return nil, err
	}
	inputs := r.loadChecked(r.follow(selection, found))
	inputs.scopes = r.complete(inputs)
	return inputs, context.Cause(r.ctx)
}

func (r *run) selectInputs() load.Selection {
	selection := load.Selection{
		Paths: r.Paths, Context: r.Settings.Context, Stdin: r.Stdin, AsIs: r.AsIs,
		Options: find.Options{
			Base: r.Settings.Base, Exclude: r.Settings.Exclude, Overlays: r.Settings.Overlays, IgnoresNothing: r.AllTracked,
		},
	}
	if r.Git != "" {
		selection.Tracked = func(root string) []string { return workspace.TrackedThoughIgnored(r.ctx, r.Git, root) }
	}
	for _, chart := range r.Settings.Releases(r.Files) {
		selection.Releases = append(selection.Releases, helm.Release{
			Dir: chart.Path, Values: chart.Values, Namespace: chart.Namespace, Name: chart.Name,
			APIVersions: chart.APIVersions,
		})
	}
	return selection
}

func (r *run) follow(selection load.Selection, inputs load.Inputs) load.Inputs {
	// A fix is confirmed in the overlay that has the file, whatever deploys that.
	if r.AsIs || r.Repairs {
		return inputs
	}
	following := load.Following{
		Files: r.Files, TargetOf: r.targetOf, Own: r.Settings.OwnSources, Foreign: r.Settings.ForeignSources,
		Reuse: r.reuseInClusters, Memo: r.memo, Parsed: r.parsed, Pause: r.Pause,
	}
	if r.worksAhead {
		following.Foresee = r.foreseeSchemas
	}
	return following.Follow(r.ctx, selection, inputs)
}

// loadChecked leaves out the context.
func (r *run) loadChecked(inputs load.Inputs) *loaded {
	scopes := append(r.loadScopes(inputs.Apart, inputs.Plain, r.Progress), r.loadClusters(inputs.Clusters)...)
	return &loaded{Inputs: inputs, scopes: scopes}
}

// complete returns the scopes with what they need of the context and of each other.
func (r *run) complete(inputs *loaded) []*scope {
	scopes := r.inContext(inputs.scopes, inputs.Inputs)
	r.showDefinitionsToCharts(scopes)
	return scopes
}

// loadScopes returns the scope of the plain files, and one for each other source and each that those call for.
func (r *run) loadScopes(apart, plain []load.Source, progress func(done, total int)) []*scope {
	units := r.loadAll(slices.Concat(apart, plain), progress)
	scopes := []*scope{r.withBundles(units[len(apart):])}
	asked := map[string]bool{}
	for _, source := range apart {
		if source.Renderer != nil {
			asked[fmt.Sprint(source.Renderer.Describe())] = true
		}
	}
	for units = units[:len(apart)]; len(units) > 0 && r.ctx.Err() == nil; {
		var more []load.Source
		for _, u := range units {
			scopes = append(scopes, r.withBundles([]*unit{u}))
			for _, further := range u.furtherSources() {
				if name := fmt.Sprint(further.Renderer.Describe()); !asked[name] {
					asked[name] = true
					more = append(more, further)
				}
			}
		}
		units = r.loadAll(more, func(int, int) {})
	}
	return scopes
}

func (u *unit) furtherSources() (sources []load.Source) {
	if u.Rendering == nil {
		return nil
	}
	for _, source := range u.Rendering.More {
		further := load.Rendered(source)
		further.Context = u.Context
		sources = append(sources, further)
	}
	return sources
}

// loadAll returns a unit for each source, which is empty if the run has ended.
func (r *run) loadAll(sources []load.Source, progress func(done, total int)) []*unit {
	var done atomic.Int64
	progress(0, len(sources))
	// The large ones come first, so that no core is left alone with one at the end.
	order := make([]int, len(sources))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return sources[b].Size - sources[a].Size })
	units := make([]*unit, len(sources))
	parallel.Map(r.ctx, order, func(i int, share parallel.Share) bool {
		units[i] = r.loadUnit(sources[i], share)
		progress(int(done.Add(1)), len(sources))
		return true
	})
	for i := range units {
		units[i] = cmp.Or(units[i], &unit{Unit: &load.Unit{}})
	}
	return units
}

func (r *run) loadUnit(source load.Source, share parallel.Share) *unit {
	description := render.Description{Folder: source.Name}
	if source.Renderer != nil {
		description = source.Renderer.Describe()
	}
	u := &unit{source: source, options: r.optionsOf(description), place: relate.PlaceOf(r.Settings.Absolute(source.Name))}
	u.place.Applied = description.Applied
	if description.Owner != "" {
		u.place.Unit += "\x00" + description.Owner
	}
	loader := r.loader(share, func(opened *load.Unit) *unit {
		u.Unit = opened
		u.place.IsChart = description.IsChart || opened.Rendering != nil && opened.Rendering.FromTemplates
		u.placer = r.placer.Unit(opened, u.options)
		return u
	})
	loader.Target = r.targetFor(u.options)
	loader.APIs = slices.Concat(loader.APIs, source.APIs)
	switch {
	case source.Renderer == nil:
	case source.IsDeployed:
		source.Renderer = render.Done{Source: source.Renderer, Unit: source.Renderer.Render(r.ctx, loader.Target)}
	default:
		job := render.Job{Source: source.Renderer, Target: loader.Target}
		source.Renderer = render.Done{Source: source.Renderer, Unit: r.reuse.Render(r.ctx, job)}
	}
	loadAnew := func() *unit {
		u.documents = r.completeStream(loader.Load(r.ctx, source))
		return u
	}
	if r.reuseUnit != nil {
		return r.reuseUnit(source, loadAnew)
	}
	return loadAnew()
}

func (r *run) loader(share parallel.Share, unitOf func(*load.Unit) *unit) load.Loader[arrival] {
	return load.Loader[arrival]{
		Own:   r.Kinds.Own,
		Share: share,
		Pause: r.Pause,
		Whole: func(head []byte) bool { return filter.HasComments(head) || r.own != nil && r.own.NeedsTogether(true) },
		Keep: func(opened *load.Unit) func(*load.Document) arrival {
			u := unitOf(opened)
			return func(doc *load.Document) arrival { return r.receive(u, doc) }
		},
	}
}

// arrival is a document with what only the end of its stream needs to know of it.
type arrival struct {
	*document
	outline validate.Outline
	names   []finding.Object
}

// receive validates and summarises the objects of a document, and shelves its tree.
func (r *run) receive(u *unit, opened *load.Document) arrival {
	setAside := u.setAside(opened)
	doc := &document{
		unit: u, unchecked: setAside, skipped: opened.Skipped, hidesObjects: opened.HidesObjects(), line: opened.Line,
	}
	doc.firstLine = max(opened.Line, 1)
	if opened.Root != nil {
		doc.firstLine = opened.Root.KeyPos.Line
	}
	doc.mayHavePlaceholders = opened.Locate != nil || unknown.MayHavePlaceholders(opened.Text)
	if problem := opened.Problem; problem != nil && len(opened.Text) > 0 && !u.options.Rules.Runs(problem.Rule) {
		doc.skipped = "it cannot be read, and the rule that says so is off"
	}
	arrived := arrival{document: doc, outline: validate.OutlineOf(opened)}
	doc.objects = make([]object, len(opened.Objects))
	for i, written := range opened.Objects {
		doc.objects[i] = r.receiveObject(u, opened, written, doc.mayHavePlaceholders)
		doc.hidesObjects = doc.hidesObjects || doc.objects[i].verdict().Mistaken
		doc.unchecked = cmp.Or(doc.unchecked, doc.objects[i].verdict().Unchecked)
		arrived.names = append(arrived.names, finding.Identify(written.Root))
	}
	if doc.isFragment(opened) {
		doc.leaveAsFragment(opened)
	}
	doc.noteWhatIsHidden(opened)
	u.crds.count(doc, opened)
	doc.shelf = r.shelve(doc, opened)
	return arrived
}

func (r *run) receiveObject(u *unit, doc *load.Document, written read.Object, mayHavePlaceholders bool) object {
	target := validate.Target{Kubernetes: u.options.KubernetesMinor, Gardener: u.options.GardenerMinor, Kinds: r.Kinds}
	found := details{Verdict: validate.Object(written, target)}
	if r.defaultsBefore > 0 {
		changed := config.ChangedDefaults(written.Root, r.defaultsBefore, u.options.GardenerMinor)
		found.Findings = append(found.Findings, changed...)
	}
	id := finding.Identify(written.Root)
	o := object{class: written.Class, mayBeBundle: written.Class == read.Manifest && id.Kind == "Secret" && !found.Custom}
	if found.Custom {
		found.kind = validate.GroupKind{Group: kinds.GroupOf(id.APIVersion), Kind: id.Kind}
		found.Unknown = found.Unknown.With(written.Root, relate.UnknownFields(written.Root)...)
	}
	if written.Class != read.Malformed {
		fields := found.Unknown
		if mayHavePlaceholders {
			fields = fields.WithPlaceholders(written.Root)
		}
		place := u.place
		place.Unfinished = doc.Unfinished
		o.summary = relate.Summarise(written.Root, found.Typed, fields, place, &u.options.Settings)
	}
	if found.Typed != nil && !u.Context && (id.Kind == "ConfigMap" || id.Kind == "Secret") {
		found.configurations = r.loadInside(u, func(loader load.Loader[arrival]) [][]arrival {
			return loader.Configurations(r.ctx, doc, written)
		})
	}
	if !r.keepsTrees {
		found.Typed = nil
	}
	if !found.IsEmpty() || found.configurations != nil {
		o.details = new(found)
	}
	return o
}

// completeStream adds what can only be said of a stream's documents once all have arrived.
func (r *run) completeStream(arrived []arrival) []*document {
	documents := make([]*document, len(arrived))
	outlines := make([]validate.Outline, len(arrived))
	for i := range arrived {
		documents[i], outlines[i] = arrived[i].document, arrived[i].outline
	}
	if len(documents) == 0 || documents[0].unit.Rendering != nil {
		return documents
	}
	for i, lost := range validate.LostDocuments(outlines) {
		documents[i].findings = []finding.Finding{lost}
		documents[i].skipped = ""
	}
	reportUnused(documents)
	r.dropTexts(arrived)
	return documents
}
