package account

import (
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/place"
)

// cause is the same for what several renderings get from one line.
type cause struct {
	rule, file, message  string
	container, key, host string
	remote               string
	severity             result.Severity
	line, column         int32
	home                 place.Spot
}

func causeOf(f *place.Placed) cause {
	return cause{
		rule: f.Rule.ID, file: f.File, container: f.Container, host: strings.Join(f.Via[1:], "\n"),
		severity: f.Severity, line: f.Line, column: f.Column, home: f.Home, remote: f.Remote, key: lastKey(f),
		// An overlay may give the object a prefix, which changes nothing about the fault.
		message: strings.Replace(f.Message, strconv.Quote(f.Object.Name), "", 1),
	}
}

// lastKey tells the fields of one line apart, whatever leads to them. It is empty only for the object as a whole.
func lastKey(f *place.Placed) string {
	if path := tree.ParsePath(f.Path); len(path) > 0 {
		return "." + path[len(path)-1].Key
	}
	return ""
}

// deployedFinding is the same in all clusters that have a deployment of one name.
type deployedFinding struct {
	cause
	object    result.Object
	path, via string
}

// mergeRenderings reports once what several overlays or releases get from the same line, and names them all.
func mergeRenderings(all []*place.Placed) []*place.Placed {
	merged := all[:0]
	first := map[cause]int{}
	deployed := map[deployedFinding]bool{}
	for _, f := range all {
		if !f.Rendered {
			merged = append(merged, f)
			continue
		}
		key := causeOf(f)
		if f.IsDeployed {
			same := deployedFinding{key, f.Object, f.Path, f.Via[0]}
			if deployed[same] {
				continue
			}
			deployed[same] = true
		}
		at, seen := first[key]
		if !seen || slices.Contains(merged[at].Via, f.Via[0]) {
			first[key] = len(merged)
			merged = append(merged, f)
			continue
		}
		joint, subject := *merged[at], *merged[at].Subject
		subject.Via = slices.Concat(f.Via[:1], subject.Via)
		slices.Sort(subject.Via[:len(subject.Via)-len(f.Via[1:])])
		joint.Subject = &subject
		merged[at] = &joint
	}
	return merged
}
