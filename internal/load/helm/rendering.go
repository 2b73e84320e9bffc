package helm

import (
	"context"
	"errors"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/trellis/trellis/internal/load/render"
)

const timeLimit = time.Minute

// rendering is a release that is being rendered.
type rendering struct {
	render.Target
	release Release
	// copies are those of the release and of the dependencies.
	copies []*render.Copy
	// parts start with the root.
	root   *part
	parts  []*part
	values layers
	// unreadable are the values files that cannot be parsed, which matters once helm says so too.
	unreadable []render.Problem
	apis       []string
	gaps       gaps
	failures   []failure
	// unknown are those of the release that its values have, and usesStandIns asks to render with others in their place.
	unknown      []string
	usesStandIns bool
	unit         render.Unit
}

// Render runs helm template.
func (r Release) Render(ctx context.Context, target render.Target) render.Unit {
	manifest, fetched := filepath.Join(r.Dir, manifestFile), r.copyOf(r.Dir)
	if target.Files.IsFile(r.Dir) {
		manifest = r.Dir
	}
	unit := render.Unit{Name: r.shown(r.Dir), FromTemplates: true, SeesKubernetes: true}
	unit.Unknown = r.Unknown
	if fetched == nil {
		unit.Files = []string{manifest}
	}
	if len(r.Values) > 0 {
		unit.Name += " with " + strings.Join(r.Describe().Values, " + ")
	}
	root, err := openChart(target.Files, r.Dir, fetched)
	if err != nil {
		unit.Problems = []render.Problem{fetched.Move(render.Unreadable(manifest, err))}
		return unit
	}
	if root.isLibrary() {
		return unit
	}
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	work := &rendering{Target: target, release: r, copies: slices.Clone(r.Copies), unit: unit}
	work.prepare(root)
	if work.isPostponed() {
		work.unit.Postponed, work.unit.Incomplete = true, true
	} else {
		work.render(ctx)
	}
	slices.Sort(work.unit.Files)
	work.unit.Files = slices.Compact(work.unit.Files)
	return work.unit
}

func (r *rendering) isPostponed() bool {
	if r.Postpones == nil {
		return false
	}
	for _, p := range r.parts {
		if p.chart != nil {
			// This tells whoever watches the files that helm would read them all.
			p.chart.files.OnDisk(p.chart.dir)
		}
	}
	var texts [][]byte
	for _, t := range r.renderedTemplates() {
		texts = append(texts, t.chart.templates[t.inside])
	}
	return r.Postpones(texts)
}

// prepare works out from the files what helm is to see.
func (r *rendering) prepare(root *chart) {
	root.readContents(nil, new(maxCharts))
	// The defaults of a dependency may switch others on.
	for added := true; added; added = r.fetchDependencies() {
		r.parts = partsOf(root)
		r.root = r.parts[0]
		r.values, r.unreadable = r.readValues()
		for _, p := range r.parts {
			p.enabled = p.isSwitchedOn(r.values)
		}
	}
	r.root.dropAbsentDependencies()
	if r.release.SkipDefaults {
		root.edits[valuesFile] = []byte{}
	}
	r.unknown = r.unknownInValues()
	r.gaps = findGaps(r.parts, r.renderedTemplates())
	r.apis = servedAPIs(r.KubernetesMinor, slices.Concat(r.APIs, r.release.APIVersions))
	asks, groups := r.askedAPIs()
	r.unit.AsksFor = groups
	r.addPreamble(asks)
	r.listInputs()
}

func (r *rendering) render(ctx context.Context) {
	output, err := r.renderAroundFailures(ctx)
	if errors.Is(err, errNotApplicable) {
		return
	}
	documents, merged := r.split(output)
	refused, unchecked := r.enforceSchemas(merged)
	if r.release.Optional && len(refused) > 0 {
		// What is wrong whatever the values, the other renderings report.
		return
	}
	if !errors.Is(err, exec.ErrNotFound) {
		for _, p := range r.parts {
			r.unit.Problems = append(r.unit.Problems, p.missingDependencies()...)
		}
	}
	r.unit.Problems = append(r.unit.Problems, refused...)
	r.unit.Unchecked = unchecked
	r.reportFailures(len(refused) > 0)
	if err != nil {
		r.reportStop(err)
		return
	}
	r.markUnknown(ctx, documents)
	r.addObjects(documents, len(refused) > 0)
	r.listSilentTemplates(documents)
}

// renderedTemplates lists those of the charts that are switched on.
func (r *rendering) renderedTemplates() []template {
	return r.templatesOf((*part).isRendered)
}

func (r *rendering) templatesOf(wanted func(*part) bool) []template {
	var templates []template
	seen := map[*chart]bool{nil: true}
	for _, p := range r.parts {
		if seen[p.chart] || !wanted(p) {
			continue
		}
		seen[p.chart] = true
		for _, inside := range slices.Sorted(maps.Keys(p.chart.templates)) {
			templates = append(templates, template{p.chart, inside})
		}
	}
	return templates
}
