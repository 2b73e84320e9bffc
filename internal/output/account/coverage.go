package account

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/output/place"
)

func isCoverage(f *place.Placed) bool {
	return rules.IsCoverage(f.Rule.ID)
}

func gapOf(f *place.Placed) *place.Gap {
	if f.Extra == nil {
		return nil
	}
	return f.Extra.Gap
}

// isOutOfReach reports whether a finding is about something that is right, and only cannot be had offline.
func isOutOfReach(f *place.Placed) bool {
	return gapOf(f) != nil && gapOf(f).Offline && !isCoverage(f)
}

// withoutRepeatedGaps keeps coverage/unrendered from repeating an error that is shown.
func withoutRepeatedGaps(shown []*place.Placed) []*place.Placed {
	explained := map[*place.Gap]bool{}
	for _, f := range shown {
		if gapOf(f) != nil && !isCoverage(f) {
			explained[gapOf(f)] = true
		}
	}
	return slices.DeleteFunc(shown, func(f *place.Placed) bool { return explained[gapOf(f)] && isCoverage(f) })
}

// oneForEachKind leaves of the sorted findings of coverage/no-schema the first of each kind, with their count.
// Overrides may give them different severities, which stay apart.
func oneForEachKind(all []*place.Placed) []*place.Placed {
	type kind struct {
		group, name, cause string
		severity           result.Severity
	}
	type written struct {
		file, name string
		line       int32
	}
	first := map[kind]int{}
	objects := map[kind]map[written]bool{}
	kept := all[:0]
	for _, f := range all {
		if f.Rule.ID != finding.NoSchema {
			kept = append(kept, f)
			continue
		}
		key := kind{kinds.GroupOf(f.Object.APIVersion), f.Object.Kind, f.Message, f.Severity}
		if objects[key] == nil {
			objects[key] = map[written]bool{}
			first[key] = len(kept)
			kept = append(kept, f)
		}
		objects[key][written{f.File, f.Object.Name, f.Line}] = true
	}
	for key, at := range first {
		count := "1 object"
		if len(objects[key]) > 1 {
			count = strconv.Itoa(len(objects[key])) + " objects"
		}
		kept[at] = new(*kept[at])
		if key.cause != "" {
			kept[at].Message = fmt.Sprintf("%s (%s)", key.cause, count)
			continue
		}
		kept[at].Message = fmt.Sprintf("no CRD of the run defines %s, so the fields of %s are not checked",
			strings.TrimSuffix(key.name+"."+key.group, "."), count)
	}
	return kept
}

func countSkipped(skipped []result.Skipped) (count int) {
	for _, entry := range skipped {
		if !entry.Ignored {
			count++
		}
	}
	return count
}

// listUnchecked sorts what was not checked, and counts the things that are no resources, each once.
func listUnchecked(run Run) (all []result.Unchecked, count int) {
	things := map[result.Unchecked]bool{}
	for _, entry := range run.Unchecked {
		thing := result.Unchecked{Kind: entry.Kind, File: entry.File}
		if entry.Kind == result.Document {
			thing.Line = entry.Line
		}
		things[thing] = true
	}
	all = slices.Clone(run.Unchecked)
	for _, entry := range run.Entries {
		for _, at := range entry.WithoutCRD {
			all = append(all, result.Unchecked{
				Kind: result.Resource, File: at.File, Line: int(at.Pos.Line), Partly: true,
				Cause: "no CRD of the run defines its kind",
			})
		}
	}
	slices.SortStableFunc(all, func(a, b result.Unchecked) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Cause, b.Cause))
	})
	return slices.Compact(all), len(things)
}
