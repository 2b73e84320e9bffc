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
	// Exclude has globs that start at Base.
	Base     string
	Exclude  []string
	Releases []helm.Release
}

// Inputs are the sources of a run.
type Inputs struct {
	// Apart are those that are each a scope of their own, and Plain the files that form one together.
	Apart, Plain []Source
	// Context are the plain files that are only to be seen.
	Context []string
	// Problems report broken links and folders that cannot be read.
	Problems []finding.Finding
	Skipped  []result.Skipped
}

// Rendered returns the source for a renderer.
func Rendered(source render.Source) Source {
	return Source{Name: source.Describe().Folder, Renderer: source}
}

// Find lists the sources. It fails when a path is missing.
func Find(files *workspace.Workspace, selection Selection) (Inputs, error) {
	paths := slices.DeleteFunc(slices.Clone(selection.Paths), func(path string) bool { return path == Stdin })
	found := find.Found{Files: paths}
	if !selection.AsIs {
		options := find.Options{Base: selection.Base, Exclude: selection.Exclude, ChartValues: map[string][]string{}}
		for _, release := range selection.Releases {
			options.ChartValues[release.Dir] = append(options.ChartValues[release.Dir], release.Values...)
		}
		var err error
		if found, err = find.Inputs(files, paths, selection.Context, options); err != nil {
			return Inputs{}, err
		}
	}
	inputs := Inputs{Context: found.Context, Problems: found.Findings, Skipped: found.Skipped}
	for _, chart := range found.Charts {
		for _, release := range helm.Releases(files, chart, selection.Releases) {
			inputs.Apart = append(inputs.Apart, Rendered(release))
		}
	}
	for _, overlay := range found.Overlays {
		inputs.Apart = append(inputs.Apart, Rendered(kustomize.Overlay(overlay)))
	}
	if slices.Contains(selection.Paths, Stdin) {
		inputs.Apart = append(inputs.Apart, Source{Name: Stdin, Stream: selection.Stdin})
	}
	for _, file := range found.Files {
		inputs.Plain = append(inputs.Plain, Source{Name: file})
	}
	return inputs, nil
}
