package argo

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/helm"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/render"
)

const chartFile = "Chart.yaml"

// openChart takes the fetched copy of a chart from a chart repository or a registry.
func (r *rendering) openChart(spec *tree.Node) (located, bool) {
	name := spec.Get("chart")
	if r.restsOnUnknown(spec.Get("repoURL"), name, spec.Get("targetRevision")) {
		return located{}, false
	}
	source := remote.Source{URL: spec.Get("repoURL").Str(), Name: name.Text, Version: textOf(spec.Get("targetRevision"))}
	if strings.HasPrefix(source.URL, ociScheme) {
		// With the scheme, the address is that of the chart itself.
		source.URL = strings.TrimSuffix(source.URL, "/"+name.Text)
	} else if !strings.Contains(source.URL, "://") {
		source.URL = ociScheme + source.URL
	}
	release, err := helm.Fetch(r.target, source, r.of(name))
	if err != nil {
		r.leaveOut(name, "the chart is not rendered: "+err.Error(), render.HelpFetch)
		return located{}, false
	}
	files, err := helm.Unpack(r.target.Files, release.Dir)
	if err != nil {
		r.leaveOut(name, "what was fetched is not a chart", render.HelpFetch)
		return located{}, false
	}
	from := checkout{files: files, root: release.Dir, fetched: release.Copies[0]}
	return located{spec: spec, from: from, folder: "."}, true
}

// valuesFile is one that exists.
type valuesFile struct {
	from checkout
	name string
}

func (r *rendering) renderChart(ctx context.Context, source located) render.Unit {
	options := source.spec.Get("helm")
	if !source.from.hasFile(path.Join(source.folder, chartFile)) {
		r.reportMissing(source.from, options, "chart in", source.folder)
		return render.Unit{}
	}
	files, hasFiles := r.valuesFiles(source)
	inline, hasInline := r.inlineValues(options)
	parameters, hasParameters := r.parameters(source, files, inline)
	if !hasFiles || !hasInline || !hasParameters || r.restsOnUnknown(options.Get("releaseName")) {
		return render.Unit{}
	}
	release := helm.Release{
		Dir: source.from.name(source.folder), Name: cmp.Or(options.Get("releaseName").Str(), r.Name),
		KubeVersion: textOf(options.Get("kubeVersion")), APIVersions: options.Get("apiVersions").Texts(),
		SkipCRDs: options.Get("skipCrds").True(), SkipTests: options.Get("skipTests").True(),
		SkipSchema: options.Get("skipSchemaValidation").True(), Unknown: r.unit.Unknown, Unfinished: r.Unfinished,
		Copies: []*render.Copy{source.from.fetched},
	}
	for _, file := range files {
		release.Values = append(release.Values, file.name)
		release.Copies = append(release.Copies, file.from.fetched)
	}
	release.Copies = slices.DeleteFunc(release.Copies, func(fetched *render.Copy) bool { return fetched == nil })
	for _, values := range []*tree.Node{inline, parameters} {
		release.Inline = append(release.Inline, helm.InlineValues{
			After: len(files), File: r.of(values).File, Root: values, Locate: r.locator(values),
		})
	}
	target := r.target
	target.Namespace = cmp.Or(options.Get("namespace").Str(), r.destinationNamespace(), target.Namespace)
	r.unit.Holder = r.of(nil)
	return withoutTests(release.Render(ctx, target))
}

// withoutTests drops the hooks that Argo CD has no phase for, and never applies.
func withoutTests(unit render.Unit) render.Unit {
	unit.Objects = slices.DeleteFunc(unit.Objects, func(object render.Object) bool {
		annotations := object.Document.Root.Get("metadata", "annotations")
		return annotations.Get("argocd.argoproj.io/hook") == nil &&
			slices.Contains([]string{"test", "test-success", "test-failure"}, annotations.Get("helm.sh/hook").Str())
	})
	return unit
}

