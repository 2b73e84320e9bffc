// Package finding holds what every stage of the checker yields, before it is placed and filtered.
package finding

import (
	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/tree"
)

// These are the same in a raw finding and in a finished one.
type (
	// Severity says how much a finding matters.
	Severity = result.Severity
	// Object names what a finding is about.
	Object = result.Object
	// Safety says whether a fix can change how a workload runs.
	Safety = result.Safety
)

// The severities, and the kinds of fix.
const (
	Error   = result.Error
	Warning = result.Warning
	Note    = result.Note
	Off     = result.Off
	Safe    = result.Safe
	Unsafe  = result.Unsafe
)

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
	DeprecatedField  = "schema/deprecated-field"
	RemovedFeature   = "schema/removed-feature"
	UnknownKind      = "schema/unknown-kind"
	APIInvalid       = "api/invalid"
	ConfigInvalid    = "config/invalid"
	ConfigHarmful    = "config/harmful"
	ConfigSuspicious = "config/suspicious"
	UnsupportedField = "config/unsupported-field"
	ConfigDefault    = "change/config-default"
	Immutable        = "change/immutable"
	DataLoss         = "change/data-loss"
	UnusedException  = "exception/unused"
	InvalidException = "exception/invalid"
	NoSchema         = "coverage/no-schema"
	Unrendered       = "coverage/unrendered"
	UnusedFile       = "coverage/unused-file"
	NothingChecked   = "coverage/nothing-checked"
	MissingPath      = "gitops/path"
	Reference        = "gitops/reference"
	Variable         = "gitops/variable"
	Conflict         = "gitops/conflict"
	NoMatch          = "gitops/no-match"
)

// Finding is one problem. A stage that judges an object sets Rule, Message and Path, and whatever else it knows
// better than the last stage, which fills in the rest from the object and the rule.
type Finding struct {
	Rule string
	// Severity and Help, if set, stand in for the rule's own.
	Severity Severity
	Help     string
	Message  string
	// Basis, if set, stands in for the message in the fingerprint, which must not change when more is hidden.
	Basis string
	// Path starts at the object's root.
	Path tree.Path
	// Focus, if set, is the key below the path at which the finding stands.
	Focus     string
	Container string
	// Missing says that it is about a required field that is not there, which something else may yet supply.
	Missing bool
	// File, Line, Column and Object are for a finding that is not at its path, or is about no object of its document.
	File         string
	Line, Column int
	Object       Object
	// Edits mend the problem, all together. Fix is set with them.
	Edits []Edit
	Fix   Safety
}

// Identify reads what names an object.
func Identify(root *tree.Node) Object {
	return Object{
		APIVersion: root.Get("apiVersion").Str(),
		Kind:       root.Get("kind").Str(),
		Namespace:  root.Get("metadata", "namespace").Str(),
		Name:       root.Get("metadata", "name").Str(),
	}
}

// FromFlaw reports what YAML allows and Kubernetes does not.
func FromFlaw(flaw tree.Flaw) Finding {
	rule := Syntax
	if flaw.Duplicate {
		rule = DuplicateKey
	}
	var severity Severity
	if flaw.Tolerated {
		severity = Warning
	}
	return Finding{
		Severity: severity,
		Rule:     rule, Message: flaw.Message, Path: flaw.Path, Line: int(flaw.Pos.Line), Column: int(flaw.Pos.Column),
	}
}

// FromError reports a document that could not be read.
func FromError(file string, err *tree.Error) Finding {
	rule := Syntax
	if err.Limit {
		rule = Limit
	}
	return Finding{Rule: rule, Message: err.Message, File: file, Line: int(err.Pos.Line), Column: int(err.Pos.Column)}
}
