package find

import (
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/load/workspace"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
)

const settingsFile = ".trellis.yaml"

// walker gathers what lies under some paths. Its maps lead from a real path to the first name that it had.
type walker struct {
	*survey
	files  map[string]string
	charts map[string]string
	// kustomizations are the files of those under the paths and above them.
	kustomizations []place
	entered        map[string]bool
	// links wait until all else is walked, so that a file goes by its real path if it can.
	links    []place
	findings []finding.Finding
	skipped  []result.Skipped
}

func (s *survey) walk(names []string) (*walker, error) {
	w := &walker{survey: s, files: map[string]string{}, charts: map[string]string{}, entered: map[string]bool{}}
	var linked []func()
	for _, name := range names {
		info, err := s.workspace.Stat(name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, workspace.Cause(err))
		}
		if at := s.resolve(name); at.path == s.workspace.Abs(name) {
			w.start(at, info)
		} else {
			linked = append(linked, func() { w.start(at, info) })
		}
	}
	for _, start := range linked {
		start()
	}
	for i := 0; i < len(w.links); i++ {
		w.follow(w.links[i])
	}
	return w, nil
}

// start takes a path that was named or linked to, so what is above it is not known yet.
func (w *walker) start(at place, info fs.FileInfo) {
	if w.excludes(at) || filepath.Base(at.name) == settingsFile {
		return
	}
	dir := at.path
	if !info.IsDir() {
		dir = filepath.Dir(dir)
	}
	here := w.folder(dir)
	chart := here.enclosingChart()
	if chart != nil {
		w.addChart(w.beside(at, chart.path))
	}
	for f := here; f != nil && chart == nil; f = f.parent {
		if f.kustomization == "" {
			continue
		}
		if file := w.beside(at, f.path).child(filepath.Base(f.kustomization)); !w.excludes(file) {
			w.kustomizations = append(w.kustomizations, file)
		}
	}
	switch {
	case info.IsDir() && (chart == nil || chart == here):
		w.enter(at, w.inheritedRules(here), false)
	case chart == nil:
		w.addFile(at)
	}
}

func (w *walker) enter(dir place, rules ignoreRules, inChart bool) {
	if w.entered[dir.path] {
		return
	}
	w.entered[dir.path] = true
	entries, err := w.workspace.ReadDir(dir.path)
	if err != nil {
		w.unreadable(dir, "", "the folder cannot be read: "+workspace.Cause(err).Error())
	}
	holds := func(name string) bool {
		_, found := slices.BinarySearchFunc(entries, name, func(e fs.DirEntry, name string) int {
			return strings.Compare(e.Name(), name)
		})
		return found
	}
	if holds(".git") {
		rules = w.repositoryRules(dir.path)
	}
	if holds(".gitignore") {
		rules = rules.with(dir.path, w.gitFile(filepath.Join(dir.path, ".gitignore")))
	}
	isChart := holds(chartFile)
	if isChart && !rules.ignores(filepath.Join(dir.path, chartFile), false) {
		w.addChart(dir)
	}
	inChart = inChart || isChart
	for _, entry := range entries {
		name, isLink := entry.Name(), entry.Type()&fs.ModeSymlink != 0
		if name == ".git" || name == settingsFile || isChart && isChartPart(name) ||
			!entry.IsDir() && (inChart || !isLink && !isInput(name)) {
			continue
		}
		switch at := dir.child(name); {
		case rules.ignores(at.path, entry.IsDir()) || w.excludes(at):
		case entry.IsDir():
			w.enter(at, rules, inChart)
		case isLink:
			w.links = append(w.links, at)
		default:
			w.meet(at, entry.Type())
		}
	}
}

// meet takes a file with the name of an input that the walk came upon.
func (w *walker) meet(at place, mode fs.FileMode) {
	if !mode.IsRegular() {
		w.skipped = append(w.skipped, result.Skipped{Where: at.name, Reason: "not a regular file"})
		return
	}
	if isKustomization(at.name) {
		w.kustomizations = append(w.kustomizations, at)
	}
	w.addFile(at)
}

func (w *walker) follow(link place) {
	info, err := w.workspace.Stat(link.path)
	if err != nil {
		severity := finding.Warning
		if isInput(link.name) {
			severity = ""
		}
		w.unreadable(link, severity, "the symbolic link is broken: "+workspace.Cause(err).Error())
		return
	}
	target := place{link.name, w.resolve(link.path).path}
	switch {
	case info.IsDir():
		// A link to a folder above it is a loop, and must not widen the run.
		if !workspace.Contains(target.path, link.path) &&
			!slices.Contains(strings.Split(target.path, string(filepath.Separator)), ".git") {
			w.start(target, info)
		}
	case !isInput(link.name):
	case !info.Mode().IsRegular() || isKustomization(link.name):
		w.meet(link, info.Mode())
	default:
		w.start(target, info)
	}
}

func (w *walker) addFile(at place) {
	if w.files[at.path] == "" {
		w.files[at.path] = at.name
	}
}

func (w *walker) addChart(dir place) {
	if w.charts[dir.path] == "" && !w.excludes(dir.child(chartFile)) {
		w.charts[dir.path] = filepath.Clean(dir.name)
	}
}

// claimValues adds the charts of the values files that were found, and returns the paths of all values files.
func (w *walker) claimValues(chartValues map[string][]string) map[string]bool {
	values := map[string]bool{}
	for _, chart := range slices.Sorted(maps.Keys(chartValues)) {
		for _, name := range chartValues[chart] {
			file := w.resolve(name)
			values[file.path] = true
			if found := w.files[file.path]; found != "" {
				w.addChart(w.beside(place{found, file.path}, w.resolve(chart).path))
			}
		}
	}
	return values
}

// covers reports whether a file was named, or lies in a folder that was walked.
func (w *walker) covers(path string) bool {
	return w.files[path] != "" || w.entered[filepath.Dir(path)]
}

// unreadable reports a place, with the rule's own severity when none is given.
func (w *walker) unreadable(at place, severity finding.Severity, message string) {
	w.findings = append(w.findings, finding.Finding{
		Rule: finding.Unreadable, Severity: severity, Message: message, File: at.name, Line: 1, Column: 1,
		Help: "make it readable, remove it, or list it under exclude in " + settingsFile,
	})
}

func isInput(name string) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".yaml", ".yml", ".json":
		return true
	default:
		return isKustomization(name)
	}
}

func isKustomization(name string) bool {
	names := kustomization.Names()
	return slices.Contains(names[:], filepath.Base(name))
}
