package relate

import (
	"reflect"

	"k8s.io/apimachinery/pkg/api/validation"

	"github.com/trellis/trellis/internal/core/apply"
	"github.com/trellis/trellis/internal/core/tree"
)

type applyFacts struct {
	// ServerSide names the tool, if it applies the object on the server's side.
	ServerSide string `json:"server_side,omitempty"`
	// ClientSide names the tool, and AnnotationBytes is set, if its copy makes the annotations too large.
	ClientSide      string   `json:"client_side,omitempty"`
	AnnotationBytes int      `json:"annotation_bytes,omitempty"`
	Repeats         []repeat `json:"repeats,omitempty"`
}

// appendApplyFacts adds those that need no graph, so that an object with none but these stands alone.
func (s *Summary) appendApplyFacts(entries []tree.Node, root *tree.Node) ([]tree.Node, error) {
	facts := applyFacts{Repeats: s.repeatedKeys(root)}
	switch way := s.place.Applied.Of(root); way.Method {
	case apply.ServerSide:
		facts.ServerSide = way.Tool.String()
	case apply.ClientSide:
		if size := apply.AnnotationBytes(root); size > validation.TotalAnnotationSizeLimitB {
			facts.ClientSide = way.Tool.String()
			facts.AnnotationBytes = size
		}
	}
	if facts.ServerSide == "" && facts.AnnotationBytes == 0 && facts.Repeats == nil {
		return entries, nil
	}
	entry, err := encode(reflect.ValueOf(facts))
	entry.Key = "apply"
	return append(entries, entry), err
}
