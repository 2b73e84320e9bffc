package place

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/load/render"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/output/filter"
	"github.com/trellis/trellis/internal/output/peers"
	"github.com/trellis/trellis/internal/output/redact"
)

// usualDepth is room for the values along a path that needs no allocation.
const usualDepth = 16

// Raw is what the stages have found about one object.
type Raw struct {
	Findings []finding.Finding
	Unknown  unknown.Fields
}

// document is one whose findings are being placed.
type document struct {
	*Unit
	*load.Document
	own     *text
	index   tree.Index
	outcome Outcome
}

// object is one of its objects.
type object struct {
	read.Object
	unknown unknown.Fields
	subject *Subject
	// home is where a rendered object starts.
	home origin
	// waivers are the annotations that it has for other checkers.
	waivers peers.Waivers
}

// Document places the document's problem, the findings about it as a whole, and those of each of its objects.
func (u *Unit) Document(doc *load.Document, whole []finding.Finding, objects []Raw) Outcome {
	d := u.start(doc)
	if problem := doc.Problem; problem != nil {
		d.addProblem(problem)
	}
	for _, f := range whole {
		d.addToWhole(f, render.Origin{})
	}
	count := 0
	for _, raw := range objects {
		count += len(raw.Findings)
	}
	d.outcome.Findings = slices.Grow(d.outcome.Findings, count)
	for i, raw := range objects {
		if len(raw.Findings) > 0 {
			d.addToObject(doc.Objects[i], raw)
		}
	}
	if filter.HasComments(doc.Text) {
		d.outcome.Comments = d.ownComments()
	}
	return d.outcome
}

func (u *Unit) start(doc *load.Document) *document {
	d := &document{Unit: u, Document: doc, own: &text{doc: &doc.Document, id: CommentID{File: u.unit.Name}}}
	if doc.Locate != nil {
		d.own.id = CommentID{File: u.rendering, Document: doc.Index}
	}
	return d
}

// addToWhole takes what a renderer knows of the position, if the finding is in another file.
func (d *document) addToWhole(f finding.Finding, holder render.Origin) {
	f.Severity = d.options.Rules.Severity(f.Rule, f.Severity)
	if f.Severity == finding.Off {
		return
	}
	holder.File, holder.Pos = f.File, positionOf(&f)
	at := d.originIn(holder)
	if f.File == "" {
		at = d.originAt(d.own, at.Pos)
	}
	placed := d.at(at, &f, d.subjectOf(f.Object))
	placed.Ignored = at.remote != "" && d.holderIgnores(f.Rule) || placed.Ignored
	placed.Fingerprint = d.fingerprint(&f, placed.File, nil)
	d.add(placed, &f)
}

func (d *document) subjectOf(id finding.Object) *Subject {
	return &Subject{
		Object: id, Via: d.unit.Via, Rendered: d.rendering != "", Implied: d.implied, IsDeployed: d.isDeployed,
		secrets: d.secrets,
	}
}

func positionOf(f *finding.Finding) tree.Position {
	return tree.Position{Line: int32(f.Line), Column: int32(f.Column)}
}

func (d *document) addToObject(written read.Object, raw Raw) {
	id := finding.Identify(written.Root)
	o := &object{Object: written, unknown: raw.Unknown, waivers: peers.WaiversOf(written.Root)}
	o.subject = d.subjectOf(id)
	o.subject.Namespace = cmp.Or(id.Namespace, d.options.Namespace)
	o.subject.OfMalformed = written.Class == read.Malformed
	if d.Locate != nil {
		o.home = d.originOfRendered(d.Document, written, nil)
		o.subject.Home = o.home.Spot
	}
	for _, f := range raw.Findings {
		isWaived := o.waivers.Cover(f)
		f.Severity = d.options.Rules.Severity(f.Rule, f.Severity)
		if d.Unfinished && f.Severity == finding.Error && (o.Class == read.Malformed || mayBeMendedByPatch(&f)) {
			f.Severity = finding.Warning
		}
		if f.Severity == finding.Error && d.mayFitWithOwnName(o, &f) {
			f.Severity = finding.Warning
			f.Help = "a shorter name of the release may fit; give the real one as releaseName under charts in .trellis.yaml"
		}
		isGuess := o.unknown.Undermine(f.Path) && !rules.JudgesPlaceholders(f.Rule)
		if f.Severity != finding.Off && !isGuess && !o.IsAboutCiphertext(f.Path) {
			f.Object = id
			d.addToField(o, f, isWaived)
		}
	}
}

