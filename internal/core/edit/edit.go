// Package edit applies the edits of findings to the text of a YAML or JSON
// file, and changes nothing else.
//
// A draft records what the edits mean on the parsed tree. A scanner finds where
// each value's text ends, a writer turns the draft into splices, and the result
// counts only if it parses to what the draft intends.
package edit

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"sync"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// Change is a set of edits to one document that is applied whole or not at all.
type Change struct {
	// Document is a tree.Document's Index.
	Document int
	// Edits have paths from the root of the document as it is in the source,
	// whatever other edits remove or rename.
	Edits []finding.Edit
}

// Declined says why a change was not applied.
type Declined struct {
	// Change is an index into the changes.
	Change int
	// Reason holds none of the document's values.
	Reason string
}

// Obstacle says why Apply would decline the edits, or is empty. It reads only
// the parsed tree along their paths, so it cannot foresee a conflict with
// another change, or text that is spelt too strangely to edit.
func Obstacle(doc *tree.Document, edits []finding.Edit) string {
	d := trials.Get().(*draft)
	defer func() {
		clear(d.intents)
		clear(d.undo)
		*d = draft{intents: d.intents, undo: d.undo}
		trials.Put(d)
	}()
	d.doc = doc
	if err := d.add(edits); err != nil {
		return err.Error()
	}
	return ""
}

// Apply returns the source with every change that it does not decline. Of two
// changes that conflict the earlier wins, but a renaming beats any other. An
// error means that the source cannot be split into documents.
func Apply(source []byte, changes []Change) (result []byte, declined []Declined, err error) {
	var docs []*tree.Document
	var texts [][]byte
	for doc, err := range tree.Split(bytes.NewReader(source)) {
		if err != nil {
			return nil, nil, err
		}
		docs = append(docs, doc)
		texts = append(texts, doc.Text)
	}
	job := job{changes: changes, reasons: make([]error, len(changes)), fileStyle: sampleStyle(docs)}
	encode := encoderFor(source)
	if !bytes.Equal(encode(texts), source) {
		job.declineRest(errors.New("the file holds bytes that are not valid in its encoding"))
		return source, job.declined(), nil
	}

	count := len(docs)
	for index, chosen := range job.byDocument(len(docs)) {
		if len(chosen) > 0 {
			// A copy, so that each tree is freed when its document is done.
			outcome := job.editDocument(new(*docs[index]), chosen)
			texts[index] = outcome.text
			count += outcome.addedDocuments
		}
	}
	result = encode(texts)
	if countDocuments(result) != count {
		job.declineRest(errors.New("the edit would move the boundary between two documents"))
		result = source
	}
	return result, job.declined(), nil
}

func countDocuments(stream []byte) (count int) {
	for _, err := range tree.Split(bytes.NewReader(stream)) {
		if err != nil {
			return -1
		}
		count++
	}
	return count
}

// job is one call of Apply.
type job struct {
	changes []Change
	// reasons has an entry for each change, which is nil unless that is declined.
	reasons   []error
	fileStyle func() *votes
}

// byDocument lists the changes of each document in the order in which they are tried.
func (j *job) byDocument(documents int) [][]int {
	chosen := make([][]int, documents)
	// Renamings go first, or a misspelt key would find its right name taken by a new, empty map.
	for _, renaming := range []bool{true, false} {
		for i, change := range j.changes {
			if change.Document < 0 || change.Document >= documents {
				j.reasons[i] = errors.New("the file has no such document")
			} else if renaming == slices.ContainsFunc(change.Edits, isRename) {
				chosen[change.Document] = append(chosen[change.Document], i)
			}
		}
	}
	return chosen
}

// When a document's changes fail together, this many more tries go to finding those that work.
const maxRetries = 24

func (j *job) editDocument(doc *tree.Document, chosen []int) outcome {
	best := outcome{text: doc.Text}
	err := doc.Parse()
	var editor *editor
	if err == nil {
		editor, err = newEditor(doc, j.fileStyle)
	}
	if err != nil {
		j.decline(chosen, err)
		return best
	}
	var accepted []int
	groups := [][]int{chosen}
	for tries := 0; len(groups) > 0; tries++ {
		group := groups[0]
		groups = groups[1:]
		tried := slices.Concat(accepted, group)
		draft := newDraft(doc)
		for _, i := range tried {
			j.reasons[i] = draft.add(j.changes[i].Edits)
		}
		got, err := editor.apply(draft)
		switch {
		case err == nil:
			best = got
			accepted = tried
		case len(group) > 1 && tries+len(groups)+2 <= maxRetries:
			groups = append([][]int{group[:len(group)/2], group[len(group)/2:]}, groups...)
		default:
			j.decline(group, err)
		}
	}
	return best
}

func (j *job) decline(changes []int, reason error) {
	for _, i := range changes {
		j.reasons[i] = cmp.Or(j.reasons[i], reason)
	}
}

func (j *job) declineRest(reason error) {
	for i := range j.reasons {
		j.reasons[i] = cmp.Or(j.reasons[i], reason)
	}
}

func (j *job) declined() (declined []Declined) {
	for i, reason := range j.reasons {
		if reason != nil {
			declined = append(declined, Declined{Change: i, Reason: reason.Error()})
		}
	}
	return declined
}

func isRename(edit finding.Edit) bool {
	return edit.Op == finding.Rename
}

// trials are drafts for Obstacle, which is asked about most findings.
var trials = sync.Pool{New: func() any { return newDraft(nil) }}
