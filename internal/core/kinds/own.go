package kinds

import (
	"strings"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/defaulting/suggest"
	"github.com/trellis/trellis/internal/core/tree"
)

// Own describes the kinds of configuration that the caller has registered.
type Own []component.Description

// Index returns which of them a document is meant as, even if its version, kind or group has a slip, or else -1.
// The group alone decides nothing, since it often has custom resources too.
func (o Own) Index(root *tree.Node) int {
	nearest := -1
	if len(o) == 0 {
		return nearest
	}
	apiVersion, name := root.Get("apiVersion").Str(), root.Get("kind").Str()
	group, _, _ := strings.Cut(apiVersion, "/")
	isSlip := func(written, known string) bool {
		_, certain := suggest.Closest(written, []string{known})
		return certain && root.Get("metadata") == nil
	}
	for i, known := range o {
		switch {
		case name == known.Kind && apiVersion == known.GroupVersion().String():
			return i
		case name == known.Kind && (group == known.Group || group == known.Version || group == ""),
			name == known.Kind && isSlip(group, known.Group),
			group == known.Group && (isSlip(name, known.Kind) || name == "" && root.Get("metadata") == nil):
			nearest = i
		}
	}
	return nearest
}
