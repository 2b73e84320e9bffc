package location

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/validate/custom"
)

// Schema is one that a location has.
type Schema struct {
	*custom.Definition
	source string
	// kind is the first word of its description, which mostly is that.
	kind string
	// beyond judges by the keywords that no CRD has. It is nil if there are none.
	beyond func(*tree.Node) []finding.Finding
	// gap, if set, says what of the schema is not enforced.
	gap string
}

func (f *Finder) newSchema(t Type, root *tree.Node, source string) (*Schema, error) {
	if !root.Get("properties").Is(tree.Map) && root.Get("type").Str() != "object" && !root.Get("$ref").IsSet() {
		return nil, unusable{errors.New("it describes no object")}
	}
	converter := converter{root: root}
	s := &Schema{source: source, Definition: f.schemas.Definition(t.Version, converter.resource()).ForRelease(t.Minor)}
	if err := s.Usable(); err != nil {
		return nil, unusable{err}
	}
	s.kind, _, _ = strings.Cut(root.Get("description").Str(), " ")
	s.gap = converter.gap
	if converter.goesBeyond && s.gap == "" {
		s.beyond, s.gap = compileBeyond(root)
	}
	return s, nil
}

// Judge returns the findings of a custom resource that no CRD of the run defines, and whether it had a schema.
func (r Result) Judge(resource *tree.Node) (findings []finding.Finding, hadSchema bool) {
	if r.Schema != nil {
		return r.Schema.judge(resource), true
	}
	found := finding.Finding{Rule: finding.NoSchema, Path: tree.Keys("kind"), Message: r.Cause}
	kind := resource.Get("kind").Str()
	switch near := r.near; {
	case near.meantKind != "":
		found.Rule = finding.UnknownKind
		found.Message = fmt.Sprintf("%s has no such kind in this group; did you mean %s?", near.source, near.meantKind)
	case near.meantVersion != "":
		found.Rule, found.Path = finding.UnknownKind, tree.Keys("apiVersion")
		found.Message = fmt.Sprintf("%s has no such version of %s; did you mean %s?", near.source, kind, near.meantVersion)
	case len(near.versions) > 0:
		found.Path = tree.Keys("apiVersion")
		found.Message = fmt.Sprintf("%s has %s only in %s, so the fields of this version are not checked",
			near.source, kind, strings.Join(near.versions, ", "))
		found.Help = "correct the version or, if it is a new one, add its CRD to the run"
	case !r.NeedsFetch:
		found.Help = "add its CRD to the run or with --context, or name a --schema-location that has it"
	}
	return []finding.Finding{found}, false
}

// judge allows for a schema that is older than the cluster's CRD.
func (s *Schema) judge(resource *tree.Node) []finding.Finding {
	findings := s.Validate(resource)
	var mayBeNew *tree.PathSet
	for i := range findings {
		if f := &findings[i]; f.Rule == finding.UnknownField && !isNearMiss(f) {
			f.Severity = finding.Warning
			f.Basis = cmp.Or(f.Basis, f.Message)
			f.Message += fmt.Sprintf(" (by the schema in %s, which may be older than your cluster's)", s.source)
			mayBeNew = mayBeNew.With(f.Path)
		}
	}
	// A rule about a whole map, such as that it has one of some fields, may have changed along with its fields.
	findings = slices.DeleteFunc(findings, func(f finding.Finding) bool {
		return f.Rule == finding.SchemaInvalid && mayBeNew.Touches(f.Path)
	})
	if s.beyond != nil && len(findings) == 0 {
		findings = s.beyond(resource)
	}
	// File names are in small letters, so they hide this slip.
	if kind := resource.Get("kind").Str(); kind != s.kind && strings.EqualFold(kind, s.kind) && isCapitalised(s.kind) {
		findings = append(findings, finding.Finding{
			Rule: finding.UnknownKind, Severity: finding.Warning, Path: tree.Keys("kind"),
			Message: fmt.Sprintf("the schema in %s spells this kind %s, and case matters", s.source, s.kind),
		})
	}
	if namespace := resource.Get("metadata", "namespace"); isUnusable(namespace) {
		findings = append(findings, finding.Finding{
			Rule: finding.APIInvalid, Severity: finding.Warning, Path: tree.Keys("metadata", "namespace"),
			Message: "metadata.namespace is no DNS label, so the object is refused unless its kind has no namespaces",
		})
	}
	if s.gap != "" {
		findings = append(findings, finding.Finding{
			Rule: finding.NoSchema, Path: tree.Keys("kind"), Help: "use a schema that stands alone, or add the CRD to the run",
			Message: fmt.Sprintf("the schema in %s %s, so some fields are not checked", s.source, s.gap),
		})
	}
	return findings
}

func isUnusable(namespace *tree.Node) bool {
	name := namespace.Str()
	return name != "" && !unknown.MayHavePlaceholders([]byte(name)) && len(content.IsDNS1123Label(name)) > 0
}

func isCapitalised(word string) bool {
	return word[:1] == strings.ToUpper(word[:1])
}

// isNearMiss holds for a key that is sure enough to be renamed.
// A bound's other end is as near, but is a likely addition.
func isNearMiss(f *finding.Finding) bool {
	if len(f.Edits) == 0 || f.Edits[0].Op != finding.Rename {
		return false
	}
	withoutBounds := strings.NewReplacer("min", "", "max", "", "Min", "", "Max", "")
	typed, meant := f.Path[len(f.Path)-1].Key, f.Edits[0].Value.Text
	if strings.EqualFold(typed, meant) || withoutBounds.Replace(typed) != withoutBounds.Replace(meant) {
		return true
	}
	f.Edits, f.Fix = nil, ""
	return false
}