func (d *document) addToField(o *object, f finding.Finding, isWaived bool) {
	trail := d.index.Trail(make([]*tree.Node, 0, usualDepth), o.Root, f.Path)
	nearest := trail[len(trail)-1].KeyPos
	if len(trail) > len(f.Path) && d.isFilledInElsewhere(trail[len(trail)-1]) {
		return
	}
	focus := f.Path
	if inner := trail[len(trail)-1].Get(f.Focus); f.Focus != "" && len(trail) > len(f.Path) && inner != nil {
		focus, nearest = f.Path.Child(f.Focus), inner.KeyPos
	}
	var at origin
	isInherited := false
	switch {
	case d.LocateKey != nil && (f.Rule == finding.UnknownField || f.Rule == finding.DeprecatedField):
		at = d.originIn(d.LocateKey(slices.Concat(o.Prefix, f.Path)))
		at.remote = cmp.Or(at.remote, o.home.remote)
	case d.Locate != nil:
		at = d.originOfRendered(d.Document, o.Object, focus)
		isInherited = d.isInherited(at)
		at.remote = cmp.Or(at.remote, o.home.remote)
	case f.Line > 0:
		at = d.originAt(d.own, positionOf(&f))
	default:
		at = d.originAt(d.own, nearest)
	}
	placed := d.at(at, &f, o.subject)
	if at.remote != "" {
		d.addFetched(&placed, &f, at, isInherited)
	}
	switch {
	case d.Locate == nil:
	case o.home.remote != "":
		// A comment at the entry that names a source covers all of its objects, and other people's comments nothing.
		placed.Ignored = d.ignores(o.home.text, o.home.Pos.Line, f.Rule) || placed.Ignored
	case d.unit.Rendering.FromTemplates:
		placed.Ignored = d.ignores(d.own, nearest.Line, f.Rule)
	case placed.File != o.home.File:
		// A comment on the whole object in a base also covers what a patch has written.
		placed.Ignored = d.ignores(o.home.text, math.MaxInt32, f.Rule) || placed.Ignored
	}
	placed.Ignored = placed.Ignored || isWaived
	d.offerFix(&placed, o, &f)
	placed.Fingerprint = d.fingerprint(&f, placed.File, trail)
	redact.Finding(&f, trail)
	d.add(placed, &f)
}

// at starts a finding at its origin.
func (d *document) at(at origin, f *finding.Finding, subject *Subject) Placed {
	spot, via := at.template()
	if via != "" {
		subject = new(*subject)
		subject.Via = append([]string{via}, subject.Via...)
	}
	if at.remote != "" {
		subject = new(*subject)
		subject.Remote = at.remote
	}
	placed := Placed{Subject: subject, File: spot.File, Line: spot.Pos.Line, Column: spot.Pos.Column}
	placed.Ignored = d.ignores(at.text, at.Pos.Line, f.Rule)
	if d.Excerpts {
		placed.Excerpt = d.shared(at.text.excerpt(at.Pos))
	}
	return placed
}

// add gives a finding its texts, in which nothing is left to hide.
func (d *document) add(placed Placed, f *finding.Finding) {
	placed.Rule = d.Catalogue.Find(f.Rule)
	placed.Severity = f.Severity
	placed.Message = d.shared(f.Message)
	placed.Path = d.shared(f.Path.String())
	placed.Container = f.Container
	if f.Help != "" {
		placed.Extra = cmp.Or(placed.Extra, &Extra{})
		placed.Extra.Help = f.Help
	}
	d.outcome.Findings = append(d.outcome.Findings, placed)
}

// fingerprint takes the values along the finding's path, and none for a finding that is about no object.
func (d *document) fingerprint(f *finding.Finding, file string, trail []*tree.Node) filter.Fingerprint {
	relative := d.relative
	if file != d.unit.Name {
		relative = d.Settings.Relative(file)
	}
	about := append([]string{relative, d.rendering}, d.hostKeys...)
	if trail == nil {
		// What cannot be read may hold anything, so any change to it makes the finding new.
		about = append(about, strings.ReplaceAll(string(d.Text), "\r", ""))
	}
	if len(f.Path) == 0 && (trail != nil || len(d.Text) == 0) {
		about = append(about, cmp.Or(f.Basis, f.Message))
	}
	return filter.FingerprintOf(f, trail, about...)
}
