package custom

import (
	"cmp"
	"context"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/decode"
)

// selectableSince is the first release that does not drop a CRD's selectableFields.
const selectableSince = 31

// Auditor gives the versions of CRDs the API server's checks, and equal ones only once. Its zero value is ready, and
// it is safe for concurrent use.
type Auditor struct {
	audits parallel.Once[auditKey, []finding.Finding]
	passed sync.Map
}

type auditKey struct {
	content Digest
	minor   int
}

// PreventsAudit reports whether an audit could repeat one of manifest.Check's findings, or stumble over its cause.
func PreventsAudit(found finding.Finding) bool {
	path := found.Path
	return found.Severity == "" && found.Rule != finding.DeprecatedField &&
		len(path) > 1 && path[0].Key == "spec" && path[1].Key != "conversion"
}

// Audit returns why Kubernetes 1.minor would refuse the schemas, defaults or CEL rules of a CRD. Ask
// [PreventsAudit] first.
func (a *Auditor) Audit(crd *tree.Node, minor int) []finding.Finding {
	// A fault that only a later release minds may hide others from the server's code, so it counts here.
	known := &repeats{kept: map[auditedPart]bool{}, passed: &a.passed}
	if len(a.once(trimmer{known}.essentials(crd), math.MaxInt)) == 0 {
		known.pass()
		return nil
	}
	findings := slices.Clone(a.once(trimmer{}.essentials(crd), minor))
	// Another tool may yet make a default or a rule of a placeholder.
	return slices.DeleteFunc(findings, func(found finding.Finding) bool {
		node := crd.At(found.Path)
		isSchema := node.Get("type").IsSet()
		return node != nil && !isSchema && holdsUnknown(node)
	})
}

func (a *Auditor) once(essential *tree.Node, minor int) []finding.Finding {
	return a.audits.Do(auditKey{digestOf(essential), minor}, func() []finding.Finding { return audit(essential, minor) })
}

func decodeCRD(crd *tree.Node) (written apiextensionsv1.CustomResourceDefinition, err error) {
	bare, schemas := crd, map[int]*tree.Node{}
	for i, version := range crd.Get("spec", "versions").Items() {
		if schema := version.Get("schema", "openAPIV3Schema"); schema.Is(tree.Map) {
			bare = bare.With(tree.Keys("spec", "versions").Item(i).Child("schema"), &tree.Node{Kind: tree.Map})
			schemas[i] = schema
		}
	}
	err = json.Unmarshal(bare.JSON(), &written)
	for i, schema := range schemas {
		if err == nil {
			written.Spec.Versions[i].Schema.OpenAPIV3Schema, err = propsOf(schema)
		}
	}
	return written, err
}

func faultOfVersions(message string) []finding.Finding {
	return []finding.Finding{{Rule: finding.APIInvalid, Path: tree.Keys("spec", "versions"), Message: message}}
}

func audit(essential *tree.Node, minor int) (findings []finding.Finding) {
	var crd apiextensions.CustomResourceDefinition
	written, err := decodeCRD(essential)
	if err == nil {
		apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(&written)
		err = apiextensionsv1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(
			&written, &crd, nil)
	}
	if err != nil {
		return faultOfVersions("the versions cannot be read as those of a CustomResourceDefinition")
	}
	defer func() {
		if recover() != nil {
			findings = faultOfVersions("the API server crashes as it checks these schemas; " +
				"look for CEL rules under items or additionalProperties of a type that has neither")
		}
	}()
	problems := validation.ValidateCustomResourceDefinition(context.Background(), &crd)
	isOneRuleTooCostly := slices.ContainsFunc(problems, func(problem *field.Error) bool {
		return strings.HasPrefix(problem.Detail, "estimated ")
	})
	for _, problem := range problems {
		// The server reports a total that is too high once, and again at each of the costliest rules.
		isEcho := strings.HasPrefix(problem.Detail, "contributed to") ||
			isOneRuleTooCostly && strings.Contains(problem.Detail, "cost total")
		if path := writtenPath(problem.Field); path != nil && !isEcho && holdsIn(problem, minor) {
			findings = append(findings, auditFinding(path, problem))
		}
	}
	slices.SortFunc(findings, func(a, b finding.Finding) int {
		return cmp.Or(strings.Compare(a.Path.String(), b.Path.String()), strings.Compare(a.Message, b.Message))
	})
	return slices.CompactFunc(findings, func(a, b finding.Finding) bool { return slices.Equal(a.Path, b.Path) })
}

// writtenPath returns nil for a field outside the versions. What all versions share, the server moves up to spec.
func writtenPath(internal string) tree.Path {
	path := tree.ParsePath(internal)
	if len(path) < 2 || path[0].Key != "spec" {
		return nil
	}
	first := tree.Keys("spec", "versions").Item(0)
	switch path[1].Key {
	case "versions":
		return path
	case "validation":
		return slices.Concat(first.Child("schema"), path[2:])
	case "subresources", "selectableFields", "additionalPrinterColumns":
		return slices.Concat(first, path[1:])
	}
	return nil
}

// holdsIn leaves out what only releases after 1.minor refuse.
func holdsIn(problem *field.Error, minor int) bool {
	switch {
	case strings.Contains(problem.Field, "selectableFields"):
		return minor >= selectableSince
	case strings.Contains(problem.Detail, " value must be of type "):
		return minor >= rangesSince
	}
	for _, format := range []string{"k8s-short-name", "k8s-long-name"} {
		if strings.Contains(problem.Detail, "must be of type "+format) {
			return enforcedFormat("string", format, minor) != ""
		}
	}
	return true
}

// The CEL compiler names a value's type after the clock, which no baseline could match.
var selfTypeName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`selfType\d+`) })

func auditFinding(path tree.Path, problem *field.Error) finding.Finding {
	detail := cmp.Or(problem.Detail, strings.ToLower(problem.Type.String()))
	for i := 1; i < len(path); i++ {
		if path[i].Key == "default" && path[i-1].Key != "properties" && !strings.HasPrefix(detail, "must not") {
			// The server's words may quote the value.
			return finding.Finding{Rule: finding.APIInvalid, Path: path[:i+1], Message: "default does not meet its schema"}
		}
	}
	// An error of the CEL compiler goes on with a picture of the rule.
	detail, _, _ = strings.Cut(detail, "\n")
	detail = strings.Replace(detail, "ERROR: <input>:", "at ", 1)
	detail = selfTypeName().ReplaceAllString(detail, "self")
	return finding.Finding{Rule: finding.APIInvalid, Path: path, Message: decode.Subject(path) + ": " + detail}
}
