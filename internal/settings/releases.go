package settings

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/workspace"
)

// longestReleaseName is Helm's limit.
const longestReleaseName = 53

// Release is one rendering of a chart or, with globs in Path or Values, several.
type Release struct {
	Path        string   `json:"path"`
	Values      []string `json:"values"`
	Namespace   string   `json:"namespace"`
	Name        string   `json:"releaseName"`
	APIVersions []string `json:"apiVersions"`
}

// Releases returns the Charts with their globs expanded: one for each chart and each choice of values files.
func (s *Settings) Releases(files *workspace.Workspace) []Release {
	var releases []Release
	for _, listed := range s.Charts {
		choices := s.choicesOfValues(files, listed.Values)
		for _, chart := range s.matchingCharts(files, listed.Path) {
			for _, values := range choices {
				release := listed
				release.Path = chart
				release.Values = values
				releases = append(releases, release)
			}
		}
	}
	return releases
}

func (s *Settings) choicesOfValues(files *workspace.Workspace, globs []string) [][]string {
	choices := [][]string{nil}
	for _, glob := range globs {
		matches := s.matching(files, glob, files.IsFile)
		var longer [][]string
		for _, choice := range choices {
			for _, file := range matches {
				longer = append(longer, append(slices.Clip(choice), file))
			}
		}
		choices = longer
	}
	return choices
}

func (s *Settings) matchingCharts(files *workspace.Workspace, glob string) []string {
	return s.matching(files, glob, func(dir string) bool { return files.IsFile(filepath.Join(dir, "Chart.yaml")) })
}

// matching returns the wanted paths that a glob from the current folder matches. A plain path stands for itself,
// even if it is missing.
func (s *Settings) matching(files *workspace.Workspace, glob string, wanted func(string) bool) []string {
	// The names of the folders above the settings are no part of the glob.
	fromBase := s.Relative(glob)
	if IsLiteral(fromBase) || wanted(glob) {
		return []string{glob}
	}
	start, pattern := doublestar.SplitPattern(fromBase)
	start = s.fromCurrent(filepath.FromSlash(start))
	anyDepth := strings.Contains(pattern, "**")
	var matches []string
	var walk func(inside string, levels int)
	walk = func(inside string, levels int) {
		entries, _ := files.ReadDir(filepath.Join(start, inside)) // What cannot be read matches nothing.
		for _, entry := range entries {
			inner := path.Join(inside, entry.Name())
			if name := filepath.Join(start, inner); doublestar.MatchUnvalidated(pattern, inner) && wanted(name) {
				matches = append(matches, name)
			}
			// Links are followed only as deep as the glob spells out, so a cycle ends.
			if entry.Name() != ".git" && !entry.Type().IsRegular() && (levels > 0 || anyDepth && entry.IsDir()) {
				walk(inner, levels-1)
			}
		}
	}
	walk("", strings.Count(pattern, "/"))
	return matches
}

func (s *Settings) verifyRelease(
	files *workspace.Workspace, release Release, at tree.Path, report func(tree.Path, error),
) {
	if charts := s.matchingCharts(files, release.Path); len(charts) == 0 {
		report(at.Child("path"), fmt.Errorf("%q matches no folder with a Chart.yaml", s.Relative(release.Path)))
	} else {
		_, err := files.Stat(charts[0] + "/Chart.yaml")
		report(at.Child("path"), err)
	}
	for i, glob := range release.Values {
		if len(s.matching(files, glob, files.IsFile)) == 0 {
			report(at.Child("values").Item(i), fmt.Errorf("%q matches no file", s.Relative(glob)))
		}
	}
	report(at.Child("namespace"), verifyNamespace(release.Namespace))
	name := release.Name
	if name != "" && (len(name) > longestReleaseName || len(validation.IsDNS1123Subdomain(name)) > 0) {
		report(at.Child("releaseName"), fmt.Errorf("%q cannot be the name of a release", name))
	}
}
