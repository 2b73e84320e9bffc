package pipeline

import (
	"cmp"
	"iter"
	"sync"
	"sync/atomic"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/relate"
	"github.com/trellis/trellis/internal/validate/schema"
)

// scope is the sources whose objects see each other.
type scope struct {
	sources []*source
	// unreadWorkloads says that context files have workloads that were passed over.
	unreadWorkloads bool
	// partlyUnread says that it may hold objects that are not known.
	partlyUnread atomic.Bool
}

func (r *run) newScope() *scope {
	r.scopes = append(r.scopes, &scope{})
	return r.scopes[len(r.scopes)-1]
}

// source is a stream of documents: a file, a rendering, or a value inside an object.
type source struct {
	// name is the path as it was named or walked to, and relative that from the settings' folder.
	name, relative string
	place          relate.Place
	scope          *scope
	profile        *profile
	// via names the rendering and the objects that enclose the source.
	via []string
	// rendering names an overlay or a release, however its path was typed, and files are what it was made from.
	rendering string
	files     []string
	isChart   bool
	// context marks a source that is only seen.
	context bool
	// wanted, if set, says by their text which documents to parse.
	wanted func(text []byte) bool
	// host is set for a value inside an object.
	host *host

	// written holds the documents that a rendering's findings lead to: *tree.Document → *document.
	written sync.Map

	docs []*document
	// findings are about the source as a whole.
	findings []result
}

func (s *source) isBundle() bool {
	return s.host != nil && s.host.budget != nil
}

// host is where an embedded source stands.
type host struct {
	item *item
	path tree.Path
	// origin is where the value's key was written.
	origin origin
	// budget is what a bundle and those inside it may still decompress, and nil for a configuration.
	budget *read.Budget
	depth  int
}

func (r *run) newSource(name string, in *scope) *source {
	return &source{name: name, relative: r.Settings.Relative(name), place: relate.PlaceOf(r.Settings.Absolute(name)), scope: in, profile: r.profileOf(name, "")}
}

// document is one document of a source, and what came of it.
type document struct {
	// By value, also because that makes a document larger than a YAML node. In the nodes' size class, the documents
	// would keep some 50 MiB of emptied memory from reuse.
	tree.Document
	src *source
	// locate is set for rendered text.
	locate func(tree.Path) render.Origin

	packed   tree.Packed
	items    []*item
	skipped  string
	findings []result
	// empty says that it parsed to nothing.
	empty bool
	// waits says that it is listed for the stage after linking.
	waits bool

	lines lazyLines
	shown shownText
}

// item is one object.
type item struct {
	read.Object
	doc     *document
	id      finding.Object
	summary *relate.Object
	index   read.Index
	unknown unknown.Fields
	// home is where a rendered object starts, once a finding has asked.
	home *origin
	// custom marks a resource that is for a CRD to judge, and withoutCRD one that met none.
	custom, withoutCRD bool
	definition         *definition
	// judged says that the policies have run, and bundled that the Secret has been expanded.
	judged, bundled bool

	findings, verdicts []result
	embedded           []*source
}

type groupKind struct{ group, kind string }

// definition is a CRD among the inputs.
type definition struct {
	groupKind
	*schema.Definition
}

// result is a finding, and what filtering needs to know of it besides.
type result struct {
	finding.Finding
	// namespace is the object's effective one.
	namespace string
	// home is where the object starts, for a finding in a rendering.
	home     origin
	rendered bool
	ignored  bool
	// addsObject says that the fix does.
	addsObject bool
}

// items yields the objects of the sources in order, with those embedded in them.
func items(sources []*source) iter.Seq[*item] {
	return func(yield func(*item) bool) {
		for _, src := range sources {
			for _, doc := range src.docs {
				for _, it := range doc.items {
					if !yield(it) {
						return
					}
					for inner := range items(it.embedded) {
						if !yield(inner) {
							return
						}
					}
				}
			}
		}
	}
}

func (it *item) namespace() string {
	return cmp.Or(it.id.Namespace, it.doc.src.profile.Namespace)
}

func summaries(list []*item) []*relate.Object {
	var objects []*relate.Object
	for _, it := range list {
		if it.Class == read.Manifest {
			objects = append(objects, it.summary)
		}
	}
	return objects
}
