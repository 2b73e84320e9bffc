// Package load turns a source into a unit and its parsed documents. A source is a file, a stream, something that a
// renderer renders, or a value inside an object.
package load

import (
	"io"
	"slices"

	"github.com/trellis/trellis/internal/load/find"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/load/render"
)

// Stdin is the name of standard input.
const Stdin = "-"

// Source is something to load.
type Source struct {
	// Name is the path as it was named or walked to.
	Name string
	// Renderer or Stream is set for what is no plain file.
	Renderer render.Source
	Stream   io.Reader
	// Context marks a source that is seen, and not reported on.
	Context  bool
	Standing find.Standing
	// Size counts the files of an overlay, as a measure of how long it takes.
	Size int
	// IsDeployed marks what Flux or Argo CD applies, which has been rendered already.
	IsDeployed bool
	// AmongVariables marks what nothing deploys, in a repository whose deployments fill in variables. One that took it
	// on would do so too.
	AmongVariables bool
	// APIs are those that a chart is to see because the run has their CRDs.
	APIs []string
	// Wanted, if set, says by their text which documents to parse.
	Wanted func(text []byte) bool
}

// Unit says where some documents come from.
type Unit struct {
	Name string
	// Context and AmongVariables are those of the [Source].
	Context, AmongVariables bool
	// Own has the kinds that count as configurations besides Gardener's.
	Own kinds.Own
	// Via names the rendering and the objects that enclose the unit.
	Via []string
	// Rendering is set for a rendered source, and Host for a value inside an object.
	Rendering *Rendering
	Host      *Host
}

// Rendering is what a renderer has made a unit from.
type Rendering struct {
	render.Description
	// Unit lacks the objects, which are the unit's documents.
	render.Unit
}

// Host is where a unit stands inside an object.
type Host struct {
	Document *Document
	Object   read.Object
	// Path and Pos are those of the value's key.
	Path tree.Path
	Pos  tree.Position
	// Budget is what a bundle and those inside it may still expand to, and nil for a configuration.
	Budget *read.Budget
	// Depth counts the bundles round the unit.
	Depth int
}

// IsBundle reports whether the unit is one key of a bundle.
func (u *Unit) IsBundle() bool {
	return u.Host != nil && u.Host.Budget != nil
}

// Document is one document of a unit, or else a problem with the unit that stands in for what could not be read.
type Document struct {
	tree.Document
	Unit *Unit
	// Locate is set for rendered text.
	Locate func(tree.Path) render.Origin
	// LocateKey, Written and Unfinished are those of a [render.Object].
	LocateKey  func(tree.Path) render.Origin
	Written    func(tree.Path) (at render.Origin, path tree.Path, found bool)
	Unfinished bool
	Objects    []read.Object
	// Skipped says why a document that is not empty has no objects.
	Skipped string
	Problem *render.Problem
}

// WithObjects returns the parsed document with its objects.
func (d Document) WithObjects() *Document {
	objectsOf := read.Objects
	if d.Unit.Rendering != nil && d.Unit.Host == nil {
		objectsOf = read.RenderedObjects
	}
	d.Objects, d.Skipped = objectsOf(&d.Document, d.Unit.Own)
	if d.Unit.Host != nil && !d.Unit.IsBundle() {
		d.Objects = slices.DeleteFunc(d.Objects, func(object read.Object) bool { return object.Class != read.Configuration })
	}
	return &d
}

// HidesObjects reports whether the document may have objects that are not known.
func (d *Document) HidesObjects() bool {
	isMalformed := func(object read.Object) bool { return object.Class == read.Malformed }
	return d.Problem != nil && d.Problem.LeavesOut || read.IsSealed(d.Root) || slices.ContainsFunc(d.Objects, isMalformed)
}

// Start returns the file in which an object was written, and its first line there.
func (d *Document) Start(object read.Object) (file string, line int) {
	switch {
	case d.Unit.Host != nil:
		return d.Unit.Host.Document.Start(d.Unit.Host.Object)
	case d.Locate != nil:
		origin := d.Locate(object.Prefix)
		return origin.File, int(origin.Pos.Line)
	default:
		return d.Unit.Name, int(object.Root.KeyPos.Line)
	}
}
