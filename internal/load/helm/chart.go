package helm

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
)

// maxCharts bounds the subcharts of a release, which links and aliases can multiply.
const maxCharts = 1000

// chart is the files of a chart, in a folder or in an archive.
type chart struct {
	files *workspace.Workspace
	dir   string
	// archive is the user's file that holds a packed chart. Then files has only what it unpacks to.
	archive string
	// entry is its name in its parent's charts folder, and is empty for a chart that stands elsewhere.
	entry string
	// fetched holds it, unless it is the user's. A fetched dependency is only for the entries that have asked for it.
	fetched             *render.Copy
	isFetchedDependency bool

	manifest *tree.Document
	// requirements lists the dependencies. It is the manifest, except in older charts.
	requirements render.Origin
	// templates has the texts by their paths in the chart.
	templates map[string][]byte
	subcharts []*chart
	// lookups are those for its dependencies, by the positions of their entries.
	lookups map[tree.Position]fetchedDependency
	// superseded are the entries of the charts folder that a file:// dependency stands in for.
	superseded []string
	// edits are the texts that helm is to see in place of the files, or besides them.
	edits map[string][]byte
}

// openChart reads the manifest of a chart in a folder or in an archive.
func openChart(files *workspace.Workspace, path string, fetched *render.Copy) (c *chart, err error) {
	archive := ""
	if files.IsFile(path) {
		archive = path
		if files, err = Unpack(files, path); err != nil {
			return nil, err
		}
	}
	if c, err = readManifest(files, path); err == nil {
		c.archive, c.fetched = archive, fetched
	}
	return c, err
}

func readManifest(files *workspace.Workspace, dir string) (*chart, error) {
	c := &chart{files: files, dir: dir, templates: map[string][]byte{}, edits: map[string][]byte{}}
	c.lookups = map[tree.Position]fetchedDependency{}
	docs, err := render.Parse(files, c.path(manifestFile))
	if err != nil {
		return nil, err
	}
	c.manifest = render.First(docs)
	c.requirements = render.Origin{File: manifestFile, Document: c.manifest}
	if docs, err := render.Parse(files, c.path(requirementsFile)); err == nil {
		if doc := render.First(docs); doc.Root.Get("dependencies") != nil {
			c.requirements = render.Origin{File: requirementsFile, Document: doc}
		}
	}
	return c, nil
}

func (c *chart) name() string {
	return textOf(c.manifest.Root.Get("name"))
}

func (c *chart) isLibrary() bool {
	return c.manifest.Root.Get("type").Str() == "library"
}

func (c *chart) dependencies() *tree.Node {
	return c.requirements.Document.Root.Get("dependencies")
}

// path returns the name by which the chart's files know one of them.
func (c *chart) path(inside string) string {
	return filepath.Join(c.dir, filepath.FromSlash(inside))
}

// userFile returns the name by which the user knows it.
func (c *chart) userFile(inside string) string {
	if c.fetched != nil {
		return c.fetched.NameOf(c.path(inside))
	}
	return cmp.Or(c.archive, c.path(inside))
}

// origin returns a place in one of the chart's files, or else its entry or the start of its archive.
func (c *chart) origin(inside string, doc *tree.Document, pos tree.Position) render.Origin {
	if c.archive != "" && c.fetched == nil {
		return render.StartOf(c.archive)
	}
	return c.fetched.Place(render.Origin{File: c.path(inside), Pos: pos, Document: doc})
}

// originOf returns the place of the list of dependencies, or of one of them.
func (c *chart) originOf(dependency *tree.Node) render.Origin {
	return c.origin(c.requirements.File, c.requirements.Document, dependency.KeyPos)
}

// takesDependencies reports whether helm would add those that it lacks. Any other chart is deployed as it is.
func (c *chart) takesDependencies() bool {
	return c.entry == "" && c.archive == ""
}

// localFolder returns where a file:// dependency is, or "" if it is of another sort or not there.
func (c *chart) localFolder(dependency *tree.Node) string {
	dir, isLocal := strings.CutPrefix(dependency.Get("repository").Str(), "file://")
	if !isLocal || c.archive != "" {
		return ""
	}
	if !filepath.IsAbs(dir) {
		dir = c.path(dir)
	}
	if !c.files.IsFile(filepath.Join(dir, manifestFile)) || c.fetched != nil && !c.fetched.Holds(c.files.RealPath(dir)) {
		return ""
	}
	return dir
}

// readContents reads the templates and subcharts. What cannot be read is left for helm to report.
func (c *chart) readContents(above []string, budget *int) {
	c.readTemplates("templates", nil)
	above = append(slices.Clip(above), c.files.RealPath(c.dir))
	add := func(sub *chart) {
		*budget--
		if *budget > 0 && (sub.files != c.files || !slices.Contains(above, c.files.RealPath(sub.dir))) {
			sub.readContents(above, budget)
			c.subcharts = append(c.subcharts, sub)
		}
	}
	for _, dependency := range c.dependencies().Items() {
		dir := c.localFolder(&dependency)
		if dir == "" || slices.ContainsFunc(c.subcharts, func(sub *chart) bool { return sub.dir == dir }) {
			continue
		}
		if sub, err := openChart(c.files, dir, c.fetched); err == nil {
			add(sub)
		}
	}
	local := slices.Clone(c.subcharts)
	entries, _ := c.files.ReadDir(c.path("charts"))
	for _, entry := range entries {
		sub := c.openSubchart(entry.Name())
		switch {
		case sub == nil:
		case slices.ContainsFunc(local, func(other *chart) bool { return other.name() == sub.name() }):
			c.superseded = append(c.superseded, entry.Name())
		default:
			add(sub)
		}
	}
}

// openSubchart returns nil for an entry of the charts folder that is no chart.
func (c *chart) openSubchart(entry string) *chart {
	if strings.HasPrefix(entry, "_") || strings.HasPrefix(entry, ".") {
		return nil
	}
	path := c.path("charts/" + entry)
	if filepath.Ext(entry) != ".tgz" && c.files.IsFile(path) {
		return nil
	}
	sub, err := openChart(c.files, path, c.fetched)
	if err != nil {
		return nil
	}
	sub.archive = cmp.Or(c.archive, sub.archive)
	sub.entry = entry
	return sub
}

func (c *chart) readTemplates(folder string, above []string) {
	resolved := c.files.RealPath(c.path(folder))
	if slices.Contains(above, resolved) {
		return
	}
	entries, _ := c.files.ReadDir(c.path(folder))
	for _, entry := range entries {
		inside := folder + "/" + entry.Name()
		switch {
		case strings.HasPrefix(inside, "templates/."):
			// Helm passes over these.
		case c.files.IsFile(c.path(inside)):
			c.templates[inside], _ = c.files.ReadFile(c.path(inside))
		default:
			c.readTemplates(inside, append(above, resolved))
		}
	}
}

// textOf also reads a name or version that YAML takes for a number.
func textOf(node *tree.Node) string {
	if node == nil {
		return ""
	}
	return node.Text
}
