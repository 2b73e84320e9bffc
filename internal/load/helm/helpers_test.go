package helm

import (
	"path/filepath"
	"slices"

	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/render/rendertest"
)

// configMap starts a template whose object has the name.
func configMap(file, name string) string {
	return "-- " + file + " --\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: " + name + "}\n"
}

func subchart(dir, name string) string {
	return "-- " + dir + "/Chart.yaml --\napiVersion: v2\nname: " + name + "\nversion: 1.0.0\n"
}

func problemsOf(unit render.Unit) []string {
	var all []string
	for _, problem := range unit.Problems {
		all = append(all, rendertest.Summary(problem))
	}
	return all
}

func namesOf(unit render.Unit) []string {
	var all []string
	for _, object := range unit.Objects {
		all = append(all, object.Document.Root.Get("metadata", "name").Str())
	}
	slices.Sort(all)
	return all
}

func uncheckedOf(unit render.Unit) []string {
	var all []string
	for _, entry := range unit.Unchecked {
		all = append(all, filepath.ToSlash(entry.File)+": "+entry.Cause)
	}
	slices.Sort(all)
	return all
}
