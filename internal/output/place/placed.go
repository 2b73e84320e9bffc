// Package place finishes raw findings while their document's tree is at hand. It gives each its position, severity,
// excerpt, fingerprint and fix, and hides what must not be shown.
package place

import (
	"cmp"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/filter"
	"github.com/trellis/trellis/internal/output/redact"
)

// Placed is a finding that needs no tree any more. A run holds all of them, so what they share is kept once.
type Placed struct {
	Rule *rules.Rule
	*Subject
	Severity                                result.Severity
	File, Message, Path, Container, Excerpt string
	Line, Column                            int32
	Fingerprint                             filter.Fingerprint
	// Ignored says that a comment or another checker's annotation accepts it.
	Ignored bool
	// Fixable is the safety of a fix that can be applied, and AddsObject says that this adds one.
	Fixable    Fixability
	AddsObject bool
	// Extra is nil for most.
	Extra *Extra
}

// Fixability is a result.Safety in one byte.
type Fixability uint8

// The kinds of fix.
const (
	NoFix Fixability = iota
	SafeFix
	UnsafeFix
)

// Subject is what the findings of one object share.
type Subject struct {
	Object result.Object
	// Namespace is the effective one.
	Namespace string
	Via       []string
	// Remote is set for what comes from a fetched file.
	Remote string
	// Rendered marks an object of a rendering, and Home is where that starts in its file.
	Rendered bool
	Home     Spot
	// IsDeployed marks an object that Flux or Argo CD deploys.
	IsDeployed bool
	// Implied marks an object of a rendering that no setting lists.
	Implied bool
	// OfMalformed marks an object that does not say what it is, and so is not checked.
	OfMalformed bool
	// secrets are those of its rendering. Exceptions match the real names, so they are hidden last.
	secrets []string
}

// Spot is a place in a file.
type Spot struct {
	File string
	Pos  tree.Position
}

// Extra is what few findings have.
type Extra struct {
	// Help stands in for the rule's.
	Help   string
	Repair *Repair
	Gap    *Gap
	// Release is the one that brings the finding, in an upgrade.
	Release string
	// InheritedBy and ValuesKey are those of a result.Finding.
	InheritedBy, ValuesKey string
}

// Repair is the fix that a rule has offered.
type Repair struct {
	Safety result.Safety
	// Edits are for the document of the file that has this index.
	Edits    []finding.Edit
	Document int
	// Obstacle says why they cannot be applied.
	Obstacle string
}

// Finding returns the finding as users get it.
func (p *Placed) Finding() result.Finding {
	f := result.Finding{
		Rule: p.Rule.ID, Severity: p.Severity, Message: p.Message, Help: p.Rule.Help, Excerpt: p.Excerpt,
		File: p.File, Line: int(p.Line), Column: int(p.Column), Path: p.Path,
		Object: p.Object, Container: p.Container, Via: p.Via, Remote: p.Remote,
		Fix: [...]result.Safety{"", result.Safe, result.Unsafe}[p.Fixable], Fingerprint: p.Fingerprint.String(),
	}
	if p.Extra != nil {
		f.Help = cmp.Or(p.Extra.Help, f.Help)
		f.Release, f.InheritedBy, f.ValuesKey = p.Extra.Release, p.Extra.InheritedBy, p.Extra.ValuesKey
	}
	redact.Given(&f, p.secrets)
	return f
}

// Compare orders findings by file, line, column and rule, and leaves no tie to chance.
func Compare(a, b *Placed) int {
	if order := cmp.Or(cmp.Compare(a.File, b.File), int(a.Line-b.Line), int(a.Column-b.Column)); order != 0 {
		return order
	}
	return cmp.Or(
		cmp.Compare(a.Rule.ID, b.Rule.ID), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Fingerprint, b.Fingerprint))
}

// Outcome is what has come of one document.
type Outcome struct {
	Findings []Placed
	// Comments are the document's own exceptions, and Used those of any file that have accepted a finding.
	Comments []Comment
	Used     []CommentID
}