// inlineValues returns valuesObject, or else the text of values. The two are not merged.
func (r *rendering) inlineValues(options *tree.Node) (values *tree.Node, ok bool) {
	if object := options.Get("valuesObject"); object.IsSet() {
		return object, true
	}
	text := options.Get("values")
	values, err := r.parse(text)
	if err == nil && (!values.IsSet() || values.Is(tree.Map)) {
		return values, true
	}
	if !r.restsOnUnknown(text) {
		r.fail(text, "the values are not a map in YAML", "correct them, or write them under valuesObject")
	}
	return nil, false
}

func (r *rendering) valuesFiles(source located) (files []valuesFile, hasAll bool) {
	hasAll = true
	mayLack := source.spec.Get("helm", "ignoreMissingValueFiles").True()
	isNamed := map[string]bool{}
	for _, entry := range source.spec.Get("helm", "valueFiles").Items() {
		found, ok := r.findFiles(source, &entry, mayLack)
		hasAll = hasAll && ok
		for _, file := range found {
			// A file applies once: where it is named, or else where a pattern first matches it.
			if !strings.ContainsAny(entry.Text, "*?[") && !isNamed[file.name] {
				isNamed[file.name] = true
				files = slices.DeleteFunc(files, func(known valuesFile) bool { return known.name == file.name })
			}
			if !slices.ContainsFunc(files, func(known valuesFile) bool { return known.name == file.name }) {
				files = append(files, file)
			}
		}
	}
	return files, hasAll
}

// findFiles resolves a path of values: from the chart's folder, from the root, in another source, or a URL.
func (r *rendering) findFiles(source located, entry *tree.Node, mayLack bool) (files []valuesFile, ok bool) {
	from, folder, written := source.from, source.folder, entry.Text
	sources := sourcesOf(r.root)
	if referenced, inside := referenceIn(sources, written); referenced != nil {
		folder, written = ".", inside
		if from, ok = r.open(cmp.Or(referenced.Get("repoURL"), referenced), referenced.Get("targetRevision")); !ok {
			return nil, false
		}
	}
	expanded := textAt(entry, "", r.expand(source, written))
	if r.restsOnUnknown(&expanded) {
		return nil, false
	}
	if strings.Contains(expanded.Text, "://") {
		return r.fetchFile(&expanded)
	}
	if path.IsAbs(expanded.Text) {
		folder = "."
	}
	inside := path.Join(folder, expanded.Text)
	matches := func(name string) bool { return name == inside || doublestar.MatchUnvalidated(inside, name) }
	for _, name := range from.matching(inside, matches) {
		files = append(files, valuesFile{from, from.name(name)})
	}
	ref, _, _ := strings.Cut(written, "/")
	isDangling := strings.HasPrefix(ref, "$") && !strings.Contains(ref, "ARGOCD_")
	switch {
	case isDangling && (len(sources) > 1 || files == nil && !mayLack):
		message := fmt.Sprintf("no source of the Application has the ref %q", ref[1:])
		problem := r.of(entry).Problem(finding.Reference, message, "correct the name, or add a source with that ref")
		problem.LeavesOut = true
		r.report(problem)
	case files == nil && !mayLack:
		r.reportMissing(from, entry, "file", inside)
	default:
		return files, true
	}
	return nil, false
}

func (r *rendering) fetchFile(address *tree.Node) ([]valuesFile, bool) {
	if !strings.HasPrefix(address.Text, "https://") && !strings.HasPrefix(address.Text, "http://") {
		r.leaveOut(address, "the values come from a plugin of Helm, which is not run", helpPipe)
		return nil, false
	}
	name, err := r.target.Fetched(remote.Source{Kind: remote.File, URL: address.Text})
	if err != nil {
		r.leaveOut(address, "the chart is not rendered without this file: "+err.Error(), render.HelpFetch)
		return nil, false
	}
	fetched := &render.Copy{
		Entry: r.of(address), Root: r.target.Files.RealPath(name), Name: remote.PublicURL(address.Text),
	}
	return []valuesFile{{checkout{files: r.target.Files, root: fetched.Root, fetched: fetched}, fetched.Root}}, true
}
