package filter

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/trellis/trellis/internal/finding"
	"github.com/trellis/trellis/internal/rules"
	"github.com/trellis/trellis/internal/settings"
	"github.com/trellis/trellis/internal/tree"
)

// Exceptions applies the exceptions of the settings, and remembers which were used.
type Exceptions struct {
	settings *settings.Settings
	today    string
	paths    []tree.Path
	used     []bool
	byRule   map[string][]int
}

// NewExceptions returns the exceptions as they hold on the day.
func NewExceptions(s *settings.Settings, today time.Time) *Exceptions {
	e := &Exceptions{settings: s, today: today.UTC().Format(time.DateOnly), used: make([]bool, len(s.Exceptions)), byRule: map[string][]int{}}
	for _, exception := range s.Exceptions {
		e.paths = append(e.paths, tree.ParsePath(exception.Path))
	}
	return e
}

func (e *Exceptions) expired(exception *settings.Exception) bool {
	return exception.Expires != "" && exception.Expires < e.today
}

// Accept reports whether an exception covers the finding. The namespace is its object's effective one.
func (e *Exceptions) Accept(f *finding.Finding, namespace string) bool {
	candidates, known := e.byRule[f.Rule]
	if !known {
		for i := range e.settings.Exceptions {
			if exception := &e.settings.Exceptions[i]; rules.Matches(exception.Rule, f.Rule) && !e.expired(exception) {
				candidates = append(candidates, i)
			}
		}
		e.byRule[f.Rule] = candidates
	}
	accepted := false
	for _, i := range candidates {
		x := &e.settings.Exceptions[i]
		if matches(x.Kind, f.Object.Kind) && matches(x.Name, f.Object.Name) && matches(x.Namespace, namespace) &&
			matches(x.Container, f.Container) && startsWith(f.Path, e.paths[i]) &&
			(x.File == "" || settings.Covers(x.File, e.settings.Relative(f.File))) {
			e.used[i], accepted = true, true
		}
	}
	return accepted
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
		f := finding.Finding{Rule: finding.UnusedException, File: e.settings.File, Line: int(x.At.Line), Column: int(x.At.Column)}
		folder := x.File
		if strings.ContainsAny(folder, "*?[{") {
			folder, _ = doublestar.SplitPattern(folder)
		}
		switch {
		case e.expired(x):
			f.Message, f.Help = fmt.Sprintf("the exception for %s expired on %s", x.Rule, x.Expires), "remove the exception, or renew it"
		case !e.used[i] && ran(x.Rule) && checkedAll(folder):
			f.Message = fmt.Sprintf("the exception for %s matches no finding", x.Rule)
		default:
			continue
		}
		stale = append(stale, f)
	}
	return stale
}
