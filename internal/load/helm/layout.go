package helm

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/load/workspace"
)

// The files that mean something to Helm.
const (
	manifestFile     = "Chart.yaml"
	requirementsFile = "requirements.yaml"
	valuesFile       = "values.yaml"
	schemaFile       = "values.schema.json"
)

// Owns reports whether Helm renders or reads a file by itself. Both paths are real and absolute.
func Owns(files *workspace.Workspace, chart, path string) bool {
	inside, err := filepath.Rel(chart, path)
	if err == nil && isTestValues(filepath.ToSlash(inside)) {
		return true
	}
	top, _, _ := strings.Cut(filepath.ToSlash(inside), "/")
	return slices.ContainsFunc([]string{
		manifestFile, "Chart.lock", requirementsFile, "requirements.lock", valuesFile, schemaFile,
		"templates", "crds", "charts",
	}, func(name string) bool {
		// Helm follows links, so the real file may have another name.
		return name == top || workspace.Contains(files.RealPath(filepath.Join(chart, name)), path)
	})
}

// LocalDependencies returns the real folders of a chart's file:// dependencies, at any depth.
func LocalDependencies(files *workspace.Workspace, chart string) []string {
	folders := []string{files.RealPath(chart)}
	for i := 0; i < len(folders); i++ {
		c, err := readManifest(files, folders[i])
		if err != nil {
			continue
		}
		for _, dependency := range c.dependencies().Items() {
			if dir := c.localFolder(&dependency); dir != "" && !slices.Contains(folders, files.RealPath(dir)) {
				folders = append(folders, files.RealPath(dir))
			}
		}
	}
	return folders[1:]
}

func isTestValues(inside string) bool {
	return path.Dir(inside) == "ci" && strings.HasSuffix(inside, "-values.yaml")
}

// yieldsObjects tells a template from helpers and notes.
func yieldsObjects(template string) bool {
	name := path.Base(template)
	return !strings.HasPrefix(name, "_") && path.Ext(name) != ".tpl" && !strings.HasSuffix(name, "NOTES.txt")
}
