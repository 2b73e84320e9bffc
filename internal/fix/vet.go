package fix

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/trellis/trellis/check/result"

	"github.com/trellis/trellis/internal/load/find"

	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/kustomize"
	"github.com/trellis/trellis/internal/load/workspace"
	"github.com/trellis/trellis/internal/output/account"
)

// chooseVetted is choose without the fixes that an overlay cannot take. The files are the results so far.
func (p *planner) chooseVetted(
	ctx context.Context, files map[string]File, report *account.Report, refused refusals,
) (wanted [][]offer, declined map[int]string, err error) {
	// A veto lasts for one round, since other fixes can make an overlay need the same one.
	refused = maps.Clone(refused)
	trials := map[kustomize.Overlay]*trial{}
	for {
		// A veto can release fixes that were held back, and the rest must hold without the vetoed.
		wanted, declined = p.choose(report, refused)
		fixes := slices.DeleteFunc(slices.Concat(wanted...), func(fix offer) bool { return !fix.isForOverlay() })
		if len(fixes) == 0 {
			return wanted, declined, nil
		}
		vetoes := p.outsideRun(fixes)
		if len(vetoes) == 0 {
			vetoes, err = p.tryOverlays(ctx, files, fixes, trials)
		}
		if err != nil || len(vetoes) == 0 {
			return wanted, declined, err
		}
		refused.add(vetoes)
	}
}

// outsideRun refuses the fixes of files that only an overlay has brought into the run.
func (p *planner) outsideRun(fixes []offer) refusals {
	vetoes := refusals{}
	reasons := map[string]string{}
	for _, fix := range fixes {
		if _, known := reasons[fix.file]; !known {
			reasons[fix.file] = p.whyOutside(fix.file)
		}
		if reason := reasons[fix.file]; reason != "" {
			vetoes[subjectOf(fix.finding)] = reason
		}
	}
	return vetoes
}

func (p *planner) whyOutside(file string) string {
	files := p.request.Files
	path := files.RealPath(file)
	holdsFile := func(named string) bool { return workspace.Contains(files.RealPath(named), path) }
	if !slices.ContainsFunc(p.request.Paths, holdsFile) {
		return "the file is outside the paths to fix; name it too"
	}
	settings := p.checker.Settings
	if len(settings.Exclude) == 0 {
		return ""
	}
	selection := load.Selection{Paths: []string{file},
		Options: find.Options{Base: settings.Base, Exclude: settings.Exclude, Overlays: settings.Overlays},
	}
	inputs, err := load.Find(files, selection)
	if err != nil || slices.ContainsFunc(inputs.Skipped, func(skipped result.Skipped) bool { return skipped.Ignored }) {
		return "the file is excluded"
	}
	return ""
}

// tryOverlays asks each overlay that uses a file of the fixes. The trials are those that this round has begun.
func (p *planner) tryOverlays(
	ctx context.Context, files map[string]File, fixes []offer, trials map[kustomize.Overlay]*trial,
) (refusals, error) {
	users, err := p.overlays.using(fixes)
	if err != nil {
		return nil, err
	}
	for _, overlay := range users {
		if trials[overlay] == nil {
			trials[overlay] = &trial{planner: p, overlay: overlay, files: files}
		}
	}
	type answer struct {
		vetoes refusals
		err    error
	}
	answers := parallel.Map(ctx, users, func(overlay kustomize.Overlay, _ parallel.Share) answer {
		vetoes, err := trials[overlay].run(ctx, fixes)
		return answer{vetoes, err}
	})
	vetoes := refusals{}
	problems := []error{ctx.Err()}
	for _, answer := range answers {
		vetoes.add(answer.vetoes)
		problems = append(problems, answer.err)
	}
	return vetoes, errors.Join(problems...)
}
