package policy

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/trellis/trellis/internal/finding"
	"github.com/trellis/trellis/internal/rules"
	"github.com/trellis/trellis/policies"
)

// Sources are parsed Rego modules and the rules that they define.
type Sources struct {
	Modules map[string]*ast.Module
	// Entries are sorted by ID.
	Entries []Entry
}

// Entry is a rule and where to ask for its results.
type Entry struct {
	Rule  rules.Rule
	Query ast.Ref
	// conftest says that the input is the bare object and the results are messages.
	conftest bool
	at       *ast.Location
}

// BuiltInSources parses the built-in rules.
func BuiltInSources() (*Sources, error) {
	sources := &Sources{Modules: map[string]*ast.Module{}}
	if err := sources.read(policies.Files, ".", "policies"); err != nil {
		return nil, err
	}
	return sources, sources.findEntries()
}

// OwnSources parses the policies in the folders, with the helpers that the built-in rules use.
func OwnSources(folders []string) (*Sources, error) {
	sources := &Sources{Modules: map[string]*ast.Module{}}
	for _, folder := range folders {
		if info, err := os.Stat(folder); err != nil {
			return nil, fmt.Errorf("policy folder: %w", err)
		} else if !info.IsDir() {
			return nil, fmt.Errorf("policy folder %s is not a folder", folder)
		}
		if err := sources.read(os.DirFS(folder), ".", folder); err != nil {
			return nil, err
		}
	}
	if err := sources.findEntries(); err != nil {
		return nil, err
	}
	if len(sources.Entries) == 0 {
		return nil, fmt.Errorf("no rule in %s: define `findings` in a package with METADATA, or `deny`, `violation` or `warn` in package main",
			strings.Join(folders, ", "))
	}
	if !sources.useHelpers() {
		return sources, nil
	}
	return sources, sources.read(policies.Files, "lib", "trellis")
}

func (s *Sources) useHelpers() (used bool) {
	helpers := ast.MustParseRef("data.trellis")
	for _, module := range s.Modules {
		ast.WalkRefs(module, func(ref ast.Ref) bool {
			used = used || ref.HasPrefix(helpers)
			return used
		})
	}
	return used
}

func (s *Sources) read(files fs.FS, root, shownAs string) error {
	return fs.WalkDir(files, root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.HasSuffix(path, ".rego") || strings.HasSuffix(path, "_test.rego") {
			return err
		}
		text, err := fs.ReadFile(files, path)
		if err != nil {
			return err
		}
		name := filepath.Join(shownAs, path)
		s.Modules[name], err = parse(name, string(text))
		return err
	})
}

// parse also takes the syntax from before Rego v1, in which most published conftest policies are written.
func parse(name, text string) (*ast.Module, error) {
	options := ast.ParserOptions{ProcessAnnotation: true, RegoVersion: ast.RegoV1}
	module, err := ast.ParseModuleWithOpts(name, text, options)
	if err != nil {
		options.RegoVersion = ast.RegoV0
		if older, olderErr := ast.ParseModuleWithOpts(name, text, options); olderErr == nil {
			return older, nil
		}
	}
	return module, err
}

func (s *Sources) findEntries() error {
	entries := map[string]Entry{}
	for _, name := range slices.Sorted(maps.Keys(s.Modules)) {
		for _, rule := range s.Modules[name].Rules {
			entry, err := s.entryOf(rule)
			if err != nil {
				return fmt.Errorf("%s: %w", rule.Module.Package.Location, err)
			}
			if entry == nil {
				continue
			}
			if other, taken := entries[entry.Rule.ID]; !taken {
				entries[entry.Rule.ID] = *entry
			} else if !other.Query.Equal(entry.Query) {
				return fmt.Errorf("%s: the ID %s is also that of %s", entry.at, entry.Rule.ID, other.at)
			}
		}
	}
	s.Entries = slices.SortedFunc(maps.Values(entries), func(a, b Entry) int { return cmp.Compare(a.Rule.ID, b.Rule.ID) })
	return nil
}

func (s *Sources) entryOf(rule *ast.Rule) (*Entry, error) {
	name, pkg := rule.Head.Ref()[0].String(), rule.Module.Package.Path
	entry := &Entry{Query: pkg.Append(ast.StringTerm(name)), at: rule.Location}
	if len(rule.Head.Args) > 0 {
		return nil, nil
	}
	if verb, _, _ := strings.Cut(name, "_"); pkg.String() == "data.main" && slices.Contains([]string{"deny", "violation", "warn"}, verb) {
		entry.conftest = true
		entry.Rule = rules.Rule{ID: "main/" + name, Title: "A conftest policy", Severity: finding.Error, Help: "see " + rule.Location.File}
		if verb == "warn" {
			entry.Rule.Severity = finding.Warning
		}
		return entry, nil
	}
	if name != "findings" {
		return nil, nil
	}
	for _, module := range s.Modules {
		for _, metadata := range module.Annotations {
			if metadata.Scope == "package" && module.Package.Path.Equal(pkg) {
				return entry, readMetadata(metadata, &entry.Rule)
			}
		}
	}
	return nil, errors.New("a package with `findings` needs METADATA with a title and custom.id")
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
	switch {
	case !strings.Contains(rule.ID, "/") || strings.ContainsAny(rule.ID, " ,*"):
		return errors.New("METADATA needs a custom.id such as team/owner-label")
	case rule.Severity.Rank() == 0 || cmp.Or(rule.StrictSeverity, rule.Severity).Rank() == 0:
		return errors.New("a severity in METADATA is not error, warning or note")
	case slices.ContainsFunc(rule.Profiles, func(profile string) bool { return !slices.Contains(rules.Profiles(), profile) }):
		return fmt.Errorf("a profile in METADATA is not one of %s", strings.Join(rules.Profiles(), ", "))
	}
	return nil
}
