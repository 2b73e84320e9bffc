// Package admit gives a stream's configurations their defaults, and its workloads what Gardener's HA webhook adds.
package admit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/trellis/trellis/defaulting/ha"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/relate"
	"github.com/trellis/trellis/internal/validate/config"
	"github.com/trellis/trellis/internal/validate/manifest"
)

// Object is one object as it was written and as it will be.
type Object struct {
	Before, After *tree.Node
}

// Stream returns the objects of a stream in order. It fails when anything in the stream would be lost.
func Stream(text []byte, settings relate.Settings) ([]Object, error) {
	found, err := readWhole(text)
	if err != nil {
		return nil, err
	}
	// The type label is written for the webhook, so it runs unless the Namespace says otherwise.
	labelled := settings
	labelled.Webhook = true
	namespaces := map[string]bool{}
	for _, object := range found {
		if id := relate.Identify(object.Root); id.Kind == "Namespace" {
			namespaces[id.Name] = true
		}
	}
	verdicts, summaries := make([]manifest.Result, len(found)), make([]*relate.Object, len(found))
	for i, object := range found {
		root, options := object.Root, &settings
		if object.Class == read.Manifest {
			verdicts[i] = manifest.Check(root, settings.KubernetesMinor)
		}
		if root.Get("metadata", "labels", ha.LabelType).IsSet() && !namespaces[cmp.Or(relate.Identify(root).Namespace, settings.Namespace)] {
			options = &labelled
		}
		summaries[i] = relate.Summarise(root, verdicts[i].Object, unknown.Fields{}, relate.PlaceOf(""), options)
	}
	relate.Link(summaries, false)
	objects := make([]Object, len(found))
	for i, object := range found {
		if objects[i].Before = object.Root; object.Class == read.Configuration {
			objects[i].After, err = defaulted(object.Root, settings.GardenerMinor)
		} else {
			objects[i].After, err = admitted(object.Root, verdicts[i], summaries[i])
		}
		if err != nil {
			return nil, lineError(object.Root, err.Error())
		}
	}
	return objects, nil
}

// readWhole returns the objects of a stream that holds nothing else.
func readWhole(text []byte) ([]read.Object, error) {
	docs, err := tree.ParseAll(text)
	if err != nil {
		return nil, err
	}
	var found []read.Object
	for _, doc := range docs {
		objects, skipped := read.Objects(doc)
		if skipped != "" {
			return nil, lineError(doc.Root, "the document is "+skipped)
		}
		for _, object := range objects {
			if len(object.Findings) > 0 {
				return nil, lineError(object.Root, "a part of the object cannot be read")
			} else if object.Encrypted {
				return nil, lineError(object.Root, "the document is encrypted with SOPS")
			}
		}
		found = append(found, objects...)
	}
	return found, nil
}

func lineError(node *tree.Node, message string) error {
	return &tree.Error{Message: message, Pos: node.KeyPos}
}

func defaulted(root *tree.Node, release int) (*tree.Node, error) {
	text, err := config.Default(root, release)
	if err != nil {
		return nil, err
	}
	doc := tree.Document{Text: text, Line: 1}
	err = doc.Parse()
	return doc.Root, err
}

func admitted(root *tree.Node, verdict manifest.Result, summary *relate.Object) (*tree.Node, error) {
	typed := verdict.Object
	webhook, runs := summary.Webhook()
	if !runs || typed == nil {
		return root, nil
	}
	if denial := summary.Denial(); denial != "" {
		return nil, fmt.Errorf("the webhook denies %s: %s", summary, denial)
	}
	before, err := tree.From(typed)
	if err != nil {
		return nil, err
	}
	if err := webhook.Admit(typed, summary.Autoscaler()); err != nil {
		return nil, err
	}
	after, err := tree.From(typed)
	if err != nil {
		return nil, err
	}
	result := patched(root, before, after)
	// A list that the webhook changes comes from the Go types, which hold only what they could decode.
	for _, f := range verdict.Findings {
		if (f.Rule == finding.UnknownField || f.Rule == finding.WrongType) && !tree.Equal(root.At(f.Path), result.At(f.Path)) {
			return nil, fmt.Errorf("%s of %s would be lost", f.Path, summary)
		}
	}
	return result, nil
}

// patched makes in the written value the change from before to after, so that the Go types add and drop nothing.
func patched(written, before, after *tree.Node) *tree.Node {
	if !written.Is(tree.Map) || !after.Is(tree.Map) {
		return after
	}
	result := *written
	result.Children = slices.Clone(written.Children)
	for _, entry := range after.Children {
		if tree.Equal(before.Get(entry.Key), &entry) {
			continue
		}
		changed := *patched(written.Get(entry.Key), before.Get(entry.Key), &entry)
		if changed.Key = entry.Key; result.Get(entry.Key) != nil {
			*result.Get(entry.Key) = changed
		} else {
			result.Children = append(result.Children, changed)
		}
	}
	return &result
}
