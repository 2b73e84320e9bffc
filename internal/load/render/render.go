// Package render says what a renderer is: something that turns files into objects that know where their fields were
// written.
package render

import (
	"context"
	"errors"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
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
}

// Target is what a source is rendered from and for.
type Target struct {
	Files *workspace.Workspace
	// Namespace is empty when it may be any.
	Namespace       string
	KubernetesMinor int
	// Helm is the program to run, or empty for none.
	Helm string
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
	// More are the further sources that this one calls for.
	More []Source
}

// Object is one rendered document.
type Object struct {
	// Document is parsed. Its positions are those of the rendered text, not of any file.
	Document *tree.Document
	// Locate finds what wrote the field or, for a missing one, its nearest parent. It is safe for concurrent use.
	Locate func(tree.Path) Origin
}

// Origin is a place in a file.
type Origin struct {
	File string
	Pos  tree.Position
	// Document holds Pos, and is nil for a template.
	Document *tree.Document
}

// Problem is a finding about a file, and not about a rendered object.
type Problem struct {
	finding.Finding
	// Quote, if set, is the rest of the message.
	Quote *Quote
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
	return Problem{Finding: finding.Finding{
		Rule: rule, Message: message, Help: help, File: o.File, Line: int(o.Pos.Line), Column: int(o.Pos.Column),
	}}
}

// Failure reports why a source cannot be rendered.
func (o Origin) Failure(message, help string) Problem {
	return o.Problem(finding.Render, message, help)
}

// Quoting returns the problem with the rest of its message.
func (p Problem) Quoting(quote Quote) Problem {
	p.Quote = &quote
	return p
}

// Unreadable reports a file that cannot be read or parsed.
func Unreadable(file string, err error) Problem {
	if syntax, ok := errors.AsType[*tree.Error](err); ok {
		return Problem{Finding: finding.FromError(file, syntax)}
	}
	return StartOf(file).Problem(finding.Unreadable, "the file cannot be read: "+workspace.Cause(err).Error(), "")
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
