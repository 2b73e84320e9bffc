package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/defaulting/suggest"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/guess"
)

// IsHost reports whether an object is of a kind that holds configurations.
func IsHost(root *tree.Node) bool {
	return isGarden(root) || gardenletHolder(root) != nil
}

func isOfKind(root *tree.Node, group, name string) bool {
	return root.Get("kind").Str() == name && kinds.GroupOf(root.Get("apiVersion").Str()) == group
}

// CheckInside judges the configurations in an object for which [IsHost] holds, with findings at the object's own keys.
func CheckInside(root *tree.Node, gardener int) Verdict {
	switch {
	case gardener < component.OldestFullRelease:
		return unchecked(tooOld(root), tree.Keys("kind"))
	case isGarden(root):
		return Verdict{Findings: checkGarden(root, gardener)}
	}
	return Verdict{Findings: checkGardenlet(root, gardener)}
}

func tooOld(host *tree.Node) string {
	return fmt.Sprintf("what a %s configures is known only from Gardener %s on",
		host.Get("kind").Str(), component.ReleaseName(component.OldestFullRelease))
}

// move is a value that stands at one path of a configuration, and at another of the object that it is written in.
type move struct {
	inner, outer tree.Path
}

// outwards returns the findings inside the value as they are to be said of the object, and drops all others.
func (m move) outwards(findings []finding.Finding) (moved []finding.Finding) {
	outer := func(path tree.Path) tree.Path { return slices.Concat(m.outer, path[len(m.inner):]) }
	for _, f := range findings {
		if len(f.Path) < len(m.inner) || !slices.Equal(f.Path[:len(m.inner)], m.inner) {
			continue
		}
		f.Path = outer(f.Path)
		f.Edits = slices.Clone(f.Edits)
		for i := range f.Edits {
			f.Edits[i].Path = outer(f.Edits[i].Path)
		}
		if len(m.inner) > 0 {
			innerKey, outerKey := m.inner[len(m.inner)-1].Key, m.outer[len(m.outer)-1].Key
			if rest, isSubject := strings.CutPrefix(f.Message, innerKey); isSubject {
				f.Message = outerKey + rest
			}
			if len(m.inner) > 1 {
				f.Message = strings.ReplaceAll(f.Message, m.inner.String(), outerKey)
				f.Help = strings.ReplaceAll(f.Help, m.inner.String(), outerKey)
			}
		}
		moved = append(moved, f)
	}
	return moved
}

// misspeltOnTheWay reports a key that is a slip of one on the path, which hides all that stands below it.
func misspeltOnTheWay(root *tree.Node, path tree.Path) []finding.Finding {
	holder, depth := root.Nearest(path)
	if depth == len(path) {
		return nil
	}
	if holder.IsSet() && holder.Kind != tree.Map {
		return []finding.Finding{notAMap(path[:depth], holder)}
	}
	for _, entry := range holder.Entries() {
		if meant, certain := suggest.Closest(entry.Key, []string{path[depth].Key}); certain {
			return []finding.Finding{unknownKey(path[:depth].Child(entry.Key), meant)}
		}
	}
	return nil
}

// unknownKey takes the key that is probably meant, or "".
func unknownKey(path tree.Path, meant string) finding.Finding {
	found := guess.Plain(path)
	if meant != "" {
		found.Message += fmt.Sprintf("; did you mean %q?", meant)
		found.Help = "rename it to " + meant
	}
	return found
}

func notAMap(path tree.Path, value *tree.Node) finding.Finding {
	message := fmt.Sprintf("%s must be a map, not %s", path[len(path)-1].Key, value.Kind)
	return finding.Finding{Rule: finding.WrongType, Path: path, Message: message}
}
