package find

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/load/workspace"

	"github.com/bmatcuk/doublestar/v4"
)

// ignoreRules are the patterns in force in a folder. A later one beats an earlier one.
type ignoreRules []ignoreRule

type ignoreRule struct {
	// dir is the real folder that an anchored glob starts from, with a separator at its end.
	dir, glob                      string
	anchored, negated, foldersOnly bool
}

func (rules ignoreRules) ignores(path string, isDir bool) bool {
	name := filepath.Base(path)
	for _, rule := range slices.Backward(rules) {
		subject := name
		if rule.anchored {
			subject = filepath.ToSlash(path[len(rule.dir):])
		}
		if (isDir || !rule.foldersOnly) && doublestar.MatchUnvalidated(rule.glob, subject) {
			return !rule.negated
		}
	}
	return false
}

// gitFile returns a file's text. Like git it passes over one that cannot be read, or is a link or a pipe.
func (s *survey) gitFile(file string) string {
	if info, err := s.workspace.Lstat(file); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	text, _ := s.workspace.ReadFile(file)
	return strings.TrimPrefix(string(text), "\ufeff")
}

// with adds the patterns of a file.
func (rules ignoreRules) with(dir, text string) ignoreRules {
	rules = slices.Clip(rules)
	dir = strings.TrimSuffix(dir, string(filepath.Separator)) + string(filepath.Separator)
	for line := range strings.Lines(text) {
		if rule, ok := parseIgnoreRule(strings.TrimRight(line, "\r\n")); ok {
			rule.dir = dir
			rules = append(rules, rule)
		}
	}
	return rules
}

func parseIgnoreRule(line string) (rule ignoreRule, ok bool) {
	if strings.HasPrefix(line, "#") {
		return rule, false
	}
	trimmed := strings.TrimRight(line, " ")
	if escapes := len(trimmed) - len(strings.TrimRight(trimmed, `\`)); escapes%2 == 1 && trimmed != line {
		trimmed += " "
	}
	line, rule.negated = strings.CutPrefix(trimmed, "!")
	line, rule.foldersOnly = strings.CutSuffix(line, "/")
	rule.anchored = strings.Contains(line, "/")
	rule.glob = doublestarGlob(strings.TrimPrefix(line, "/"))
	return rule, rule.glob != "" && doublestar.ValidatePattern(rule.glob)
}

// doublestarGlob bridges the two dialects. Git has named classes and no braces, and its `dir/**` spares dir itself.
func doublestarGlob(pattern string) string {
	if strings.ContainsAny(pattern, "{}[") {
		pattern = strings.NewReplacer(`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`, "[]", `[\]`,
			"[:alpha:]", "a-zA-Z", "[:digit:]", "0-9", "[:alnum:]", "a-zA-Z0-9", "[:lower:]", "a-z", "[:upper:]", "A-Z",
			"[:xdigit:]", "0-9a-fA-F", "[:space:]", " \t", "[:blank:]", " \t").Replace(pattern)
	}
	for strings.Contains(pattern, "***") {
		pattern = strings.ReplaceAll(pattern, "***", "**")
	}
	if strings.HasSuffix(pattern, "/**") {
		pattern += "/*"
	}
	return pattern
}

// repositoryRules reads info/exclude, which a work tree or a submodule keeps in a folder that its .git file names.
func (s *survey) repositoryRules(root string) ignoreRules {
	gitDir := filepath.Join(root, ".git")
	gitDir = s.pointedTo(gitDir, "gitdir: ", gitDir)
	gitDir = s.pointedTo(filepath.Join(gitDir, "commondir"), "", gitDir)
	return ignoreRules(nil).with(root, s.gitFile(filepath.Join(gitDir, "info", "exclude")))
}

// pointedTo returns the path that a file holds after the prefix.
func (s *survey) pointedTo(file, prefix, otherwise string) string {
	path := strings.TrimSpace(strings.TrimPrefix(s.gitFile(file), prefix))
	if path == "" {
		return otherwise
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(file), path)
}

// inheritedRules returns the patterns of the folders above this one in its repository. There are none for
// a folder that they ignore, since naming it asks for its files.
func (s *survey) inheritedRules(f *folder) ignoreRules {
	rules, _ := s.rulesAbove(f)
	return rules
}

func (s *survey) rulesAbove(f *folder) (_ ignoreRules, isIgnored bool) {
	var chain []*folder
	for at := f; at != nil; at = at.parent {
		chain = append(chain, at)
	}
	root := chain[len(chain)-1]
	if !root.repository || root == f {
		return nil, false
	}
	rules := s.repositoryRules(root.path)
	for i := len(chain) - 1; i > 0; i-- {
		rules = rules.with(chain[i].path, s.gitFile(filepath.Join(chain[i].path, ".gitignore")))
		if rules.ignores(chain[i-1].path, true) {
			return nil, true
		}
	}
	return rules, false
}

// isTracked reports whether git tracks an ignored file, or one in an ignored folder.
func (s *survey) isTracked(path string) bool {
	if s.ignoresNothing {
		return true
	}
	root := s.folder(filepath.Dir(path))
	for root.parent != nil {
		root = root.parent
	}
	if s.kept[root.path] == nil && root.repository && s.tracked != nil {
		kept := map[string]bool{root.path: true}
		for _, file := range s.tracked(root.path) {
			for at := filepath.Join(root.path, file); !kept[at] && at != filepath.Dir(at); at = filepath.Dir(at) {
				kept[at] = true
			}
		}
		s.kept[root.path] = kept
	}
	return s.kept[root.path][path]
}

// IsIgnored reports whether git would ignore a file at this real path, which need not exist.
func IsIgnored(files *workspace.Workspace, path string) bool {
	s := &survey{workspace: files, folders: map[string]*folder{}}
	rules, isInIgnored := s.rulesAbove(s.folder(path))
	return isInIgnored || rules.ignores(path, false)
}
