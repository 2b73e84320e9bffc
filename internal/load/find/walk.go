package find

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/load/helm"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/load/workspace"

	"github.com/trellis/trellis/internal/core/finding"
)

const (
	settingsFile   = ".trellis.yaml"
	reasonIgnored  = "git ignores it"
	reasonExcluded = "it is excluded"
)

// walker gathers what lies under some paths. Its maps lead from a real path to the first name that it had.
type walker struct {
	*survey
	files  map[string]string
	charts map[string]string
	// kustomizations are the files of those under the paths and above them.
	kustomizations []place
	// named are the folders that the paths name, and inChart the files that lie in a chart's folder.
	entered, named, inChart map[string]bool
	// links wait until all else is walked, so that a file goes by its real path if it can.
	links    []place
	findings []finding.Finding
	skipped  []result.Skipped
}

func (s *survey) walk(names []string) (*walker, error) {
	w := &walker{survey: s, files: map[string]string{}, charts: map[string]string{}, entered: map[string]bool{}}
	w.named = map[string]bool{}
	w.inChart = map[string]bool{}
	var linked []func()
	for _, name := range names {
		info, err := s.workspace.Stat(name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, workspace.Cause(err))
		}
		at := s.resolve(name)
		w.named[at.path] = true
		if at.path == s.workspace.Abs(name) {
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
	if filepath.Base(at.name) == settingsFile {
		return
	}
	if w.excludes(at) {
		w.ignore(at, reasonExcluded)
		return
	}
	dir := at.path
	if !info.IsDir() {
		dir = filepath.Dir(dir)
	}
	here := w.folder(dir)
	chart := here.enclosingChart()
	var within surroundings
	if chart != nil {
		within.chart = chart.path
		w.addChart(w.beside(at, chart.path))
	}
	for f := here; f != nil; f = f.parent {
		if f.kustomization == "" || w.isOwned(within, f.path) {
			continue
		}
		if file := w.beside(at, f.path).child(filepath.Base(f.kustomization)); !w.excludes(file) {
			w.kustomizations = append(w.kustomizations, file)
		}
	}
	switch {
	case w.isOwned(within, at.path):
	case info.IsDir():
		within.rules = w.inheritedRules(here)
		w.enter(at, within)
	default:
		w.inChart[at.path] = chart != nil
		w.addFile(at)
	}
}

// surroundings are what a folder has from those above it.
type surroundings struct {
	rules ignoreRules
	// chart is the real folder of the nearest one.
	chart string
	// ignored says that only what git tracks counts here.
	ignored bool
}

// isOwned reports whether the path is checked by rendering the chart that it lies in.
func (w *walker) isOwned(within surroundings, path string) bool {
	return within.chart != "" && helm.Owns(w.workspace, within.chart, path)
}

func (w *walker) enter(dir place, within surroundings) {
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
		within.rules = w.repositoryRules(dir.path)
	}
	if holds(".gitignore") {
		within.rules = within.rules.with(dir.path, w.gitFile(filepath.Join(dir.path, ".gitignore")))
	}
	if holds(chartFile) {
		within.chart = dir.path
		if manifest := dir.child(chartFile); !within.ignores(manifest, false) || w.isTracked(manifest.path) {
			w.addChart(dir)
		} else {
			w.ignore(dir, reasonIgnored)
		}
	}
	for _, entry := range entries {
		name := entry.Name()
		if name != ".git" && name != settingsFile && (entry.IsDir() || isLink(entry) || isInput(name)) {
			w.visit(dir.child(name), entry, within)
		}
	}
}

func (within surroundings) ignores(at place, isDir bool) bool {
	return within.ignored || within.rules.ignores(at.path, isDir)
}

func isLink(entry fs.DirEntry) bool {
	return entry.Type()&fs.ModeSymlink != 0
}

func (w *walker) visit(at place, entry fs.DirEntry, within surroundings) {
	within.ignored = within.ignores(at, entry.IsDir())
	switch {
	case w.isOwned(within, at.path):
	case w.excludes(at):
		w.ignore(at, reasonExcluded)
	case within.ignored && !w.isTracked(at.path):
		w.ignore(at, reasonIgnored)
	case entry.IsDir():
		w.enter(at, within)
	case isLink(entry):
		w.links = append(w.links, at)
	default:
		if within.chart != "" {
			w.inChart[at.path] = true
		}
		w.meet(at, entry.Type())
	}
}

func (w *walker) ignore(at place, reason string) {
	w.skipped = append(w.skipped, result.Skipped{Where: at.name, Reason: reason, Ignored: true})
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

// unreadable reports a place, with the rule's own severity when none is given.
func (w *walker) unreadable(at place, severity finding.Severity, message string) {
	w.findings = append(w.findings, finding.Finding{
		Rule: finding.Unreadable, Severity: severity, Message: message, File: at.name, Line: 1, Column: 1,
		Help: "make it readable, remove it, or list it under exclude in " + settingsFile,
	})
}
