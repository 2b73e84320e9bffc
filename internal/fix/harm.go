package fix

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/output/account"
)

// subject is what a finding is about. Unlike its line and its fingerprint, it outlasts edits.
type subject struct {
	file, rule            string
	kind, namespace, name string
	container, path       string
}

func subjectOf(f *result.Finding) subject {
	return subject{f.File, f.Rule, f.Object.Kind, f.Object.Namespace, f.Object.Name, f.Container, f.Path}
}

// refusals say why fixes are not applied.
type refusals map[subject]string

// add keeps the first reason for each fix.
func (r refusals) add(more refusals) {
	for fix, reason := range more {
		r[fix] = cmp.Or(r[fix], reason)
	}
}

// harmless finds fixes whose result has no error that the originals lack. It refuses the fixes nearest to each new
// error until none is left, and then admits again, rule by rule, those that were not to blame.
func (p *planner) harmless(ctx context.Context) (*Outcome, error) {
	refused := refusals{}
	outcome, err := p.attempt(ctx, refused)
	for err == nil {
		added := p.addedErrors(outcome)
		if len(added) == 0 {
			break
		}
		refuseNearest(refused, added, outcome.Files)
		outcome, err = p.attempt(ctx, refused)
	}
	if err != nil {
		return nil, err
	}
	ids := map[string]bool{}
	for fix := range refused {
		ids[fix.rule] = true
	}
	if len(ids) < 2 {
		return outcome, nil
	}
	for _, id := range slices.Sorted(maps.Keys(ids)) {
		fewer := maps.Clone(refused)
		maps.DeleteFunc(fewer, func(fix subject, _ string) bool { return fix.rule == id })
		bolder, err := p.attempt(ctx, fewer)
		if err != nil {
			return nil, err
		}
		if len(p.addedErrors(bolder)) == 0 {
			refused, outcome = fewer, bolder
		}
	}
	return outcome, nil
}

func (p *planner) addedErrors(outcome *Outcome) []subject {
	if len(outcome.Files) == 0 {
		return nil
	}
	return addedErrors(p.before, outcome.Left)
}

func addedErrors(before, after *account.Report) []subject {
	known := map[subject]int{}
	for i := range before.Findings {
		if f := &before.Findings[i]; f.Severity == result.Error {
			known[subjectOf(f)]++
		}
	}
	var added []subject
	for i := range after.Findings {
		if f := &after.Findings[i]; f.Severity == result.Error {
			about := subjectOf(f)
			known[about]--
			if known[about] < 0 {
				added = append(added, about)
			}
		}
	}
	return added
}

// surroundings lists ever wider parts of the input that hold a subject.
func (s subject) surroundings() []subject {
	object := subject{file: s.file, kind: s.kind, namespace: s.namespace, name: s.name}
	field := object
	field.path = s.path[:max(strings.LastIndexByte(s.path, '.'), 0)]
	namesakes := subject{file: s.file, name: s.name}
	return []subject{field, object, namesakes, {file: s.file}, {path: filepath.Dir(s.file)}, {}}
}

// refuseNearest refuses, for each error, the applied fixes in the narrowest of its surroundings that has any.
func refuseNearest(refused refusals, errors []subject, files []File) {
	within := map[subject][]subject{}
	for _, file := range files {
		for _, fix := range file.applied {
			for _, part := range fix.surroundings() {
				within[part] = append(within[part], fix)
			}
		}
	}
	done := map[subject]bool{}
	for _, added := range errors {
		parts := added.surroundings()
		part := parts[slices.IndexFunc(parts, func(part subject) bool { return len(within[part]) > 0 })]
		if done[part] {
			continue
		}
		done[part] = true
		for _, fix := range within[part] {
			refused[fix] = "it would add an error of " + added.rule
		}
	}
}
