package account

import (
	"path"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/output/place"
)

// faultyComments reports malformed comments, and unused ones where the run has seen all that could use them.
func faultyComments(run Run, checked checkedPaths) []finding.Finding {
	if run.Partial {
		return nil
	}
	used, reported := map[place.CommentID]bool{}, map[place.CommentID]bool{}
	for _, entry := range run.Entries {
		for _, id := range entry.Used {
			used[id] = true
		}
	}
	var findings []finding.Finding
	for _, entry := range run.Entries {
		for _, comment := range entry.Comments {
			if reported[comment.ID] || comment.InSource && run.IsChanged != nil && !run.IsChanged(comment.File) {
				continue
			}
			reported[comment.ID] = true
			sawAll := !comment.InTemplate && (!comment.InSource || checked.cover(run.Placer.Settings.Relative(comment.File)))
			wasNeedless := func(pattern string) bool { return !used[comment.ID] && sawAll && comment.Rules.RunsAny(pattern) }
			if f, faulty := comment.Fault(wasNeedless); faulty {
				f.File, f.Line, f.Column = comment.File, int(comment.Spot.Pos.Line), int(comment.Spot.Pos.Column)
				findings = append(findings, f)
			}
		}
	}
	return findings
}

// checkedPaths are the paths of a run, from the settings' folder.
type checkedPaths map[string]bool

func checkedPathsOf(run Run) checkedPaths {
	paths := checkedPaths{}
	for _, named := range run.Paths {
		named = run.Placer.Settings.Relative(named)
		if strings.Trim(named, "./") == "" {
			named = "."
		}
		paths[named] = true
	}
	return paths
}

// cover reports whether one of the paths is, or is above, the other.
func (c checkedPaths) cover(relative string) bool {
	for at := path.Clean(relative); at != "." && at != "/"; at = path.Dir(at) {
		if c[at] {
			return true
		}
	}
	return c["."]
}
