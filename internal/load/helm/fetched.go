package helm

import (
	"errors"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
)

// Why a dependency cannot be fetched.
var (
	errNoRepository    = errors.New("there is no repository to fetch from")
	errNamedRepository = errors.New("a repository's name means something only to your own helm")
)

// Fetch returns a release of the fetched chart that the entry names. The source needs no kind.
func Fetch(target render.Target, source remote.Source, entry render.Origin) (Release, error) {
	source.Kind = remote.Chart
	path, err := target.Fetched(source)
	if err != nil {
		return Release{}, err
	}
	name := strings.TrimSuffix(strings.TrimSuffix(remote.PublicURL(source.URL), "/")+"/"+source.Name, "/")
	fetched := &render.Copy{Entry: entry, Root: target.Files.RealPath(path), Name: name, Separator: "/"}
	return Release{Dir: fetched.Root, Copies: []*render.Copy{fetched}}, nil
}

// copyOf returns nil for a path of the user's.
func (r Release) copyOf(path string) *render.Copy {
	if at := slices.IndexFunc(r.Copies, func(c *render.Copy) bool { return c.Holds(path) }); at >= 0 {
		return r.Copies[at]
	}
	return nil
}

func (r Release) shown(path string) string {
	return r.copyOf(path).NameOf(path)
}

// MayFetch reports whether the chart in a folder, or a file:// dependency of it, lists one from a repository.
func MayFetch(files *workspace.Workspace, dir string) bool {
	isRemote := func(dependency tree.Node) bool { return checkRepository(dependency.Get("repository").Str()) == nil }
	return slices.ContainsFunc(append(LocalDependencies(files, dir), dir), func(folder string) bool {
		c, err := readManifest(files, folder)
		return err == nil && slices.ContainsFunc(c.dependencies().Items(), isRemote)
	})
}

func checkRepository(repository string) error {
	switch {
	case strings.HasPrefix(repository, "@") || strings.HasPrefix(repository, "alias:"):
		return errNamedRepository
	case strings.HasPrefix(repository, "file://") || !strings.Contains(repository, "://"):
		return errNoRepository
	default:
		return nil
	}
}

// fetchedDependency is what has come of looking for one.
type fetchedDependency struct {
	chart *chart
	err   error
}

// fetchDependencies adds the copies of those that the values may need, and reports whether it has added any.
func (r *rendering) fetchDependencies() (added bool) {
	for _, p := range r.parts {
		if p.chart != nil || !p.parent.chart.takesDependencies() || !p.mayBeSwitchedOn(r.values) {
			continue
		}
		c := p.parent.chart
		if _, isKnown := c.lookups[p.dependency.Pos]; !isKnown {
			sub, err := r.fetchDependency(c, p.dependency)
			c.lookups[p.dependency.Pos] = fetchedDependency{sub, err}
			added = added || err == nil
		}
	}
	return added
}

func (r *rendering) fetchDependency(c *chart, dependency *tree.Node) (*chart, error) {
	source := remote.Source{
		URL: dependency.Get("repository").Str(), Name: textOf(dependency.Get("name")), Version: c.versionOf(dependency),
	}
	if err := checkRepository(source.URL); err != nil {
		return nil, err
	}
	release, err := Fetch(r.Target, source, c.originOf(dependency))
	if err != nil {
		return nil, err
	}
	// Helm wants one copy of a chart, however many aliases it has.
	if at := slices.IndexFunc(c.subcharts, func(sub *chart) bool { return sub.dir == release.Dir }); at >= 0 {
		return c.subcharts[at], nil
	}
	sub, err := openChart(r.Files, release.Dir, release.Copies[0])
	if err != nil || sub.name() != source.Name {
		return nil, errors.New("what was fetched is not that chart")
	}
	sub.isFetchedDependency = true
	sub.readContents(nil, new(maxCharts))
	c.subcharts = append(c.subcharts, sub)
	r.copies = append(r.copies, sub.fetched)
	return sub, nil
}

// fetched returns the copy that holds the part's chart, if any, with the entry that leads to this use of it.
func (p *part) fetched() *render.Copy {
	outer := p
	for outer.parent != nil && outer.parent.chart.fetched != nil {
		outer = outer.parent
	}
	if p.chart.fetched == nil || outer.parent == nil {
		return p.chart.fetched
	}
	fetched := *p.chart.fetched
	fetched.Entry = outer.parent.chart.originOf(outer.dependency)
	return &fetched
}

// hideCopies takes their paths out of a message.
func (r *rendering) hideCopies(message string) string {
	for _, fetched := range r.copies {
		message = fetched.Hide(message)
	}
	return message
}

// missingDependencies returns one problem for each reason why the part lacks some.
func (p *part) missingDependencies() (problems []render.Problem) {
	c := p.chart
	for _, child := range p.children {
		if !child.isMissing() {
			continue
		}
		cause, help := c.lookups[child.dependency.Pos].err, render.HelpFetch
		switch {
		case cause == nil:
			cause, help = errors.New("it was packed without them"), "choose a version of the chart that has them"
		case errors.Is(cause, errNamedRepository):
			help = "write the repository's address, and " + render.HelpFetch
		case errors.Is(cause, errNoRepository):
			help = "correct the repository, or put the chart in the charts folder"
		}
		name, message := textOf(child.dependency.Get("name")), "the chart lacks dependencies ("+cause.Error()+"): "
		if at := slices.IndexFunc(problems, func(known render.Problem) bool { return known.Message == message }); at >= 0 {
			problems[at].Quote.Text += ", " + name
			continue
		}
		problems = append(problems, c.originOf(c.dependencies()).OutOfReach(message, help).Quoting(render.Quote{Text: name}))
	}
	return problems
}
