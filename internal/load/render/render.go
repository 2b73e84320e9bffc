// Package render says what a renderer is: something that turns files into objects that know where their fields were
// written.
package render

import (
	"cmp"
	"context"
	"errors"

	"github.com/trellis/trellis/check/result"

	"github.com/trellis/trellis/internal/core/apply"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/workspace"
)

// Source is something that can be rendered, such as an overlay or a release of a chart.
type Source interface {
	Describe() Description
	Render(ctx context.Context, target Target) Unit
}

// Description tells one source from another.
type Description struct {
	// Folder is the path by which settings apply.
	Folder string
	// Values are the files that make this one of several renderings of the folder.
	Values []string
	// Namespace, if set, is for the objects that name none.
	Namespace string
	// IsChart tells a chart from an overlay.
	IsChart bool
	// Release is the name of a chart's release, if one was chosen.
	Release string
	// Implied marks a rendering that no setting lists, as with a chart's values for CI.
	Implied bool
	// Owner names the object that has Flux or Argo CD deploy it, such as HelmRelease shop/cart.
	Owner string
	// Applied is how its objects reach the API server.
	Applied apply.Way
	// Lifecycle is set with the Owner.
	Lifecycle apply.Lifecycle
}

// AnyRelease is the name that a chart is rendered with if none was chosen, as by helm template.
const AnyRelease = "release-name"

// Target is what a source is rendered from and for.
type Target struct {
	Files *workspace.Workspace
	// Namespace is empty when it may be any.
	Namespace       string
	KubernetesMinor int
	// KubernetesPatch is nil unless the user has named one.
	KubernetesPatch *int
	// APIs are those that the cluster has besides the built-in ones, as group/version and as group/version/Kind.
	APIs []string
	// IsGenerated, if set, reports whether a missing file with this real path is one that git ignores.
	IsGenerated func(path string) bool
	// Helm is the program to run, or empty for none.
	Helm string
	// Postpones, if set, is given the templates of a chart or the documents of an overlay, once all its files have been
	// read. If it says so, nothing is built of them.
	Postpones func(texts [][]byte) bool
	// Parsed is shared by the renderings of a run.
	Parsed *Parsed
	// Remote has what was fetched. It is nil if nothing was.
	Remote remote.Pinned
}

// Fetched returns the path of a source's copy.
func (t Target) Fetched(source remote.Source) (string, error) {
	return cmp.Or[remote.Pinned](t.Remote, remote.Nothing{}).Lookup(source)
}

// Unit is a rendered source: a scope of its own.
type Unit struct {
	// Name is the overlay's folder, or the chart's folder with its values files.
	Name    string
	Objects []Object
	// Problems say what is wrong with the files, or why objects are missing.
	Problems []Problem
	// Files are those that were read, sorted, and Documents what those hold that are YAML.
	Files     []string
	Documents []Origin
	// FromTemplates says that the objects' text is as templates wrote it, with their comments and flaws.
	FromTemplates bool
	// Incomplete says that it is deployed with further objects, whether or not a problem says so.
	Incomplete bool
	// Serial, if set, tells this rendering from every other of a comparison.
	Serial int64
	// Postponed says that the target has put off building it, so that it is incomplete.
	Postponed bool
	// Unknown are texts that stand for values which cannot be known offline, such as ${DOMAIN}. Nothing is said of a
	// field that has one.
	Unknown []string
	// Secrets are values that have gone from a Secret into the objects, and are never to be shown.
	Secrets []string
	// IsComponent says that it is a Kustomize component, rendered alone.
	IsComponent bool
	// KeptNamespace names a Namespace among the objects that its tool only labels, and never deletes.
	KeptNamespace string
	// SeesKubernetes says that the objects may differ by the release in the Target.
	SeesKubernetes bool
	// AsksFor lists the API groups, not built in, whose presence in Target.APIs may change the objects.
	AsksFor []string
	// Unchecked are the parts of its files that had no effect on the objects, unless another rendering has the file
	// among its Files.
	Unchecked []result.Unchecked
	// Matched are the patches and other entries that have found something to change.
	Matched []Origin
	// Holder, if set, is the start of the object that deploys it. A comment on that covers what was fetched.
	Holder Origin
	// More are the further sources that this one calls for.
	More []Source
}

