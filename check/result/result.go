// Package result holds what a check yields. Its fields are stable, and are those of `trellis check --format json`.
package result

// Severity says how much a finding matters.
type Severity string

// The severities. Off is that of a rule that does not run, and never of a finding.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
	Off     Severity = "off"
)

// Rank grows with the severity, and is 0 for Off.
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

// Safety says whether a fix can change how a workload runs.
type Safety string

// The kinds of fix.
const (
	Safe   Safety = "safe"
	Unsafe Safety = "unsafe"
)

// Object names the Kubernetes object or configuration that a finding is about.
type Object struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Namespace  string `json:"namespace,omitempty"`
	Name       string `json:"name,omitempty"`
}

// Finding is one problem. None of its texts holds a secret.
type Finding struct {
	// Rule is an ID such as ha/pdb-missing.
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	// File, Line and Column are those of the key at Path, or of its nearest parent.
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	// Path starts at the object's root, as in spec.template.spec.containers[0].image.
	Path string `json:"path"`
	// Object is zero for text that could not be read.
	Object    Object `json:"object,omitzero"`
	Container string `json:"container,omitempty"`
	// Via names the overlays, chart values or enclosing objects through which the object was reached.
	Via []string `json:"via,omitempty"`
	// Remote names the fetched file, and the line there, that the finding comes from.
	Remote string `json:"remote,omitempty"`
	// InheritedBy names the object that deploys that file, such as HelmRelease shop/cart, if nothing that the user
	// wrote is known to cause the finding.
	InheritedBy string `json:"inheritedBy,omitempty"`
	// ValuesKey is the key in a fetched chart's values that decides the field, if that can be told.
	ValuesKey string `json:"valuesKey,omitempty"`
	Help      string `json:"help"`
	// Fix is set if `trellis fix` can mend it here.
	Fix Safety `json:"fix,omitempty"`
	// Release is the one that brings the finding, such as "1.34". Only an upgrade sets it.
	Release string `json:"release,omitempty"`
	// Fingerprint identifies the finding in a baseline.
	Fingerprint string `json:"fingerprint"`
	// Excerpt is the text of Line with secrets hidden, or empty.
	Excerpt string `json:"-"`
}

// Summary counts what a run saw.
type Summary struct {
	Files int `json:"files"`
	// Objects leaves out those inside other objects.
	Objects int `json:"objects"`
	// Skipped counts the documents and files that are not for trellis.
	Skipped  int `json:"skipped"`
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Notes    int `json:"notes"`
	// Fixable counts the findings with a safe fix, and UnsafeFixable those with an unsafe one.
	Fixable       int `json:"fixable,omitempty"`
	UnsafeFixable int `json:"unsafeFixable,omitempty"`
	// WithoutCRD counts the custom resources whose definition was not among the inputs.
	WithoutCRD int `json:"withoutCRD,omitempty"`
	// Unchecked counts the overlays, charts, files and documents that were not checked, or only in part.
	Unchecked int `json:"unchecked,omitempty"`
	// Excepted and Baselined count the findings that were left out.
	Excepted  int `json:"excepted,omitempty"`
	Baselined int `json:"baselined,omitempty"`
}

// Counting returns the summary with the counts of these findings.
func (s Summary) Counting(findings []Finding) Summary {
	s.Errors, s.Warnings, s.Notes, s.Fixable, s.UnsafeFixable = 0, 0, 0, 0, 0
	for i := range findings {
		switch findings[i].Severity {
		case Error:
			s.Errors++
		case Warning:
			s.Warnings++
		default:
			s.Notes++
		}
		switch findings[i].Fix {
		case Safe:
			s.Fixable++
		case Unsafe:
			s.UnsafeFixable++
		}
	}
	return s
}

// Skipped is a file, a folder or a document that was passed over.
type Skipped struct {
	// Where is the path, with the line of a document.
	Where, Reason string
	// Ignored marks what git ignores or the settings exclude. The summary does not count it.
	Ignored bool
}

// Unchecked is something of ours that was not checked, or only in part.
type Unchecked struct {
	Kind UncheckedKind `json:"kind"`
	// File is the folder of an overlay or a chart, and Line is set for part of a file.
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
	// Partly says that the rest of it was checked.
	Partly bool   `json:"partly,omitempty"`
	Cause  string `json:"cause"`
}

// UncheckedKind says what was not checked.
type UncheckedKind string

// The kinds. A Resource is an object whose fields had no schema, which the summary counts as WithoutCRD.
const (
	Overlay  UncheckedKind = "overlay"
	Chart    UncheckedKind = "chart"
	File     UncheckedKind = "file"
	Document UncheckedKind = "document"
	Resource UncheckedKind = "resource"
)
