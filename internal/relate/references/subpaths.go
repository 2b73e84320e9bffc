package references

import (
	"strings"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
)

// SubPaths visits each mount of one key out of a volume that has all the keys of a ConfigMap or a Secret.
func SubPaths(root *tree.Node, traits *kinds.Traits, visit func(kind, name string, key Detail)) {
	podPath := traits.Pods.Template.Child("spec")
	pod := root.At(podPath)
	var volumes map[string]*tree.Node
	for _, mounts := range [...]string{"initContainers[].volumeMounts[]", "containers[].volumeMounts[]"} {
		walk(pod, mounts, podPath, func(mount *tree.Node, path tree.Path) {
			key := mount.Get("subPath")
			if key.Str() == "" || key.Text == "." || strings.Contains(key.Text, "/") || unknown.IsPlaceholder(key.Text) {
				return
			}
			if volumes == nil {
				volumes = byName(pod.Get("volumes"))
			}
			volume := volumes[mount.Get("name").Str()]
			kind, source, name := "ConfigMap", volume.Get("configMap"), volume.Get("configMap", "name")
			if source == nil {
				kind, source, name = "Secret", volume.Get("secret"), volume.Get("secret", "secretName")
			}
			if name.Str() != "" && len(source.Get("items").Items()) == 0 && !source.Get("optional").True() {
				visit(kind, name.Text, Detail{key, path.Child("subPath")})
			}
		})
	}
}

func byName(list *tree.Node) map[string]*tree.Node {
	items := make(map[string]*tree.Node, len(list.Items()))
	for i := range list.Items() {
		items[list.Children[i].Get("name").Str()] = &list.Children[i]
	}
	return items
}
