package source

import (
	"cmp"
	"path"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/render"
)

// GeneratorGroup is that of ArtifactGenerators.
const GeneratorGroup = "source.extensions.fluxcd.io"

// contents ends a pattern that stands for all that a folder holds.
const contents = "/**"

// copying takes files of another source into one.
type copying struct {
	at     render.Origin
	source Source
	// from is a path or a pattern. A to that ends in a slash is a folder.
	from, to   string
	exclude    []string
	strategy   string
	isOptional bool
}

// folder returns the one whose contents are copied, or "" if it copies something else.
func (c copying) folder() string {
	if dir, found := strings.CutSuffix("/"+c.from, contents); found && !isPattern(dir) {
		return path.Join("/", dir)
	}
	return ""
}

func isPattern(text string) bool {
	return strings.ContainsAny(text, "*?[]")
}

// fixedStart returns the folders of a pattern up to its first wildcard.
func fixedStart(pattern string) string {
	for isPattern(pattern) {
		pattern = path.Dir(pattern)
	}
	return path.Clean(pattern)
}

// includes returns what a GitRepository takes from others.
func (r resolver) includes(object gitops.Object) (copies []copying) {
	list := tree.Keys("spec", "include")
	for i, entry := range object.Root.At(list).Items() {
		id := object.ID
		id.Name = entry.Get("repository", "name").Str()
		at, from := object.Locate(list.Item(i)), entry.Get("fromPath").Str()
		copies = append(copies, copying{
			at: at, source: r.resolve(id, at, []string{from}), from: path.Join("/", from, contents)[1:],
			to: cmp.Or(entry.Get("toPath").Str(), id.Name),
		})
	}
	return copies
}

// Generated lists the ExternalArtifacts that an ArtifactGenerator makes.
func Generated(generator gitops.Object) (ids []gitops.ID) {
	for _, artifact := range generator.Root.Get("spec", "artifacts").Items() {
		name := artifact.Get("name").Str()
		ids = append(ids, gitops.ID{Group: Group, Kind: ExternalArtifact, Namespace: generator.Namespace, Name: name})
	}
	return ids
}

func (r resolver) generated(id gitops.ID, at render.Origin) Source {
	for _, generator := range r.cluster.All(GeneratorGroup, "ArtifactGenerator") {
		for i, made := range Generated(generator) {
			if made.Name == id.Name && (made.Namespace == id.Namespace || made.Namespace == "" || id.Namespace == "") {
				return r.artifact(generator, tree.Keys("spec", "artifacts").Item(i))
			}
		}
	}
	return Source{at: at, obstacle: "no ArtifactGenerator of the cluster makes " + id.String()}
}

func (r resolver) artifact(generator gitops.Object, artifact tree.Path) Source {
	s := Source{at: generator.Locate(artifact), isCertain: true}
	if generator.HasUnknown(generator.Root.At(artifact)) {
		return Source{at: s.at, obstacle: "the artifact depends on a value that is not known"}
	}
	var aliases []string
	wanted := map[string][]string{}
	for i, entry := range generator.Root.At(artifact.Child("copy")).Items() {
		alias, from, _ := strings.Cut(strings.TrimPrefix(entry.Get("from").Str(), "@"), "/")
		aliases, wanted[alias] = append(aliases, alias), append(wanted[alias], fixedStart(from))
		s.copies = append(s.copies, copying{
			at: generator.Locate(artifact.Child("copy").Item(i).Child("from")), from: from,
			to: strings.TrimPrefix(entry.Get("to").Str(), "@artifact"), exclude: entry.Get("exclude").Texts(),
			strategy: entry.Get("strategy").Str(), isOptional: entry.Get("optional").True(),
		})
	}
	list, sources := tree.Keys("spec", "sources"), map[string]Source{}
	for i, entry := range generator.Root.At(list).Items() {
		if alias := entry.Get("alias").Str(); wanted[alias] != nil {
			sources[alias] = r.resolve(IDIn(generator, list.Item(i)), generator.Locate(list.Item(i)), wanted[alias])
		}
	}
	for i, alias := range aliases {
		from, known := sources[alias]
		if !known {
			from = Source{at: s.copies[i].at, obstacle: "the generator has no source with that alias"}
		}
		s.copies[i].source = from
	}
	return s
}
