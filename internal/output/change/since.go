package change

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/account"
	"github.com/trellis/trellis/internal/output/place"
)

// Owners gives the subjects of one object the same number on both sides of a change. Others have none.
type Owners map[*place.Subject]int

// Since makes one run of those before and after a change. It has the findings that the change brings, and lists as
// unchecked what of the change cannot be judged on either side.
func Since(commit string, before, after account.Run, owners Owners) account.Run {
	joint := after
	var losses account.Entry
	for _, entry := range before.Entries {
		for _, f := range entry.Findings {
			// It stands at an object that is gone, and yet today's settings decide on it.
			if f.Rule.ID == finding.DataLoss {
				f.Severity = after.Profiles.For(f.File, "").Rules.Severity(f.Rule.ID, f.Severity)
				losses.Findings = append(losses.Findings, f)
			}
		}
	}
	losses.Findings = slices.DeleteFunc(losses.Findings, func(f place.Placed) bool { return f.Severity == result.Off })
	joint.Entries = append(slices.Clip(after.Entries), losses)
	joint.Unchecked = slices.Concat(after.Unchecked, earlierGaps(commit, before.Unchecked, after.Unchecked))
	earlier := slices.DeleteFunc(before.Standing(), func(f *place.Placed) bool { return f.Rule.ID == finding.DataLoss })
	joint.Narrow = func(later []*place.Placed) []*place.Placed { return added(earlier, later, owners.likenesses()) }
	return joint
}

// earlierGaps returns what only the earlier side could not render, so that nothing can be compared with it.
func earlierGaps(commit string, before, after []result.Unchecked) (gaps []result.Unchecked) {
	hasGap := map[string]bool{}
	for _, part := range after {
		hasGap[part.File] = true
	}
	for _, part := range before {
		if !hasGap[part.File] && (part.Kind == result.Chart || part.Kind == result.Overlay) {
			const remedy = "`trellis fetch --since` gets what was pinned then"
			part.Cause = fmt.Sprintf("as of %.12s, so its objects count as new (%s): %s", commit, remedy, part.Cause)
			gaps = append(gaps, part)
		}
	}
	return gaps
}

// likenesses go from the strictest to the loosest. Only the strictest has a file, since files may move.
func (o Owners) likenesses() []func(*place.Placed) likeness {
	about := func(f *place.Placed) likeness {
		l := likeness{rule: f.Rule.ID, container: f.Container, path: f.Path, message: f.Message}
		if number := o[f.Subject]; number > 0 {
			l.name = strconv.Itoa(number)
		} else {
			l.kind, l.namespace, l.name = f.Object.Kind, f.Object.Namespace, " "+f.Object.Name
		}
		return l
	}
	anywhereInLists := func(f *place.Placed) likeness {
		l := about(f)
		l.path = slices.DeleteFunc(tree.ParsePath(f.Path), func(step tree.Step) bool { return step.Index >= 0 }).String()
		return l
	}
	return []func(*place.Placed) likeness{
		func(f *place.Placed) likeness {
			l := about(f)
			l.file = f.File
			return l
		},
		about,
		anywhereInLists,
		// Counts, hints and generated names may change while the fault stays.
		func(f *place.Placed) likeness {
			fault, _, _ := strings.Cut(strings.Replace(f.Message, strconv.Quote(f.Object.Name), "", 1), "; ")
			if f.Severity != result.Error {
				fault = withoutDigits(fault)
			}
			return anywhereInLists(f).saying(fault)
		},
		// What is about no object may name a path or a version, and stands at the same line of a file that has moved.
		func(f *place.Placed) likeness {
			l := about(f)
			if o[f.Subject] > 0 {
				return l
			}
			l.file, l.line, l.column, l.message = filepath.Base(f.File), f.Line, f.Column, ""
			if f.Severity == result.Error {
				l.message = withoutFolders(f.Message)
			}
			if f.IsDeployed {
				l.via = f.Via[0]
			}
			return l
		},
	}
}

func withoutFolders(message string) string {
	words := strings.Fields(message)
	for i, word := range words {
		words[i] = word[strings.LastIndexAny(word, `/\`)+1:]
	}
	return strings.Join(words, " ")
}
