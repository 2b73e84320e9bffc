package admit

import (
	"bytes"
	"encoding/json"
	"runtime"

	"go.yaml.in/yaml/v2"
	"golang.org/x/sync/errgroup"

	"github.com/trellis/trellis/internal/core/tree"
)

// YAML writes the objects as a stream, with sorted keys. It uses kubectl's own writer, so that what needs quotes
// for kubectl gets them.
func YAML(objects []*tree.Node) ([]byte, error) {
	docs := make([][]byte, len(objects))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, object := range objects {
		group.Go(func() (err error) {
			docs[i], err = yaml.Marshal(object.Value())
			return err
		})
	}
	err := group.Wait()
	return bytes.Join(docs, []byte("---\n")), err
}

// JSON writes one object as it is, and any other number as a List.
func JSON(objects []*tree.Node) ([]byte, error) {
	var value any = struct {
		APIVersion string       `json:"apiVersion"`
		Kind       string       `json:"kind"`
		Items      []*tree.Node `json:"items"`
	}{"v1", "List", objects}
	if len(objects) == 1 {
		value = objects[0]
	}
	text, err := json.MarshalIndent(value, "", "  ")
	return append(text, '\n'), err
}
