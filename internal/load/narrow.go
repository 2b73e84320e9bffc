package load

import (
	"slices"

	"github.com/trellis/trellis/internal/load/helm"
	"github.com/trellis/trellis/internal/load/workspace"
)

// OriginsOf returns the files and folders that a source's objects come from.
func (in Inputs) OriginsOf(files *workspace.Workspace, source Source) []string {
	sources := in.found.SourcesOf[source.Name]
	if source.Renderer == nil || sources == nil {
		return []string{source.Name}
	}
	description := source.Renderer.Describe()
	if description.IsChart {
		return slices.Concat(sources(), description.Values, helm.LocalDependencies(files, files.RealPath(source.Name)))
	}
	return sources()
}

// Only returns the inputs with the other overlays, charts and plain files as context. Clusters stay as they are.
func (in Inputs) Only(files *workspace.Workspace, isWanted func(Source) bool) Inputs {
	narrowed := in
	narrowed.Apart, narrowed.Plain = nil, nil
	narrowed.Around, narrowed.Context = slices.Clone(in.Around), slices.Clone(in.Context)
	for _, source := range in.Apart {
		if isWanted(source) {
			narrowed.Apart = append(narrowed.Apart, source)
			continue
		}
		narrowed.Around = append(narrowed.Around, Around{
			Origins:    func() []string { return in.OriginsOf(files, source) },
			MayFetch:   in.found.MayFetch[source.Name],
			Renderings: func() []Source { return []Source{source} },
		})
	}
	for _, source := range in.Plain {
		if source.Context = !isWanted(source); source.Context {
			narrowed.Context = append(narrowed.Context, source)
		} else {
			narrowed.Plain = append(narrowed.Plain, source)
		}
	}
	return narrowed
}

// MayFetch reports whether an overlay or a chart may have objects from fetched sources.
func (in Inputs) MayFetch(source Source) bool {
	return source.Renderer != nil && in.found.MayFetch[source.Name]()
}

// Clone returns inputs that can be followed without a change to these.
func (in Inputs) Clone() Inputs {
	in.Apart, in.Plain = slices.Clone(in.Apart), slices.Clone(in.Plain)
	in.Context, in.Around = slices.Clone(in.Context), slices.Clone(in.Around)
	return in
}

// Excludes reports whether the settings leave a file out.
func (in Inputs) Excludes(name string) bool {
	return in.found.Excludes(name)
}
