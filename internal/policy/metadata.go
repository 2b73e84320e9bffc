package policy

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/trellis/trellis/defaulting/suggest"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/rules"
)

const findingsName = "findings"

// trellisEntries finds the packages with METADATA and `findings`, and fails for one that is only half of that.
func trellisEntries(packages []*regoPackage, used usage) ([]Entry, error) {
	var entries []Entry
	for _, pkg := range packages {
		entry, err := trellisEntry(pkg, used)
		if err != nil {
			return nil, err
		}
		if entry != nil {
			entries = append(entries, *entry)
		}
		if err := verifyNothingIdle(pkg, entry, used); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

func trellisEntry(pkg *regoPackage, used usage) (*Entry, error) {
	findings := pkg.document(findingsName)
	if findings == nil {
		return nil, nil
	}
	var metadata *ast.Annotations
	for _, annotations := range pkg.annotations {
		if annotations.Scope == "package" {
			metadata = annotations
		}
	}
	switch {
	case declaredID(metadata) == "" && used.isRead(findings):
		return nil, nil // A helper of that name.
	case metadata == nil:
		return nil, fmt.Errorf("%s: `findings` needs METADATA with a title and custom.id above the package line",
			findings.location())
	case findings.isFunction():
		return nil, fmt.Errorf("%s: `findings` must be a set, not a function", findings.location())
	}
	entry := &Entry{Query: findings.path, at: findings.location()}
	if err := readMetadata(metadata, &entry.Rule); err != nil {
		return nil, fmt.Errorf("%s: %w", metadata.Location, err)
	}
	return entry, nil
}

// declaredID returns an ID of the form family/name. Other tools keep IDs of other forms under the same key.
func declaredID(metadata *ast.Annotations) string {
	if metadata == nil {
		return ""
	}
	if id, _ := metadata.Custom["id"].(string); strings.Contains(id, "/") {
		return id
	}
	return ""
}

// verifyNothingIdle fails for what is evidently meant as a rule and would never be asked. The entry may be nil.
func verifyNothingIdle(pkg *regoPackage, entry *Entry, used usage) error {
	if entry == nil && slices.ContainsFunc(pkg.documents, (*document).hasConftestName) {
		return nil
	}
	for _, doc := range pkg.documents {
		_, isSlip := suggest.Closest(doc.name, []string{findingsName})
		isSet := doc.definitions[0].Head.RuleKind() == ast.MultiValue
		if isSlip && isSet && doc.name != findingsName && !used.isRead(doc) {
			return fmt.Errorf("%s: nothing reads `%s`; did you mean `findings`?", doc.location(), doc.name)
		}
	}
	for _, metadata := range pkg.annotations {
		switch id := declaredID(metadata); {
		case id == "" || entry != nil && id == entry.Rule.ID:
		case metadata.Scope == "package":
			return fmt.Errorf("%s: rule %s has METADATA but no `findings`", metadata.Location, id)
		default:
			return fmt.Errorf("%s: rule %s needs a package of its own, with this METADATA above the package line",
				metadata.Location, id)
		}
	}
	return nil
}

func readMetadata(metadata *ast.Annotations, rule *rules.Rule) error {
	custom, err := json.Marshal(metadata.Custom)
	if err != nil {
		return err
	}
	*rule = rules.Rule{Title: metadata.Title, Why: metadata.Description, Severity: finding.Error}
	decoder := json.NewDecoder(bytes.NewReader(custom))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(rule); err != nil {
		return fmt.Errorf("METADATA custom: %w", err)
	}
	isUnknownProfile := func(profile string) bool { return !slices.Contains(rules.Profiles(), profile) }
	switch {
	case !strings.Contains(rule.ID, "/") || strings.ContainsAny(rule.ID, " ,*"):
		return errors.New("METADATA needs a custom.id such as team/owner-label")
	case rule.Severity.Rank() == 0 || cmp.Or(rule.StrictSeverity, rule.Severity).Rank() == 0:
		return errors.New("a severity in METADATA is not error, warning or note")
	case slices.ContainsFunc(rule.Profiles, isUnknownProfile) && !slices.Equal(rule.Profiles, []string{rules.NoProfile}):
		return fmt.Errorf("a profile in METADATA is not one of %s", strings.Join(rules.Profiles(), ", "))
	}
	for _, kind := range rule.Kinds {
		if err := verifyKind(kind); err != nil {
			return fmt.Errorf("METADATA kinds: %w", err)
		}
	}
	return nil
}
