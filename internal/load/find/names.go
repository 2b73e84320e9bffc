package find

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
)

func isInput(name string) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".yaml", ".yml", ".json":
		return true
	default:
		return isKustomization(name)
	}
}

func isKustomization(name string) bool {
	names := kustomization.Names()
	return slices.Contains(names[:], filepath.Base(name))
}

// isNeverManifest knows the files that a hook names because an overlay or a chart may use them.
func isNeverManifest(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".env" || extension == ".tpl"
}
