// Package pipeline takes the inputs of a run through the stages: load, link, evaluate and finish.
package pipeline

import (
	"context"
	"io"
	"time"

	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
	"github.com/trellis/trellis/internal/output/account"
	"github.com/trellis/trellis/internal/output/filter"
	"github.com/trellis/trellis/internal/output/place"
	"github.com/trellis/trellis/internal/policy"
	"github.com/trellis/trellis/internal/settings"
	"github.com/trellis/trellis/internal/validate/config"
	"github.com/trellis/trellis/internal/validate/custom"
	"github.com/trellis/trellis/internal/validate/location"
)

// Checker holds what stays the same from run to run. No run changes it.
type Checker struct {
	Settings  *settings.Settings
	Catalogue rules.Catalogue
	Baseline  filter.Baseline
	Kinds     config.Kinds
	locations []location.Location
	builtIn   policy.Engine
	// own is the engine of the user's policies, or nil.
	own *policy.Interpreter
}

// New returns a checker for the settings, with the user's policies if they name any.
func New(files *workspace.Workspace, s *settings.Settings, builtIn policy.Engine) (*Checker, error) {
	c := &Checker{Settings: s, builtIn: builtIn}
	var ownRules []*rules.Rule
	var err error
	if c.locations, err = location.ParseAll(files, s.SchemaLocations); err != nil {
		return nil, err
	}
	if len(s.Policies) > 0 {
		c.own, err = policy.Load(files, policy.Options{
			Policies: s.Policies, Data: s.Data, Namespaces: s.PolicyNamespaces, Combine: s.Combine, Folder: files.Dir(),
		})
		if err != nil {
			return nil, err
		}
		ownRules = c.own.Rules()
	}
	if c.Catalogue, err = rules.NewCatalogue(builtIn.Rules(), ownRules); err != nil {
		return nil, err
	}
	return c, s.Verify(files, c.Catalogue)
}

// Request says what one run checks, and what it is to yield.
type Request struct {
	Files *workspace.Workspace
	Paths []string
	Stdin io.Reader
	// AsIs takes the paths for plain files, without asking whether they are excluded or part of an overlay.
	AsIs bool
	// Excerpts asks for the source line of each finding, and Repairs for what would fix it.
	Excerpts, Repairs bool
	// Helm is the program that renders charts, or empty for none.
	Helm string
	// Git is the program that tells which ignored files are tracked, or empty for none. AllTracked says that all are.
	Git        string
	AllTracked bool
	// Remote has what was fetched. It is nil if nothing was.
	Remote remote.Pinned
	// Today decides which exceptions have expired.
	Today time.Time
	// Progress, if set, is told how many files, overlays and charts have been loaded. Pause, if set, is called between
	// pieces of work. Both are called on any goroutine.
	Progress func(done, total int)
	Pause    func(inputBytes, outputBytes int)
}

// run is what the stages of one run share. None of them changes it.
type run struct {
	*Checker
	Request
	ctx context.Context
	// fail ends the run with an error.
	fail                   context.CancelCauseFunc
	profiles               *settings.Profiles
	schemas                *location.Finder
	auditor                *custom.Auditor
	parsed                 *render.Parsed
	placer                 *place.Placer
	builtInRules, ownRules *policy.Chooser
	// onlyValidates leaves out the policies and the CRDs.
	onlyValidates bool
	// worksAhead says that all objects will be judged, and that nobody records which schemas are asked for.
	worksAhead bool
	// keepsTrees says that the caller wants the objects too.
	keepsTrees bool
	// reuse, if set, shares the renderings of overlays and charts with other runs, and reuseInClusters those of what
	// Flux and Argo CD deploy.
	reuse, reuseInClusters render.Reuse
	memo                   *gitops.Memo
	// reuseUnit is set for a side of a comparison, whose documents are judged late or never, and may be judged twice.
	reuseUnit func(source load.Source, loadAnew func() *unit) *unit
	// histories has what the comparison knows of its objects.
	histories map[*object]*history
	// defaultsBefore, if set, is the Gardener release with whose defaults those of this run are compared.
	defaultsBefore int
}

func (c *Checker) start(ctx context.Context, request Request) *run {
	r := &run{Checker: c, Request: request, profiles: c.Settings.Profiles(c.Catalogue)}
	r.parsed, r.auditor = &render.Parsed{}, &custom.Auditor{}
	r.ctx, r.fail = context.WithCancelCause(ctx)
	r.placer = &place.Placer{
		Settings: c.Settings, Catalogue: c.Catalogue, Excerpts: request.Excerpts, Repairs: request.Repairs,
	}
	r.schemas = &location.Finder{Locations: c.locations, From: render.Target{Files: r.Files, Remote: r.Remote}}
	r.builtInRules = policy.NewChooser(c.builtIn)
	if c.own != nil {
		r.ownRules = policy.NewChooser(c.own)
	}
	if r.Pause == nil {
		r.Pause = func(int, int) {}
	}
	if r.Progress == nil {
		r.Progress = func(int, int) {}
	}
	return r
}

// Run checks the input. An error means that the run could not be done.
func (c *Checker) Run(ctx context.Context, request Request) (*account.Report, error) {
	r := c.start(ctx, request)
	defer r.fail(nil)
	r.worksAhead = true
	inputs, err := r.load()
	if err != nil {
		return nil, err
	}
	return r.report(inputs)
}

func (r *run) report(inputs *loaded) (*account.Report, error) {
	ledger, err := r.ledger(inputs)
	if err != nil {
		return nil, err
	}
	ledger.AcceptedPlaces = r.acceptedBeforeFollowing(inputs, ledger)
	r.Pause(0, ledger.ReportBytes())
	return account.Settle(ledger), nil
}

// ledger takes what was loaded through the other stages.
func (r *run) ledger(inputs *loaded) (account.Run, error) {
	links := r.link(inputs)
	if err := context.Cause(r.ctx); err != nil {
		return account.Run{}, err
	}
	ledger := r.finish(inputs, links, r.evaluateTogether(inputs))
	return ledger, context.Cause(r.ctx)
}
