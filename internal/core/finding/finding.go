// Package finding holds the one result type that every stage of the checker yields.
package finding

import (
	"cmp"

	"github.com/trellis/trellis/internal/core/tree"
)

// Severity says how much a finding matters.
type Severity string

// The severities. Off is that of a rule that does not run, and never of a finding.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
	Off     Severity = "off"
)

// Rank grows with the severity.
func (s Severity) Rank() int {
	switch s {
	case Error:
		return 3
	case Warning:
		return 2
	case Note:
		return 1
	default:
		return 0
	}
}

// The rules that are written in Go.
const (
	Syntax           = "input/syntax"
	DuplicateKey     = "input/duplicate-key"
	Limit            = "input/limit"
	Render           = "input/render"
	Unreadable       = "input/unreadable"
	UnknownField     = "schema/unknown-field"
	WrongType        = "schema/type"
	SchemaInvalid    = "schema/invalid"
	RemovedAPI       = "schema/removed-api"
	DeprecatedAPI    = "schema/deprecated-api"
	UnknownKind      = "schema/unknown-kind"
	APIInvalid       = "api/invalid"
	ConfigInvalid    = "config/invalid"
	ConfigHarmful    = "config/harmful"
	ConfigSuspicious = "config/suspicious"
	UnsupportedField = "config/unsupported-field"
	UnusedException  = "exception/unused"
	InvalidException = "exception/invalid"
)

// Object names the Kubernetes object or configuration that a finding is about.
type Object struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Namespace  string `json:"namespace,omitempty"`
	Name       string `json:"name,omitempty"`
}

// Finding is one problem. A stage that judges an object sets Rule, Message and Path, and whatever else it
// knows better than the checker, which fills in the rest from the object and the rule.
type Finding struct {
	Rule string `json:"rule"`
	// Severity, when a stage sets it, stands in for the rule's own.
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	File     string   `json:"file"`
	// Line and Column are those of the key at Path, or of its nearest parent.
	Line   int `json:"line"`
	Column int `json:"column"`
	// Path starts at the object's root.
	Path      tree.Path `json:"path"`
	Object    Object    `json:"object,omitzero"`
	Container string    `json:"container,omitempty"`
	// Via names the overlays, chart values or enclosing objects through which the object was reached.
	Via         []string `json:"via,omitempty"`
	Help        string   `json:"help"`
	Fix         Safety   `json:"fix,omitempty"`
	Fingerprint string   `json:"fingerprint"`

	// Basis, if set, stands in for the message in the fingerprint, which must not change when more is hidden.
	Basis string `json:"-"`
	// Edits mend the problem, all together. Fix is set with them.
	Edits []Edit `json:"-"`
	// Document is the index of the file's document that the edits are for.
	Document int `json:"-"`
	// Unfixable says why the fix that a rule Offered cannot be applied here.
	Unfixable string `json:"-"`
	Offered   Safety `json:"-"`
	// Excerpt is the text of Line with secrets hidden, or empty when it cannot be shown.
	Excerpt string `json:"-"`
}

// Compare orders findings by file, line, column and rule, and leaves no tie to chance.
func Compare(a, b *Finding) int {
	if order := cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Fingerprint, b.Fingerprint))
}

// FromError reports a document that could not be read.
func FromError(file string, err *tree.Error) Finding {
	rule := Syntax
	if err.Limit {
		rule = Limit
	}
	return Finding{Rule: rule, Message: err.Message, File: file, Line: int(err.Pos.Line), Column: int(err.Pos.Column)}
}
