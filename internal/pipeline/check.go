// Package check takes the inputs of a run through the stages: find, read, validate, relate, evaluate and filter.
package pipeline

import (
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/load/find"
	"github.com/trellis/trellis/internal/output/filter"
	"github.com/trellis/trellis/internal/output/report"
	"github.com/trellis/trellis/internal/policy"
	"github.com/trellis/trellis/internal/settings"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Checker holds what stays the same from run to run.
type Checker struct {
	Settings *settings.Settings
	// Engines has the built-in rules first.
	Engines   []policy.Engine
	Catalogue rules.Catalogue
	Baseline  filter.Baseline
	// Excerpts asks for the source line of each finding, and Edits for what would fix it.
	Excerpts, Edits bool
	// Done and Total count the files, overlays and charts of the current run.
	Done, Total atomic.Int64

	// own is the engine of the user's policies, if there are any.
	own *policy.Interpreter
}

// New returns a checker for the settings, with the user's policies if they name any.
func New(s *settings.Settings, builtIn policy.Engine) (*Checker, error) {
	c := &Checker{Settings: s, Engines: []policy.Engine{builtIn}}
	var own []*rules.Rule
	if len(s.Policies) > 0 {
		interpreter, err := policy.Load(policy.Disk{}, policy.Options{
			Policies: s.Policies, Data: s.Data, Namespaces: s.PolicyNamespaces, Combine: s.Combine,
			Folder: s.Absolute("."),
		})
		if err != nil {
			return nil, err
		}
		c.own = interpreter
		c.Engines = append(c.Engines, interpreter)
		own = interpreter.Rules()
	}
	var err error
	if c.Catalogue, err = rules.NewCatalogue(builtIn.Rules(), own); err != nil {
		return nil, err
	}
	return c, s.Verify(c.Catalogue)
}

// Input names what to check.
type Input struct {
	Paths []string
	Stdin io.Reader
	// Contents stands in for files, and for Stdin, by name.
	Contents map[string][]byte
	// AsIs takes the paths for plain files, without asking whether they are excluded or part of an overlay.
	AsIs bool
}

// Result is the outcome of a run.
type Result struct {
	// Findings are sorted, and Summary counts them.
	Findings []finding.Finding
	Summary  report.Summary
	// Accepted are the findings to put in a new baseline: those before the present one and before overlays are merged.
	Accepted []*finding.Finding
	Skipped  []find.Skipped
}

// run is the state of one run.
type run struct {
	*Checker
	ctx   context.Context
	fail  context.CancelCauseFunc
	input Input

	sources  []*source
	scopes   []*scope
	loose    []finding.Finding
	skipped  []find.Skipped
	profiles sync.Map // settings.OverridesOf → *profile
	comments sync.Map // commentKey → *commentSet
	held     sync.Map // *item → *heldObject
}

// Run checks the input. An error means that the run could not be done.
func (c *Checker) Run(ctx context.Context, input Input) (*Result, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	r := &run{Checker: c, ctx: ctx, fail: fail, input: input}
	found, err := r.find()
	if err != nil {
		return nil, err
	}
	r.readInputs(found)
	r.readSurroundings(found.Context)
	r.relate()
	r.judgeTogether(found.Context)
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	return r.collect(), nil
}

func (r *run) find() (find.Found, error) {
	paths := slices.DeleteFunc(slices.Clone(r.input.Paths), func(path string) bool { return path == Stdin })
	if r.input.AsIs {
		return find.Found{Files: paths}, nil
	}
	options := find.Options{Base: r.Settings.Base, Exclude: r.Settings.Exclude, ChartValues: map[string][]string{}}
	for _, release := range r.Settings.Charts {
		options.ChartValues[release.Path] = append(options.ChartValues[release.Path], release.Values...)
	}
	found, err := find.Inputs(paths, r.Settings.Context, options)
	r.loose, r.skipped = found.Findings, found.Skipped
	return found, err
}

// readInputs reads and validates every object, and judges at once those that stand alone.
func (r *run) readInputs(found find.Found) {
	plain := r.newScope()
	var jobs []job
	add := func(src *source, read job) {
		r.sources, src.scope.sources = append(r.sources, src), append(src.scope.sources, src)
		jobs = append(jobs, func(share func(func())) {
			read(share)
			r.Done.Add(1)
		})
	}
	// The slow jobs come first, so that no core is left alone with one at the end.
	for _, chart := range found.Charts {
		for _, release := range r.releasesOf(chart) {
			src := r.newSource(chart, r.newScope())
			add(src, func(func(func())) { r.readChart(src, release) })
		}
	}
	for _, overlay := range found.Overlays {
		src := r.newSource(overlay, r.newScope())
		add(src, func(func(func())) { r.readOverlay(src) })
	}
	if slices.Contains(r.input.Paths, Stdin) {
		src := r.newSource(Stdin, r.newScope())
		add(src, func(share func(func())) { r.readFile(src, share) })
	}
	for _, file := range found.Files {
		src := r.newSource(file, plain)
		add(src, func(share func(func())) { r.readFile(src, share) })
	}
	r.Done.Store(0)
	r.Total.Store(int64(len(jobs)))
	r.each(len(jobs), func(i int, share func(func())) { jobs[i](share) })
}

func (r *run) releasesOf(chart string) []settings.Release {
	var releases []settings.Release
	folder, _ := os.Stat(chart) // SameFile is false for a folder that has gone, and rendering says so.
	for _, release := range r.Settings.Charts {
		if other, err := os.Stat(release.Path); err == nil && os.SameFile(folder, other) {
			releases = append(releases, release)
		}
	}
	if releases == nil {
		return []settings.Release{{}}
	}
	return releases
}

// profile is the options of some files, and the rules that they choose for each kind of object.
type profile struct {
	*settings.Options
	chosen sync.Map // kindKey → [][]int, by engine
}

func (r *run) profileOf(path, namespace string) *profile {
	overrides := r.Settings.OverridesOf(path)
	key := overrides + namespace
	known, found := r.profiles.Load(key)
	if !found {
		options := r.Settings.Options(overrides, r.Catalogue)
		options.Namespace = cmp.Or(namespace, options.Namespace)
		known, _ = r.profiles.LoadOrStore(key, &profile{Options: options})
	}
	return known.(*profile)
}
