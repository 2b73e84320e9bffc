package release

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
	sources "github.com/trellis/trellis/internal/load/gitops/flux/source"
	"github.com/trellis/trellis/internal/load/helm"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
)

const (
	helmRepository = "HelmRepository"
	helmChart      = "HelmChart"
)

var (
	chartRef  = tree.Keys("spec", "chartRef")
	chartSpec = tree.Keys("spec", "chart", "spec")
)

// chart says where a release's chart is. It has one of fetched, tree and obstacle.
type chart struct {
	// holder is the release or a HelmChart, spec the place of the chart's description in it, and named that of its name.
	holder      gitops.Object
	spec, named tree.Path

	fetched *remote.Source
	tree    *sources.Source
	// path leads to it in the tree.
	path     string
	obstacle string
}

func chartOf(release gitops.Object, cluster gitops.Cluster) chart {
	if !release.Root.At(chartRef).IsSet() {
		return describedChart(release, chartSpec, cluster)
	}
	c := chart{holder: release, named: chartRef}
	id := sources.IDIn(release, chartRef)
	if id.Kind == sources.ExternalArtifact {
		c.tree = new(sources.Resolve(release, chartRef, "", cluster))
		return c
	}
	switch object, found := cluster.Find(id); {
	case !found:
		c.obstacle = missingSource
	case id.Kind == helmChart:
		object.Namespace = id.Namespace
		return describedChart(object, tree.Keys("spec"), cluster)
	case id.Kind != sources.OCIRepository:
		c.obstacle = "chartRef cannot name a source of that kind"
	case object.HasUnknown(object.Root.Get("spec", "url")) || object.HasUnknown(object.Root.Get("spec", "ref")):
		c.obstacle = unknownSource
	default:
		c.fetched = new(sources.Remote(object))
		c.fetched.Name = ""
	}
	return c
}

// Messages leave names out, so that releases with one cause are reported together.
const (
	missingSource = "its source is not among the cluster's objects"
	unknownSource = "its name, version or address depends on a value that is not known"
)

// describedChart follows the spec of a HelmChart, or of the template for one.
func describedChart(holder gitops.Object, spec tree.Path, cluster gitops.Cluster) chart {
	c := chart{holder: holder, spec: spec, named: spec.Child("chart")}
	name, version := holder.Root.At(c.named), holder.Root.At(spec.Child("version"))
	reference := spec.Child("sourceRef")
	id := sources.IDIn(holder, reference)
	switch {
	case name.Str() == "" || id.Name == "":
		c.obstacle = "the release names no chart, or no source for it"
	case holder.HasUnknown(name):
		c.obstacle = unknownSource
	case id.Kind != helmRepository:
		c.tree, c.path = new(sources.Resolve(holder, reference, name.Text, cluster)), name.Text
	default:
		repository, found := cluster.Find(id)
		address := repository.Root.Get("spec", "url")
		if !found || address.Str() == "" {
			c.obstacle = missingSource
		} else if repository.HasUnknown(address) || holder.HasUnknown(version) {
			c.obstacle = unknownSource
		} else if c.fetched = (&remote.Source{URL: address.Text, Name: name.Text}); version.IsSet() {
			c.fetched.Version = version.Text
		}
	}
	return c
}

// ownFolder is empty unless the chart lies in this repository.
func (c chart) ownFolder() string {
	if c.tree == nil {
		return ""
	}
	return c.tree.Folder(c.path)
}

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
	if !files.Files.IsFile(filepath.Join(dir, "Chart.yaml")) && !(strings.HasSuffix(dir, ".tgz") && files.Files.IsFile(dir)) {
		const help = "correct the path, which starts at the root of the source"
		return helm.Release{}, []render.Problem{files.Lacks(c.holder.Locate(c.named), "the source has no chart there", help)}
	}
	release := helm.Release{Dir: dir}
	if files.IsAssembled() {
		// No file of the user's has what it was put together to.
		name := cmp.Or(c.ownFolder(), sources.ExternalArtifact)
		release.Copies = []*render.Copy{{Entry: entry, Root: files.Root, Name: filepath.ToSlash(name), Separator: "/"}}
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