// Object is one rendered document.
type Object struct {
	// Document is parsed. Its positions are not those of any file, and it may have no text unless it is from templates.
	Document *tree.Document
	// Locate finds what wrote the field or, for a missing one, its nearest parent. It is safe for concurrent use.
	Locate func(tree.Path) Origin
	// LocateKey is set if Locate may lead to where a value was defined, and finds the field that uses it.
	LocateKey func(tree.Path) Origin
	// Written, if set, returns the document in which a field can be edited, and its path there.
	Written func(tree.Path) (at Origin, path tree.Path, found bool)
	// Unfinished says that something which may have changed it was left out, so what it lacks is no error.
	Unfinished bool
}

// Origin is a place in a file.
type Origin struct {
	File string
	Pos  tree.Position
	// Document holds Pos, and is nil for a template.
	Document *tree.Document
	// Remote names the place in a fetched file for which this one stands.
	Remote string
	// Chart is set for a field that a fetched chart has written.
	Chart ChartField
}

// ChartField says how a field follows from a chart's values.
type ChartField struct {
	// Key is that of the value which decides it, if that can be told.
	Key string
	// IsGiven says that the user has written that value, and that the origin is its place.
	IsGiven bool
	// IsSpeltOut says that the template itself has the field's name.
	IsSpeltOut bool
}

// Problem is a finding about a file, and not about a rendered object.
type Problem struct {
	finding.Finding
	// Quote, if set, is the rest of the message.
	Quote *Quote
	// Document, if set, holds the position, for an excerpt and for comments. The Path starts at its root.
	Document *tree.Document
	// Remote is that of its [Origin].
	Remote string
	// LeavesOut says that objects, or changes to them, are missing because of it.
	LeavesOut bool
	// Offline says that nothing is wrong: what is missing cannot be had without the network or another program.
	Offline bool
	// InComponent marks one that other overlays, which include the same component, may not have.
	InComponent bool
}

// Quote is what another program has said. It may hold the user's values, which have yet to be hidden.
type Quote struct {
	Text string
	// Secrets are never to be shown, and of the Sources only what is harmless.
	Secrets []string
	Sources []*tree.Node
}

// StartOf returns the first place in a file.
func StartOf(file string) Origin {
	return Origin{File: file, Pos: tree.Position{Line: 1, Column: 1}}
}

// Problem returns a finding of the rule at the place.
func (o Origin) Problem(rule, message, help string) Problem {
	return Problem{Document: o.Document, Remote: o.Remote, Finding: finding.Finding{
		Rule: rule, Message: message, Help: help, File: o.File, Line: int(o.Pos.Line), Column: int(o.Pos.Column),
	}}
}

// Holding returns the problem as one at this place.
func (o Origin) Holding(problem Problem) Problem {
	problem.File, problem.Line, problem.Column = o.File, int(o.Pos.Line), int(o.Pos.Column)
	problem.Document, problem.Remote = o.Document, o.Remote
	return problem
}

// Failure reports a fault that keeps a source, or part of it, from being rendered.
func (o Origin) Failure(message, help string) Problem {
	problem := o.Problem(finding.Render, message, help)
	problem.LeavesOut = true
	return problem
}

// OutOfReach reports a part of a source that cannot be rendered offline.
func (o Origin) OutOfReach(message, help string) Problem {
	problem := o.Failure(message, help)
	problem.Offline = true
	return problem
}

// Quoting returns the problem with the rest of its message.
func (p Problem) Quoting(quote Quote) Problem {
	p.Quote = &quote
	return p
}

// Unreadable reports a file that cannot be read or parsed.
func Unreadable(file string, err error) Problem {
	if syntax, ok := errors.AsType[*tree.Error](err); ok && syntax.Encrypted {
		return StartOf(file).OutOfReach(syntax.Message, "run git-crypt unlock first")
	} else if ok {
		return Problem{Finding: finding.FromError(file, syntax), LeavesOut: true}
	}
	problem := StartOf(file).Failure("the file cannot be read: "+workspace.Cause(err).Error(), "")
	problem.Rule = finding.Unreadable
	return problem
}

// Parse reads a file, which must not be a pipe or a device. An error in its text is a *tree.Error.
func Parse(files *workspace.Workspace, name string) ([]*tree.Document, error) {
	if info, err := files.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	stream, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	return tree.ReadAll(stream)
}

// First returns the first document that is not empty, the only one that Kustomize and Helm read in their own files.
func First(docs []*tree.Document) *tree.Document {
	for _, doc := range docs {
		if doc.Root != nil {
			return doc
		}
	}
	return &tree.Document{Line: 1}
}
