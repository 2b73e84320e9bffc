package release

import (
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
	sources "github.com/trellis/trellis/internal/load/gitops/flux/source"
	"github.com/trellis/trellis/internal/load/remote"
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
