package load

import (
	"io"
	"slices"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/load/find"
	"github.com/trellis/trellis/internal/load/helm"
	"github.com/trellis/trellis/internal/load/kustomize"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
)

// Selection says which sources a run has.
type Selection struct {
	// Paths may have Stdin among them.
	Paths, Context []string
	Stdin          io.Reader
	// AsIs takes the paths for plain files, without asking whether they are excluded or part of an overlay.
	AsIs bool
	// Options lack the ChartValues, which follow from the Releases.
	find.Options
	Releases []helm.Release
}

// Inputs are the sources of a run.
type Inputs struct {
	// Apart are those that are each a scope of their own, and Plain the files that form one together.
	Apart, Plain []Source
	// Context are the plain files that are only to be seen.
	Context []Source
	// Around are the overlays and charts of the context.
	Around []Around
	// Clusters are each a scope too. Replaced are the sources whose place they have taken.
	Clusters []Cluster
	Replaced Replaced
	// Problems report broken links and folders that cannot be read.
	Problems []finding.Finding
	Skipped  []result.Skipped

	found find.Found
}

// Around is an overlay or a chart that is rendered only if the run needs something of it.
type Around struct {
	// Origins are the real paths of its files and of its charts' folders.
	Origins func() []string
	// MayFetch reports whether it may also have objects from fetched sources.
	MayFetch   func() bool
	Renderings func() []Source
}

// Rendered returns the source for a renderer.
func Rendered(source render.Source) Source {
	return Source{Name: source.Describe().Folder, Renderer: source}
}

// Find lists the sources. It fails when a path is missing.
func Find(files *workspace.Workspace, selection Selection) (Inputs, error) {
	paths := slices.DeleteFunc(slices.Clone(selection.Paths), func(path string) bool { return path == Stdin })
	options := selection.Options
	options.ChartValues = map[string][]string{}
	for _, release := range selection.Releases {
		options.ChartValues[release.Dir] = append(options.ChartValues[release.Dir], release.Values...)
	}
	var asIs []find.File
	if selection.AsIs {
		for _, path := range paths {
			asIs = append(asIs, find.File{Name: path})
		}
		paths = nil
	}
	found, err := find.Inputs(files, paths, selection.Context, options)
	if err != nil {
		return Inputs{}, err
	}
	found.Files = append(found.Files, asIs...)
	inputs := Inputs{Problems: found.Findings, Skipped: found.Skipped, found: found}
	releasesOf := func(chart string) (sources []Source) {
		for _, release := range helm.Releases(files, chart, selection.Releases) {
			sources = append(sources, Rendered(release))
		}
		return sources
	}
	for _, chart := range found.Charts {
		inputs.Apart = append(inputs.Apart, releasesOf(chart)...)
	}
	for _, other := range found.Around {
		renderings := func() []Source {
			if other.IsChart {
				return releasesOf(other.Folder)
			}
			return []Source{Rendered(kustomize.Overlay(other.Folder))}
		}
		around := Around{Origins: other.Sources, MayFetch: other.MayFetch, Renderings: renderings}
		inputs.Around = append(inputs.Around, around)
	}
	for _, file := range found.Context {
		inputs.Context = append(inputs.Context, Source{Name: file.Name, Standing: file.Standing, Context: true})
	}
	for _, overlay := range found.Overlays {
		source := Rendered(kustomize.Overlay(overlay))
		source.Size = len(found.SourcesOf[overlay]())
		inputs.Apart = append(inputs.Apart, source)
	}
	if slices.Contains(selection.Paths, Stdin) {
		inputs.Apart = append(inputs.Apart, Source{Name: Stdin, Stream: selection.Stdin})
	}
	for _, file := range found.Files {
		inputs.Plain = append(inputs.Plain, Source{Name: file.Name, Standing: file.Standing})
	}
	return inputs, nil
}
