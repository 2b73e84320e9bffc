package kustomize

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/helm"
	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/render"
)

// anyVersion is the range that takes prereleases too.
const anyVersion = ">0.0.0-0"

// chartEntry is an entry of helmCharts that is being turned into a release.
type chartEntry struct {
	*plan
	folder  *folder
	node    *tree.Node
	release helm.Release
	// isPulled says that Kustomize would download the chart, and isRefused that a problem keeps it from being rendered.
	isPulled, isRefused bool
}

// releaseOf goes on after a problem, so that all that the entry needs is asked for at once.
func (p *plan) releaseOf(f *folder, entry *tree.Node) (_ helm.Release, ok bool) {
	c := &chartEntry{plan: p, folder: f, node: entry}
	c.findChart()
	c.addValues()
	release := c.release
	if f.fetched != nil {
		release.Copies = append(release.Copies, f.fetched)
	}
	release.Name, release.KubeVersion = entry.Get("releaseName").Str(), entry.Get("kubeVersion").Str()
	release.APIVersions = entry.Get("apiVersions").Texts()
	release.SkipCRDs = !entry.Get("includeCRDs").True()
	release.SkipHooks, release.SkipTests = entry.Get("skipHooks").True(), entry.Get("skipTests").True()
	return release, !c.isRefused
}

func (c *chartEntry) fail(problem render.Problem) {
	c.report(problem)
	c.isRefused = true
}

// path is where Kustomize has the chart, as seen from the kustomization.
func (c *chartEntry) path() string {
	return kustomization.ChartPath(c.folder.source.doc.Root, c.node)
}

func (c *chartEntry) findChart() {
	f, at := c.folder, c.folder.source.origin(c.node)
	source := remote.Source{URL: c.node.Get("repo").Str(), Name: c.node.Get("name").Str()}
	if version := c.node.Get("version"); version.IsSet() {
		source.Version = version.Text
	} else if c.node.Get("devel").True() {
		source.Version = anyVersion
	}
	switch dir := kustomization.ChartOf(c.workspace, f.path, f.source.doc.Root, c.node); {
	case dir != "" && !c.escapes(f, c.path()):
		relative, _ := filepath.Rel(f.path, dir)
		c.release.Dir = c.locationOf(f, relative, dir).name
	case source.URL == "":
		message := fmt.Sprintf("the chart %q is not in the charts' folder, and has no repo", source.Name)
		c.fail(at.Failure(message, "correct its name or helmGlobals.chartHome"))
	default:
		var err error
		c.isPulled = true
		if c.release, err = helm.Fetch(c.target, source, at); err != nil {
			c.fail(notFetched(at, "chart", err))
		}
	}
}

func (c *chartEntry) addValues() {
	from := *cmp.Or(c.folder.source.written, &c.folder.source)
	inline := helm.InlineValues{File: from.file, Document: from.doc, Root: c.node.Get("valuesInline")}
	file, hasInline := c.node.Get("valuesFile"), len(inline.Root.Entries()) > 0
	switch merge := c.node.Get("valuesMerge").Str(); {
	case merge == "replace" && hasInline:
	case file.Str() != "":
		c.addValuesFile(file)
		if merge != "merge" {
			inline.After = 1
		}
	case merge == "merge":
		// The file wins, also when it is the chart's own.
		if own := filepath.Join(c.release.Dir, "values.yaml"); c.isPulled || c.workspace.IsFile(own) {
			c.release.Values = []string{own}
		}
	}
	if hasInline {
		c.release.Inline = []helm.InlineValues{inline}
	}
	for _, additional := range c.node.Get("additionalValuesFiles").Items() {
		c.addValuesFile(&additional)
	}
}

func (c *chartEntry) addValuesFile(node *tree.Node) {
	f, named, at := c.folder, node.Str(), c.folder.source.origin(node)
	var name string
	switch inChart, err := filepath.Rel(c.path(), named); {
	case kustomization.FileAddress(named).File != "":
		fetched, err := c.fetchFile(named, false, at)
		if err != nil {
			c.fail(notFetched(at, "file", err))
			return
		}
		name, c.release.Copies = fetched.Root, append(c.release.Copies, fetched)
	case c.isPulled && err == nil && filepath.IsLocal(inChart):
		name = filepath.Join(c.release.Dir, inChart)
	case c.escapes(f, named):
		c.fail(leavesRepository(at))
	default:
		path, _ := kustomization.Resolve(c.workspace, f.path, named) // Helm reports a file that is missing.
		name = c.locationOf(f, named, cmp.Or(path, filepath.Join(f.path, named))).name
	}
	c.release.Values = append(c.release.Values, name)
}
