package helm

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// part is one use of a chart in a release: the chart itself, or a subchart under its name or an alias.
type part struct {
	// chart is nil for a dependency that is not there.
	chart *chart
	// key names it in its parent's values, and prefix leads to its values from the release's.
	key    string
	prefix tree.Path
	// dependency is its entry in the parent's list, if it has one.
	dependency *tree.Node
	parent     *part
	children   []*part
	enabled    bool
}

// partsOf lists the parts of a release, each before those inside it.
func partsOf(root *chart) []*part {
	parts := []*part{{chart: root}}
	for i := 0; i < len(parts) && len(parts) < maxCharts; i++ {
		if parts[i].chart != nil {
			parts[i].addChildren()
			parts = append(parts, parts[i].children...)
		}
	}
	return parts
}

func (p *part) addChildren() {
	add := func(sub *chart, key string, dependency *tree.Node) {
		child := &part{chart: sub, key: key, prefix: p.prefix.Child(key), dependency: dependency, parent: p}
		p.children = append(p.children, child)
	}
	for _, dependency := range p.chart.dependencies().Items() {
		key := cmp.Or(textOf(dependency.Get("alias")), textOf(dependency.Get("name")))
		add(p.chart.subchartFor(&dependency), key, &dependency)
	}
	for _, sub := range p.chart.subcharts {
		if !slices.ContainsFunc(p.children, func(child *part) bool { return child.chart == sub }) {
			add(sub, sub.name(), nil)
		}
	}
}

// subchartFor goes by the name, as helm does when it looks for what is missing, and then by the version.
func (c *chart) subchartFor(dependency *tree.Node) *chart {
	found := c.lookups[dependency.Pos].chart
	for _, sub := range c.subcharts {
		isExact := textOf(sub.manifest.Root.Get("version")) == textOf(dependency.Get("version"))
		if !sub.isFetchedDependency && sub.name() == textOf(dependency.Get("name")) && (found == nil || isExact) {
			found = sub
		}
	}
	return found
}

// isSwitchedOn follows Helm: the first condition that is a boolean decides, and else any tag that is true.
func (p *part) isSwitchedOn(values layers) bool {
	if p.parent == nil {
		return true
	}
	if !p.parent.enabled {
		return false
	}
	if value := p.condition(values); value != nil {
		return value.True()
	}
	enabled := true
	for _, tag := range p.dependency.Get("tags").Items() {
		value := values.get(tree.Keys("tags", tag.Text))
		if value.True() {
			return true
		}
		enabled = enabled && !value.Is(tree.Bool)
	}
	return enabled
}

// condition returns the value that decides, or nil.
func (p *part) condition(values layers) *tree.Node {
	for condition := range strings.SplitSeq(strings.TrimSpace(p.dependency.Get("condition").Str()), ",") {
		if value := values.get(p.parent.prefix.Child(strings.Split(condition, ".")...)); value.Is(tree.Bool) {
			return value
		}
	}
	return nil
}

// mayBeSwitchedOn also holds for an absent dependency whose own defaults may meet its condition, whatever its tags.
func (p *part) mayBeSwitchedOn(values layers) bool {
	isOwn := strings.Contains(p.dependency.Get("condition").Str(), p.key+".")
	return p.enabled || p.parent.enabled && isOwn && p.condition(values) == nil
}

// isMissing reports whether the release needs a dependency that is not there. Nothing is ever added to a subchart
// that is packed or in the charts folder, so that one is deployed as it is.
func (p *part) isMissing() bool {
	return p.chart == nil && p.enabled && (p.parent.parent == nil || p.parent.chart.takesDependencies())
}

func (p *part) isRendered() bool {
	return p.chart != nil && p.enabled
}

// exportsValues reports whether the parent takes over some of the part's values, under names of its own.
func (p *part) exportsValues() bool {
	return len(p.dependency.Get("import-values").Items()) > 0
}

// template is a file of a chart, by its path there.
type template struct {
	chart  *chart
	inside string
}

func (t template) text() []byte {
	return t.chart.templates[t.inside]
}

func (t template) userFile() string {
	return t.chart.userFile(t.inside)
}

// templateNamed finds a template by helm's name for it, which has the names and aliases of charts, not their folders.
func (p *part) templateNamed(name string) template {
	owner, inside := p.ownerOf(name)
	return template{owner.chart, inside}
}

// ownerOf returns the part that has a template, and the path in its chart.
func (p *part) ownerOf(name string) (_ *part, inside string) {
	_, inside, _ = strings.Cut(name, "/")
	if !filepath.IsLocal(inside) {
		return p, manifestFile
	}
	if rest, isInSubchart := strings.CutPrefix(inside, "charts/"); isInSubchart {
		key, _, _ := strings.Cut(rest, "/")
		// Helm passes over an alias whose version does not fit.
		for _, byAlias := range []bool{true, false} {
			for _, child := range p.children {
				if child.chart != nil && (child.key == key || !byAlias && child.chart.name() == key) {
					return child.ownerOf(rest)
				}
			}
		}
	}
	return p, inside
}

// dropAbsentDependencies edits the list, since helm wants even those that are switched off.
func (p *part) dropAbsentDependencies() {
	c := p.chart
	present := tree.Node{Key: "dependencies", Kind: tree.List}
	for _, child := range p.children {
		if child.chart != nil && child.dependency != nil {
			present.Children = append(present.Children, *child.dependency)
		}
	}
	if len(present.Children) < len(c.dependencies().Items()) {
		edited := c.requirements.Document.Root.Without("dependencies")
		edited.Children = append(edited.Children, present)
		c.edits[c.requirements.File] = edited.JSON()
	}
}
