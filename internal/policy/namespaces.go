package policy

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// AllNamespaces is the pattern that picks every package.
const AllNamespaces = "*"

const mainNamespace = "main"

// pickedEntries returns the conftest rules of the packages that the patterns match.
func pickedEntries(packages []*regoPackage, patterns []string, used usage) ([]Entry, error) {
	for _, pattern := range patterns {
		if !slices.ContainsFunc(packages, func(pkg *regoPackage) bool { return pkg.matches(pattern) }) {
			return nil, fmt.Errorf("policy namespace %q matches no package of %s", pattern, namespacesOf(packages))
		}
	}
	var entries []Entry
	for _, pkg := range packages {
		if !slices.ContainsFunc(patterns, pkg.matches) {
			continue
		}
		found, err := conftestEntries(pkg, used)
		if err != nil {
			return nil, err
		}
		entries = append(entries, found...)
	}
	return entries, nil
}

func (p *regoPackage) matches(pattern string) bool {
	matched, _ := path.Match(pattern, p.namespace()) // A malformed pattern matches nothing, which is reported.
	return matched || pattern == AllNamespaces || "data."+pattern == p.path.String()
}

func namespacesOf(packages []*regoPackage) string {
	var names []string
	for _, pkg := range packages {
		names = append(names, pkg.namespace())
	}
	slices.Sort(names)
	return strings.Join(names, ", ")
}

// withoutLibraries drops the conftest rules outside main that a trellis rule or a rule of another package reads.
// That rule decides what becomes of their results, and may give them another input.
func withoutLibraries(entries []Entry, used usage) []Entry {
	libraries := map[string]bool{}
	for _, reader := range entries {
		reached := used.reachedFrom(reader.Query)
		for _, entry := range entries {
			isSibling := reader.conftest != nil && reader.namespace() == entry.namespace()
			if entry.conftest != nil && !isSibling && reached[entry.Query.String()] {
				libraries[entry.Rule.ID] = entry.namespace() != mainNamespace
			}
		}
	}
	return slices.DeleteFunc(entries, func(entry Entry) bool { return libraries[entry.Rule.ID] })
}

// namespace returns that of a conftest rule.
func (e *Entry) namespace() string {
	return path.Dir(e.Rule.ID)
}
