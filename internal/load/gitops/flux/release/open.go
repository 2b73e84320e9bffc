package release

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	sources "github.com/trellis/trellis/internal/load/gitops/flux/source"
	"github.com/trellis/trellis/internal/load/helm"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
)

// open returns the chart with its values files, or else problems. It gives the target the files that it needs.
func (c chart) open(target *render.Target, entry render.Origin) (helm.Release, []render.Problem) {
	at := c.holder.Locate(c.named)
	switch {
	case c.obstacle != "":
		const help = "check it together with its source, and with all that deploys it"
		return helm.Release{}, []render.Problem{at.OutOfReach("the chart is not checked: "+c.obstacle, help)}
	case c.tree != nil:
		return c.openInTree(target, entry)
	}
	release, err := helm.Fetch(*target, *c.fetched, entry)
	if err != nil {
		return release, []render.Problem{at.OutOfReach(fmt.Sprintf("the chart is not checked: %v", err), render.HelpFetch)}
	}
	if len(c.valuesFiles()) == 0 {
		return release, nil
	}
	inChart, err := helm.Unpack(target.Files, release.Dir)
	if err != nil {
		return release, nil // The rendering says so.
	}
	return release, c.addValuesFiles(&release, func(written string, at render.Origin) (string, *render.Problem) {
		name := filepath.Join(release.Dir, filepath.FromSlash(path.Join("/", written)))
		if !inChart.IsFile(name) {
			return "", new(at.Failure("the chart has no such values file", "correct the path, which starts in the chart"))
		}
		return name, nil
	})
}

func (c chart) openInTree(target *render.Target, entry render.Origin) (helm.Release, []render.Problem) {
	files := c.tree.Open(*target)
	if files.Files == nil || len(files.Problems) > 0 {
		return helm.Release{}, files.Problems
	}
	target.Files = files.Files
	dir := files.Path(c.path)
	if c.spec == nil {
		dir = onlyFolderIn(files.Files, dir)
	}
	isPacked := strings.HasSuffix(dir, ".tgz") && files.Files.IsFile(dir)
	if !isPacked && !files.Files.IsFile(filepath.Join(dir, "Chart.yaml")) {
		const help = "correct the path, which starts at the root of the source"
		return helm.Release{}, []render.Problem{files.Lacks(c.holder.Locate(c.named), "the source has no chart there", help)}
	}
	release := helm.Release{Dir: dir}
	if files.IsAssembled() {
		// The user has no files by these names.
		release.Copies = []*render.Copy{{Entry: entry, Root: files.Root, Name: "artifact", Separator: "/"}}
		release.Dir = cmp.Or(copiedFolder(files, dir), dir)
	} else if files.Copy != nil {
		fetched := *files.Copy
		fetched.Entry = entry
		release.Copies = []*render.Copy{&fetched}
	}
	return release, c.addValuesFiles(&release, func(written string, at render.Origin) (string, *render.Problem) {
		name := files.Path(written)
		if !files.Files.IsFile(name) || files.IsIgnored(files.Files.RealPath(name)) {
			const help = "correct the path, which starts at the root of the source and not in the chart"
			return "", new(files.Lacks(at, "the source has no such values file", help))
		}
		return name, nil
	})
}

// copiedFolder returns the folder of this repository that one in an assembled tree is a plain copy of, or "".
func copiedFolder(files *sources.Tree, dir string) string {
	manifest, fetched := files.Original(filepath.Join(dir, "Chart.yaml"))
	folder, lacking := filepath.Dir(manifest), 0
	isCopy := fetched == nil
	files.Walk(folder, nil, func(string) { lacking++ })
	files.Walk(dir, nil, func(file string) {
		name, _ := files.Original(file)
		isCopy = isCopy && name == filepath.Join(folder, strings.TrimPrefix(file, dir))
		lacking--
	})
	if !isCopy || lacking != 0 {
		return ""
	}
	return folder
}

// onlyFolderIn finds the chart of an artifact, which is packed as a chart is: inside one folder.
func onlyFolderIn(files *workspace.Workspace, dir string) string {
	if entries, _ := files.ReadDir(dir); len(entries) == 1 && entries[0].IsDir() {
		return filepath.Join(dir, entries[0].Name())
	}
	return dir
}

// valuesFiles lists their places in the holder. The older versions have a field for one, which comes first.
func (c chart) valuesFiles() (places []tree.Path) {
	if c.spec == nil {
		return nil
	}
	if one := c.spec.Child("valuesFile"); c.holder.Root.At(one).Str() != "" {
		places = append(places, one)
	}
	list := c.spec.Child("valuesFiles")
	for i := range c.holder.Root.At(list).Items() {
		places = append(places, list.Item(i))
	}
	return places
}

// addValuesFiles lets them take the place of the chart's own values.
func (c chart) addValuesFiles(
	release *helm.Release, find func(written string, at render.Origin) (string, *render.Problem),
) (problems []render.Problem) {
	for _, place := range c.valuesFiles() {
		written, at := c.holder.Root.At(place), c.holder.Locate(place)
		switch name, lack := find(written.Str(), at); {
		case c.holder.HasUnknown(written):
			problems = append(problems, at.OutOfReach("the chart is not checked: the name of a values file is not known", ""))
		case lack == nil:
			release.Values, release.SkipDefaults = append(release.Values, name), true
		case !c.holder.Root.At(c.spec.Child("ignoreMissingValuesFiles")).True():
			problems = append(problems, *lack)
		}
	}
	return problems
}
