package kustomize

import (
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// mergeKeys are the fields that tell the items of Kubernetes' lists apart, the most specific first.
func mergeKeys() []string {
	return []string{"mountPath", "devicePath", "name", "containerPort", "port", "ip", "topologyKey"}
}

// counterpart follows a path of the rendered value through a written one, in which list items may stand elsewhere.
func counterpart(written, rendered *tree.Node, path tree.Path) *tree.Node {
	for _, step := range path {
		list := rendered.Is(tree.List)
		rendered = rendered.Step(step)
		if list {
			written = sameItem(written.Items(), rendered, step.Index)
		} else {
			written = written.Step(step)
		}
		if written == nil {
			return nil
		}
	}
	return written
}

func sameItem(written []tree.Node, rendered *tree.Node, index int) *tree.Node {
	if index < len(written) && isSame(&written[index], rendered) {
		return &written[index]
	}
	for i := range written {
		if isSame(&written[i], rendered) {
			return &written[i]
		}
	}
	// An item with no name that a patch changed has only its place.
	if index < len(written) && written[index].Kind == tree.Map && sharedKey(&written[index], rendered) == "" {
		return &written[index]
	}
	return nil
}

func isSame(written, rendered *tree.Node) bool {
	if key := sharedKey(written, rendered); key != "" {
		return tree.Equal(written.Get(key), rendered.Get(key))
	}
	return tree.Equal(written, rendered)
}

func sharedKey(a, b *tree.Node) string {
	for _, key := range mergeKeys() {
		if a.Get(key).IsSet() && b.Get(key).IsSet() {
			return key
		}
	}
	return ""
}

// claimOfOperations finds the last operation of a JSON patch that wrote the field or something that holds it.
func claimOfOperations(patch, object *tree.Node, path tree.Path) (*tree.Node, bool) {
	for _, operation := range slices.Backward(patch.Children) {
		verb, pointer, value := operation.Get("op").Str(), operation.Get("path"), operation.Get("value")
		tokens := pointerTokens(pointer.Str())
		if pointer == nil || verb == "test" || verb == "remove" || len(tokens) > len(path) ||
			!leadsTo(tokens, value, object, path) {
			continue
		}
		if value == nil {
			// A copy or a move.
			return pointer, true
		}
		if node := counterpart(value, object.At(path[:len(tokens)]), path[len(tokens):]); node != nil {
			wrote := tree.Equal(node, object.At(path))
			if node == value {
				// This line names the field.
				node = pointer
			}
			return node, wrote
		}
	}
	return nil, false
}

func pointerTokens(pointer string) []string {
	tokens := strings.Split(pointer, "/")[1:]
	for i, token := range tokens {
		tokens[i] = strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~")
	}
	return tokens
}

// leadsTo reports whether a pointer names the start of the path, though later patches may have moved list items.
func leadsTo(tokens []string, value, rendered *tree.Node, path tree.Path) bool {
	for i, token := range tokens {
		step, next := path[i], rendered.Step(path[i])
		switch {
		case !rendered.Is(tree.List):
			if next == nil || next.Key != token {
				return false
			}
		case i == len(tokens)-1 && value != nil:
			return isSame(value, next)
		case token != strconv.Itoa(step.Index):
			// The item has moved if the value is here and not where the pointer says.
			if value == nil || holds(rendered, tokens[i:], value) || !holds(next, tokens[i+1:], value) {
				return false
			}
		}
		rendered = next
	}
	return true
}

func holds(node *tree.Node, tokens []string, value *tree.Node) bool {
	for i, token := range tokens {
		if i == len(tokens)-1 && node.Is(tree.List) {
			return slices.ContainsFunc(node.Children, func(item tree.Node) bool { return isSame(value, &item) })
		}
		step := tree.Step{Key: token, Index: -1}
		if index, err := strconv.Atoi(token); err == nil {
			step.Index = index
		}
		node = node.Step(step)
	}
	return node != nil && tree.Equal(node, value)
}
