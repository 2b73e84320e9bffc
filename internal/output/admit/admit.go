// Package admit gives a stream's configurations and custom resources their defaults, and its workloads what Gardener's
// HA webhook adds.
package admit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/trellis/trellis/internal/validate"

	"github.com/trellis/trellis/defaulting/ha"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/relate"
	"github.com/trellis/trellis/internal/validate/config"
	"github.com/trellis/trellis/internal/validate/custom"
)

// object is one of a stream.
type object struct {
	read.Object
	verdict validate.Verdict
	// schema is set for a custom resource that has one.
	schema *custom.Definition
}

// Stream returns the objects of a stream as they were written and as they will be. It fails with a *tree.Error when
// anything in the stream would be lost. A Garden is followed by the configurations of its components.
func Stream(
	documents []validate.Document, settings relate.Settings, kinds config.Kinds,
) (before, after []*tree.Node, err error) {
	objects, err := wholeObjects(documents)
	if err != nil {
		return nil, nil, err
	}
	summaries := summarise(objects, settings)
	graph := relate.Link(summaries, relate.All)
	for i, o := range objects {
		var changed *tree.Node
		switch {
		case o.Class == read.Configuration:
			changed, err = parsed(kinds.Default(o.Root, settings.GardenerMinor))
		case o.schema != nil:
			changed, err = o.schema.Default(o.Root)
		default:
			changed, err = admitted(o, summaries[i], graph.Admission(summaries[i]))
		}
		if err != nil {
			return nil, nil, lineError(o.Root, err.Error())
		}
		before = append(before, o.Root)
		inside, err := configurationsInside(o.Root, settings.GardenerMinor)
		if err != nil {
			return nil, nil, lineError(o.Root, err.Error())
		}
		after = append(append(after, changed), inside...)
	}
	return before, after, nil
}

// summarise lets the webhook run on an object with the type label, which is written for it, unless its Namespace is
// there to say otherwise.
func summarise(objects []object, settings relate.Settings) []*relate.Summary {
	labelled := settings
	labelled.Webhook = true
	namespaces := map[string]bool{}
	for _, o := range objects {
		if id := finding.Identify(o.Root); id.Kind == "Namespace" {
			namespaces[id.Name] = true
		}
	}
	summaries := make([]*relate.Summary, len(objects))
	for i, o := range objects {
		options := &settings
		namespace := cmp.Or(finding.Identify(o.Root).Namespace, settings.Namespace)
		if o.Root.Get("metadata", "labels", ha.LabelType).IsSet() && !namespaces[namespace] {
			options = &labelled
		}
		summaries[i] = relate.Summarise(o.Root, o.verdict.Typed, unknown.Fields{}, relate.PlaceOf(""), options)
	}
	return summaries
}

// wholeObjects returns the objects of a stream that holds nothing else.
func wholeObjects(documents []validate.Document) ([]object, error) {
	var objects []object
	for _, doc := range documents {
		if problem := doc.Problem; problem != nil {
			return nil, &tree.Error{Message: problem.Message, Pos: tree.Position{Line: int32(problem.Line)}}
		}
		if doc.Skipped != "" && doc.Root == nil {
			return nil, &tree.Error{Message: "the document cannot be read: " + doc.Skipped, Pos: tree.Position{Line: 1}}
		}
		if doc.Skipped != "" {
			return nil, lineError(doc.Root, "the document is "+doc.Skipped)
		}
		for i, o := range doc.Objects {
			if len(o.Findings) > 0 {
				return nil, lineError(o.Root, "a part of the object cannot be read")
			}
			if o.Encrypted {
				return nil, lineError(o.Root, "the document is encrypted with SOPS")
			}
			objects = append(objects, object{o, doc.Verdicts[i], doc.Schemas[i]})
		}
	}
	return objects, nil
}

func lineError(node *tree.Node, message string) error {
	return &tree.Error{Message: message, Pos: node.KeyPos}
}

func configurationsInside(root *tree.Node, release int) ([]*tree.Node, error) {
	texts, err := config.DefaultInside(root, release)
	configurations := make([]*tree.Node, len(texts))
	for i, text := range texts {
		configurations[i], err = parsed(text, err)
	}
	return configurations, err
}

func parsed(text []byte, err error) (*tree.Node, error) {
	if err != nil {
		return nil, err
	}
	doc := tree.Document{Text: text, Line: 1}
	err = doc.Parse()
	return doc.Root, err
}

func admitted(o object, summary *relate.Summary, admission relate.Admission) (*tree.Node, error) {
	root, typed := o.Root, o.verdict.Typed
	if !admission.Runs || typed == nil {
		return root, nil
	}
	if admission.Denial != "" {
		return nil, fmt.Errorf("the webhook denies %s: %s", summary, admission.Denial)
	}
	before, err := tree.From(typed)
	if err != nil {
		return nil, err
	}
	if err := admission.Webhook.Admit(typed, admission.Autoscaler); err != nil {
		return nil, err
	}
	after, err := tree.From(typed)
	if err != nil {
		return nil, err
	}
	result := patched(root, before, after)
	// A list that the webhook changes comes from the Go types, which hold only what they could decode.
	for _, f := range o.verdict.Findings {
		if (f.Rule == finding.UnknownField || f.Rule == finding.WrongType) &&
			!tree.Equal(root.At(f.Path), result.At(f.Path)) {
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
		changed.Key = entry.Key
		if result.Get(entry.Key) != nil {
			*result.Get(entry.Key) = changed
		} else {
			result.Children = append(result.Children, changed)
		}
	}
	return &result
}
