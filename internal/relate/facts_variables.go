package relate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/relate/references"
)

// variableFacts are about a $(NAME) that the kubelet leaves as it is.
type variableFacts struct {
	// Path starts at the pod's spec.
	Path      tree.Path `json:"path"`
	Container string    `json:"container"`
	Name      string    `json:"name"`
	// Later says that the container defines it, but after this use.
	Later    bool   `json:"later,omitempty"`
	NearMiss string `json:"near_miss,omitempty"`
}

// environment is that of a container, as far as it has been put together.
type environment struct {
	*node
	container *tree.Node
	path      tree.Path
	// positions has the index at which each variable is first defined.
	positions map[string]int
	reported  map[string]bool
	found     []variableFacts
}

func (n *node) unexpandedVariables(root *tree.Node) (found []variableFacts) {
	pod := root.At(n.traits.Pods.Template).Get("spec")
	for _, list := range [...]string{"initContainers", "containers"} {
		containers := pod.Get(list).Items()
		for i := range containers {
			e := environment{node: n, container: &containers[i]}
			for _, field := range [...]string{"env", "command", "args"} {
				for position, item := range containers[i].Get(field).Items() {
					if strings.Contains(item.Text, "$(") || strings.Contains(item.Get("value").Str(), "$(") {
						e.path = tree.Keys(list).Item(i)
						e.expand(field, position)
					}
				}
			}
			found = append(found, e.found...)
		}
	}
	return found
}

// expand looks at one item of env, command or args. A variable's value sees only the variables before it.
func (e *environment) expand(field string, position int) {
	if e.positions == nil {
		e.index()
	}
	path := tree.Keys(field).Item(position)
	if field == "env" {
		path = path.Child("value")
	}
	for _, name := range references.Variables(e.container.At(path).Str()) {
		at, isDefined := e.positions[name]
		if isDefined && (field != "env" || at < position) || e.reported[name] || e.maySupply(name) {
			continue
		}
		e.reported[name] = true
		facts := variableFacts{
			Path: slices.Concat(e.path, path), Container: e.container.Get("name").Str(), Name: name,
			Later: isDefined && at > position,
		}
		if meant := e.meant(name); meant != "" && !isDefined {
			facts.NearMiss = fmt.Sprintf("did you mean %s?", meant)
		}
		e.found = append(e.found, facts)
	}
}

func (e *environment) index() {
	e.positions, e.reported = map[string]int{}, map[string]bool{}
	for i, variable := range slices.Backward(e.container.Get("env").Items()) {
		name := variable.Get("name").Str()
		if unknown.IsPlaceholder(name) {
			name = ""
		}
		e.positions[name] = i
	}
}

func (e *environment) meant(typed string) string {
	variables := e.container.Get("env").Items()
	for _, variable := range variables[:min(len(variables), mostNamesCompared)] {
		if name := variable.Get("name").Str(); references.IsSlip(typed, name) {
			return name
		}
	}
	return ""
}

// maySupply reports whether the variable may come from somewhere else than the list.
func (e *environment) maySupply(name string) bool {
	if _, hasUnknownName := e.positions[""]; hasUnknownName || references.IsInjected(name) {
		return true
	}
	return slices.ContainsFunc(e.container.Get("envFrom").Items(), func(source tree.Node) bool {
		prefix := source.Get("prefix").Str()
		key, hasPrefix := strings.CutPrefix(name, prefix)
		if !hasPrefix {
			return unknown.IsPlaceholder(prefix)
		}
		wanted := identity{"ConfigMap", source.Get("configMapRef", "name").Str(), e.namespace}
		if wanted.name == "" {
			wanted.kind, wanted.name = "Secret", source.Get("secretRef", "name").Str()
		}
		found := e.resolve(wanted)
		return len(found) == 0 || e.mayGainKeys(wanted, found) || slices.ContainsFunc(found, func(target *node) bool {
			return len(target.target.Keys) == 0 || target.target.HasKey(key)
		})
	})
}
