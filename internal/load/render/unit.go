// Package render turns Kustomize overlays and Helm charts into objects that know where their fields were written.
package render

import (
	"errors"
	"io/fs"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render/kustomization"
)

// Unit is a rendered overlay or release: a scope of its own.
type Unit struct {
	// Name is the overlay's folder, or the chart's folder with its values files.
	Name    string
	Objects []Object
	// Findings say what is wrong with the sources, or why there are no objects.
	Findings []finding.Finding
	// Files are the sources that were read, sorted.
	Files []string
}

// Object is one rendered document.
type Object struct {
	// Document is parsed. Its positions are those of the rendered text, not of any file.
	Document *tree.Document
	// Locate finds what wrote the field or, for a missing one, its nearest parent. It is safe for concurrent use.
	Locate func(tree.Path) Origin
}

// Origin is a place in a source file.
type Origin struct {
	File string
	Pos  tree.Position
	// Document holds Pos, and is nil for a template. It may be a kustomization or a patch, whose secrets
	// stand in other fields than an object's.
	Document *tree.Document
}

func startOf(file string) Origin {
	return Origin{File: file, Pos: tree.Position{Line: 1, Column: 1}}
}

// failure reports why a unit cannot be rendered.
func (o Origin) failure(message, help string) finding.Finding {
	return finding.Finding{Rule: finding.Render, Message: message, Help: help, File: o.File, Line: int(o.Pos.Line), Column: int(o.Pos.Column)}
}

// readSource parses the file at path, which findings call name.
func readSource(name, path string) ([]*tree.Document, *finding.Finding) {
	docs, err := kustomization.Read(path)
	if err == nil {
		return docs, nil
	}
	if syntax, ok := errors.AsType[*tree.Error](err); ok {
		return nil, new(finding.FromError(name, syntax))
	}
	problem := startOf(name).failure("the file cannot be read: "+cause(err), "")
	problem.Rule = finding.Unreadable
	return nil, &problem
}

// cause drops the system call and the path from an error.
func cause(err error) string {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return err.Error()
}
