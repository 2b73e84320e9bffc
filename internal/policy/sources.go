package policy

import (
	"cmp"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/load/workspace"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/policies"
)

const testSuffix = "_test.rego"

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
	at    *ast.Location
	// conftest is set for a rule whose input is the bare object and whose results are messages.
	conftest *conftestRule
	// obstacle says why the rule could never report. It stops a run in which the rule is on.
	obstacle error
}

// BuiltInSources parses the built-in rules.
func BuiltInSources() (*Sources, error) {
	sources := &Sources{Modules: map[string]*ast.Module{}}
	if err := sources.readEmbedded(".", "policies"); err != nil {
		return nil, err
	}
	entries, err := trellisEntries(documentsOf(sources.Modules), usage{})
	if err != nil {
		return nil, err
	}
	return sources, sources.setEntries(entries)
}

func (s *Sources) readEmbedded(root, shownAs string) error {
	return fs.WalkDir(policies.Files, root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".rego") || strings.HasSuffix(path, testSuffix) {
			return err
		}
		text, err := fs.ReadFile(policies.Files, path)
		if err != nil {
			return err
		}
		name := filepath.Join(shownAs, path)
		s.Modules[name], err = parse(name, string(text))
		return err
	})
}

// readOwn parses the user's policies, each once however many paths and links lead to it.
func (s *Sources) readOwn(files *workspace.Workspace, paths []string) error {
	seen := map[string]bool{}
	for _, path := range paths {
		found, err := readAll(files, path, ".rego")
		if err != nil {
			return fmt.Errorf("policy: %w", err)
		}
		for _, file := range found {
			if seen[file.resolved] {
				continue
			}
			module, err := parse(file.name, string(file.text))
			// Tests may call what is refused here, so their files count only if conftest would find a rule in them.
			isTest := strings.HasSuffix(file.name, testSuffix) && !file.named
			if isTest && (err != nil || !slices.ContainsFunc(module.Rules, hasConftestName)) {
				continue
			}
			if err != nil {
				return err
			}
			seen[file.resolved] = true
			s.Modules[file.name] = module
		}
	}
	return nil
}

// parse also takes the syntax from before Rego v1, in which most published conftest policies are written.
func parse(name, text string) (*ast.Module, error) {
	options := ast.ParserOptions{ProcessAnnotation: true, RegoVersion: ast.RegoV1}
	module, err := ast.ParseModuleWithOpts(name, text, options)
	// An older module can parse as v1 and still use what v1 has dropped, such as re_match.
	if err != nil || len(ast.CheckRegoV1(module)) > 0 {
		options.RegoVersion = ast.RegoV0
		if older, olderErr := ast.ParseModuleWithOpts(name, text, options); olderErr == nil {
			return older, nil
		}
	}
	return module, err
}

func (s *Sources) setEntries(entries []Entry) error {
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Rule.ID, b.Rule.ID) })
	for i := 1; i < len(entries); i++ {
		if entry, other := &entries[i], &entries[i-1]; entry.Rule.ID == other.Rule.ID {
			return fmt.Errorf("%s: the ID %s is also that of %s", entry.at, entry.Rule.ID, other.at)
		}
	}
	s.Entries = entries
	return nil
}

// inOrder yields the modules by name, so that the same fault is the first in every run.
func inOrder(modules map[string]*ast.Module) iter.Seq[*ast.Module] {
	return func(yield func(*ast.Module) bool) {
		for _, name := range slices.Sorted(maps.Keys(modules)) {
			if !yield(modules[name]) {
				return
			}
		}
	}
}

// oneOf lists alternatives for a message.
func oneOf(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
