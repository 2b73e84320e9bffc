package fix

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/trellis/trellis/internal/load/kustomize"
	"github.com/trellis/trellis/internal/pipeline"
)

// trial builds one overlay with and without the fixes of one round.
type trial struct {
	planner *planner
	overlay kustomize.Overlay
	// files are the results of earlier rounds.
	files map[string]File
	// uses has the real paths of the overlay's files, once it has been built.
	uses map[string]bool
	// passed are the fixes that it was last found to take.
	passed []offer
}

// run returns the fixes that the overlay cannot take.
func (t *trial) run(ctx context.Context, fixes []offer) (refusals, error) {
	if t.uses != nil {
		if own := t.inOwnFiles(fixes); len(own) == 0 || slices.Equal(own, t.passed) {
			return refusals{}, nil
		}
	}
	before, err := t.render(ctx, t.files)
	if err != nil {
		return nil, err
	}
	t.uses = map[string]bool{}
	for _, file := range before.Files {
		t.uses[t.realPath(file)] = true
	}
	fixes = t.inOwnFiles(fixes)
	if before.Incomplete {
		return t.refuse(fixes, "cannot be built in full, so the result cannot be confirmed"), nil
	}
	vetoes, err := t.blame(ctx, before, fixes)
	if len(vetoes) == 0 {
		t.passed = fixes
	}
	return vetoes, err
}

func (t *trial) realPath(name string) string {
	return t.planner.request.Files.RealPath(name)
}

func (t *trial) inOwnFiles(fixes []offer) []offer {
	return slices.DeleteFunc(slices.Clone(fixes), func(fix offer) bool { return !t.uses[t.realPath(fix.file)] })
}

func (t *trial) render(ctx context.Context, files map[string]File) (*pipeline.Rendering, error) {
	return t.planner.checker.Render(ctx, t.planner.requestWith(files), t.overlay)
}

func (t *trial) refuse(fixes []offer, complaint string) refusals {
	vetoes := refusals{}
	for _, fix := range fixes {
		vetoes[subjectOf(fix.finding)] = fmt.Sprintf("the overlay %s %s", t.overlay, complaint)
	}
	return vetoes
}

// blame halves the suspects of a harm until it has those that cause it.
func (t *trial) blame(ctx context.Context, before *pipeline.Rendering, fixes []offer) (refusals, error) {
	vetoes := refusals{}
	files, applied, err := t.withFixes(fixes)
	if err != nil || len(applied) == 0 {
		return vetoes, err
	}
	after, err := t.render(ctx, files)
	if err != nil {
		return nil, err
	}
	for _, harm := range t.harms(before, after, applied) {
		guilty := refusals{}
		if count := len(harm.suspects); count > 1 {
			for half := range slices.Chunk(harm.suspects, (count+1)/2) {
				found, err := t.blame(ctx, before, half)
				if err != nil {
					return nil, err
				}
				guilty.add(found)
			}
		}
		if len(guilty) == 0 {
			guilty = t.refuse(harm.suspects, harm.complaint)
		}
		vetoes.add(guilty)
	}
	return vetoes, nil
}

// withFixes returns the files with the fixes in them, and those that the editor did not decline.
func (t *trial) withFixes(fixes []offer) (files map[string]File, applied []offer, err error) {
	byFile := map[string][]offer{}
	for _, fix := range fixes {
		byFile[fix.file] = append(byFile[fix.file], fix)
	}
	files = maps.Clone(t.files)
	for _, name := range slices.Sorted(maps.Keys(byFile)) {
		file := files[name]
		// Other trials append to it too.
		file.applied = nil
		done := t.planner.apply(file, byFile[name])
		if done.err != nil {
			return nil, nil, done.err
		}
		if done.file.Fixed() == 0 {
			continue
		}
		files[name] = done.file
		for _, fix := range byFile[name] {
			if done.declined[fix.index] == "" {
				applied = append(applied, fix)
			}
		}
	}
	return files, applied, nil
}
