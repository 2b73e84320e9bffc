package filter

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/settings"
)

// Exceptions applies the exceptions of the settings, and remembers which were used.
type Exceptions struct {
	settings *settings.Settings
	today    string
	paths    []tree.Path
	used     []bool
	// Each exception in force is listed by its name, else by its file, else by the rules that it covers.
	byFile settings.GlobIndex
	byName map[string][]int
	others []int
	byRule map[string][]int
	// file is that of the last finding, with its path from the settings' folder and the exceptions that cover it.
	file, relative string
	ofFile         []int
}

// NewExceptions returns the exceptions as they hold on the day.
func NewExceptions(s *settings.Settings, today time.Time) *Exceptions {
	e := &Exceptions{
		settings: s, today: today.UTC().Format(time.DateOnly), used: make([]bool, len(s.Exceptions)),
		byName: map[string][]int{}, byRule: map[string][]int{},
	}
	for i := range s.Exceptions {
		exception := &s.Exceptions[i]
		e.paths = append(e.paths, tree.ParsePath(exception.Path))
		switch {
		case e.expired(exception):
		case exception.Name != "" && settings.IsLiteral(exception.Name):
			e.byName[exception.Name] = append(e.byName[exception.Name], i)
		case exception.File != "":
			e.byFile.Add(exception.File, i)
		default:
			e.others = append(e.others, i)
		}
	}
	return e
}

func (e *Exceptions) expired(exception *settings.Exception) bool {
	return exception.Expires != "" && exception.Expires < e.today
}

// About is what an exception is matched with.
type About struct {
	Rule, File string
	Object     finding.Object
	// Namespace is the object's effective one.
	Namespace, Container, Path string
}

// Accept reports whether an exception covers the finding.
func (e *Exceptions) Accept(f About) bool {
	if len(e.used) == 0 {
		return false
	}
	if f.File != e.file || e.relative == "" {
		e.file = f.File
		e.relative = e.settings.Relative(f.File)
		e.ofFile = e.byFile.Candidates(e.relative)
	}
	accepted := false
	for _, candidates := range [...][]int{e.byName[f.Object.Name], e.ofFile, e.ofRule(f.Rule)} {
		for _, i := range candidates {
			if e.covers(i, f) {
				e.used[i] = true
				accepted = true
			}
		}
	}
	return accepted
}

func (e *Exceptions) ofRule(rule string) []int {
	candidates, known := e.byRule[rule]
	if !known {
		for _, i := range e.others {
			if rules.Matches(e.settings.Exceptions[i].Rule, rule) {
				candidates = append(candidates, i)
			}
		}
		e.byRule[rule] = candidates
	}
	return candidates
}

func (e *Exceptions) covers(i int, f About) bool {
	x := &e.settings.Exceptions[i]
	return matches(x.Kind, f.Object.Kind) && matches(x.Name, f.Object.Name) && matches(x.Namespace, f.Namespace) &&
		matches(x.Container, f.Container) && rules.Matches(x.Rule, f.Rule) &&
		(x.Path == "" || startsWith(tree.ParsePath(f.Path), e.paths[i])) &&
		(x.File == "" || settings.Covers(x.File, e.relative))
}

func matches(glob, value string) bool {
	return glob == "" || doublestar.MatchUnvalidated(glob, value)
}

func startsWith(path, prefix tree.Path) bool {
	return len(prefix) <= len(path) && slices.EqualFunc(prefix, path[:len(prefix)], func(want, have tree.Step) bool {
		return want == have || want.Key == "*"
	})
}

// Stale reports the exceptions that have expired, and those that covered nothing although the run had their rule
// and all that lies under their folder, which is given from the settings' own.
func (e *Exceptions) Stale(ran func(pattern string) bool, checkedAll func(folder string) bool) []finding.Finding {
	var stale []finding.Finding
	for i := range e.settings.Exceptions {
		x := &e.settings.Exceptions[i]
		f := finding.Finding{Rule: finding.UnusedException, File: x.Source, Line: int(x.At.Line), Column: int(x.At.Column)}
		folder := x.File
		if strings.ContainsAny(folder, "*?[{") {
			folder, _ = doublestar.SplitPattern(folder)
		}
		switch {
		case e.expired(x):
			f.Message, f.Help = fmt.Sprintf("the exception for %s expired on %s", x.Rule, x.Expires),
				"remove the exception, or renew it"
		case !e.used[i] && ran(x.Rule) && checkedAll(folder):
			f.Message = fmt.Sprintf("the exception for %s matches no finding", x.Rule)
		default:
			continue
		}
		stale = append(stale, f)
	}
	return stale
}
