package pipeline

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/output/account"
	"github.com/trellis/trellis/internal/output/place"
	"github.com/trellis/trellis/internal/validate"
)

// task is a document to finish, or else what belongs to a unit and to none of its documents.
type task struct {
	doc          *document
	unit         *unit
	joint        joint
	around       *surroundings
	partlyUnread bool
}

// finish takes each document through the last two stages, and returns all that the report is made from.
func (r *run) finish(inputs *loaded, links linked, together []joint) account.Run {
	ledger := r.finishTasks(inputs, r.tasks(inputs, links, together))
	ledger.Files = countFiles(inputs.scopes)
	ledger.Skipped = skippedIn(inputs)
	ledger.Unchecked = uncheckedOf(inputs)
	return ledger
}

func (r *run) tasks(inputs *loaded, links linked, together []joint) []task {
	var ofDocuments, ofUnits []task
	isMoot := r.mootProblems(inputs.scopes)
	for number, s := range inputs.scopes {
		around := &surroundings{
			scope: number, graph: links.graphs[number], definitions: links.definitions,
			bundles: s.bundles, together: together[number].byObject,
		}
		partlyUnread := s.isPartlyUnread()
		for doc := range s.documents() {
			if !doc.unit.Context && !isMoot(doc.problem) {
				ofDocuments = append(ofDocuments, task{doc: doc, around: around, partlyUnread: partlyUnread})
			}
		}
		for _, u := range s.units {
			if !u.Context && (u.Rendering != nil || len(together[number].byUnit[u]) > 0) {
				ofUnits = append(ofUnits, task{unit: u, joint: together[number], around: around})
			}
		}
	}
	return append(ofDocuments, ofUnits...)
}

// lastStretch is so few tasks that fresh memory for them costs less than a pause to collect garbage.
const lastStretch = 2000

// finishTasks returns an entry for each.
func (r *run) finishTasks(inputs *loaded, tasks []task) account.Run {
	ledger := account.Run{
		Loose: inputs.Problems, Paths: r.Paths, Placer: r.placer, Profiles: r.profiles, Baseline: r.Baseline, Today: r.Today,
	}
	ledger.Entries = make([]account.Entry, len(tasks))
	var begun atomic.Int64
	parallel.Map(r.ctx, costliestFirst(tasks), func(i int, _ parallel.Share) bool {
		if len(tasks)-int(begun.Add(1)) > lastStretch {
			r.Pause(0, 0)
		}
		t, entry := tasks[i], &ledger.Entries[i]
		if t.doc == nil {
			entry.Outcome = t.unit.outcome(t.joint)
		} else {
			*entry = r.entryOf(t.doc, *t.around)
			entry.PartlyUnread = t.partlyUnread
		}
		entry.Scope = t.around.scope
		return true
	})
	ledger.Empty = r.emptyInputs(inputs)
	return ledger
}

// costliestFirst starts with the CRDs and the first resource of each kind. So no core waits for a schema that another
// is loading, or is left alone with one at the end.
func costliestFirst(tasks []task) (order []int) {
	var rest []int
	isMet := map[validate.GroupKind]bool{}
	for i, t := range tasks {
		if t.doc != nil && len(t.doc.objects) > 0 {
			if verdict := t.doc.objects[0].verdict(); verdict.Definition != nil || verdict.Custom && !isMet[verdict.kind] {
				isMet[verdict.kind] = true
				order = append(order, i)
				continue
			}
		}
		rest = append(rest, i)
	}
	return append(order, rest...)
}

func skippedIn(inputs *loaded) []result.Skipped {
	skipped := slices.Clone(inputs.Skipped)
	// The plain files were loaded last.
	for _, s := range slices.Concat(inputs.scopes[1:], inputs.scopes[:1]) {
		skipped = append(skipped, s.skipped()...)
	}
	return skipped
}

// finishDocument evaluates a document, and places the findings while its tree is at hand.
func (r *run) finishDocument(doc *document, opened *load.Document, around surroundings) account.Entry {
	wasObject := len(doc.objects) > 0
	raw, withoutCRD := r.evaluate(doc, opened, around)
	whole := doc.findings
	if doc.skipped != "" {
		opened.Skipped = doc.skipped
	}
	if doc.fragment && len(whole) == 0 && wasObject && !doc.unit.source.Standing.Unused {
		whole = []finding.Finding{unusedFile(doc)}
	}
	entry := account.Entry{Outcome: doc.unit.placer.Document(opened, whole, raw)}
	for _, written := range withoutCRD {
		file, line := opened.Start(written)
		entry.WithoutCRD = append(entry.WithoutCRD, place.Spot{File: file, Pos: tree.Position{Line: int32(line)}})
	}
	if doc.unit.Host == nil {
		entry.Objects = int32(len(doc.objects))
	}
	return entry
}

// outcome is what belongs to the unit and to none of its documents.
func (u *unit) outcome(together joint) place.Outcome {
	var outcome place.Outcome
	if findings := together.byUnit[u]; len(findings) > 0 {
		outcome = u.placer.Document(&load.Document{Unit: u.Unit}, findings, nil)
	}
	if u.Rendering != nil {
		outcome.Comments = u.placer.SourceComments()
	}
	return outcome
}

func (s *scope) skipped() (skipped []result.Skipped) {
	for doc := range s.documents() {
		if u := doc.unit; doc.skipped != "" && !u.Context && (u.Host == nil || u.IsBundle()) {
			at := doc.spot()
			where := append([]string{fmt.Sprintf("%s:%d", at.File, at.Pos.Line)}, u.Via...)
			skipped = append(skipped, result.Skipped{Where: strings.Join(where, ", in "), Reason: doc.skipped})
		}
	}
	return skipped
}

func countFiles(scopes []*scope) int {
	files := map[string]bool{}
	for _, s := range scopes {
		for _, u := range s.units {
			switch {
			case u.Context, u.Rendering != nil && u.Rendering.Postponed:
			case u.Rendering != nil:
				for _, file := range u.Rendering.Files {
					files[file] = true
				}
			default:
				files[u.Name] = true
			}
		}
	}
	return len(files)
}
