package pipeline

import (
	"slices"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/account"
	"github.com/trellis/trellis/internal/output/change"
	"github.com/trellis/trellis/internal/output/place"
	"github.com/trellis/trellis/internal/validate/custom"
)

// report may load more.
func (c *comparison) report() (*account.Report, error) {
	report, err := c.judge()
	if err != nil || len(report.Findings) == 0 || !c.widenForFindings() {
		return report, err
	}
	if err := c.load(); err != nil {
		return nil, err
	}
	return c.judge()
}

// judge does so on both sides for the documents whose findings may differ, and keeps what only the later side has.
func (c *comparison) judge() (*account.Report, error) {
	affected := c.affected()
	c.noteHistories(affected)
	isDue := func(doc *document) bool { return !c.isShared(doc.unit) || affected[doc] }
	owners := change.Owners{}
	numbers := c.numberPairs()
	var ledgers [2]account.Run
	// The earlier side comes first, since the two share documents, and judging one may set it aside.
	for i, s := range []*side{c.then, c.now} {
		tasks := slices.DeleteFunc(s.tasks(s.inputs, s.links, s.evaluateTogether(s.inputs)), func(t task) bool {
			return t.doc != nil && !isDue(t.doc) || t.doc == nil && c.isShared(t.unit) && len(t.joint.byUnit[t.unit]) == 0
		})
		ledgers[i] = s.finishTasks(s.inputs, tasks)
		for j, t := range tasks {
			numbers.note(owners, t.doc, ledgers[i].Entries[j].Findings)
		}
	}
	if err := c.err(); err != nil {
		return nil, err
	}
	c.confine(&ledgers[0], c.then)
	c.confine(&ledgers[1], c.now)
	c.now.Pause(0, ledgers[1].ReportBytes())
	return account.Settle(change.Since(c.Change.Commit, ledgers[0], ledgers[1], owners)), nil
}

// confine leaves of a side's account what has to do with the change.
func (c *comparison) confine(ledger *account.Run, s *side) {
	if c.Checker == nil {
		ledger.IsChanged = c.Change.Touches
	}
	if !c.reach.all && len(s.followed.Apart)+len(s.followed.Plain)+len(s.followed.Clusters) > 0 || s.isEarlier {
		ledger.Empty = nil
	}
	own := &loaded{Inputs: s.inputs.Inputs}
	for _, whole := range s.inputs.scopes {
		part := *whole
		part.units = slices.DeleteFunc(slices.Clone(whole.units), c.isShared)
		own.scopes = append(own.scopes, &part)
	}
	ledger.Files = countFiles(own.scopes)
	ledger.Unchecked = slices.DeleteFunc(uncheckedOf(own), func(part result.Unchecked) bool {
		return part.Kind == result.File && !c.Change.Touches(part.File)
	})
	ledger.Skipped = slices.DeleteFunc(skippedIn(own), func(entry result.Skipped) bool {
		return slices.Contains(s.inputs.Skipped, entry) && !c.Change.Touches(entry.Where)
	})
}

// affected returns the shared documents whose findings may differ all the same, since their surroundings do.
func (c *comparison) affected() map[*document]bool {
	type candidate struct {
		doc   *document
		scope int
	}
	var candidates []candidate
	for number, s := range c.now.inputs.scopes {
		isSame := !c.reach.all && len(s.units) > 0 && !slices.ContainsFunc(s.units, func(u *unit) bool {
			return len(u.documents) > 0 && !c.isShared(u)
		}) && c.hasSameUnits(s)
		for doc := range s.documents() {
			if !isSame && c.isShared(doc.unit) && !doc.unit.Context && len(doc.objects) > 0 {
				candidates = append(candidates, candidate{doc, number})
			}
		}
	}
	verdicts := parallel.Map(c.now.ctx, candidates, func(one candidate, _ parallel.Share) bool {
		return c.isAffected(one.doc, one.scope)
	})
	affected := map[*document]bool{}
	for i, one := range candidates {
		if verdicts[i] {
			affected[one.doc] = true
		}
	}
	return affected
}

// hasSameUnits reports whether the earlier side has no more in the scope of these shared units.
func (c *comparison) hasSameUnits(s *scope) bool {
	at := slices.IndexFunc(s.units, c.isShared)
	return at >= 0 && len(c.then.inputs.scopes[c.earlierScope[s.units[at]]].units) == len(s.units)
}

// isAffected goes by all that an object's findings depend on besides itself: its facts and its schema.
func (c *comparison) isAffected(doc *document, scope int) bool {
	earlier := c.earlierScope[doc.unit]
	then, now := c.then.links.graphs[earlier], c.now.links.graphs[scope]
	if c.now.own != nil && c.now.own.Combines() {
		return true
	}
	var objects []*tree.Node
	for i := range doc.objects {
		o := &doc.objects[i]
		if o.verdict().Custom && !c.hasSameSchema(doc.unit, o, earlier, scope) ||
			then.Repeats(o.summary) != now.Repeats(o.summary) ||
			len(c.then.inputs.scopes[earlier].bundles[o].findings) != len(c.now.inputs.scopes[scope].bundles[o].findings) {
			return true
		}
		if o.summary == nil || o.summary.StandsAlone() {
			continue
		}
		if objects == nil {
			for _, written := range doc.shelf.open().Objects {
				objects = append(objects, written.Root)
			}
		}
		was, errThen := then.Facts(o.summary, objects[i])
		is, errNow := now.Facts(o.summary, objects[i])
		if errThen != nil || errNow != nil || !tree.Equal(was.Without("object"), is.Without("object")) {
			return true
		}
	}
	return false
}

func (c *comparison) hasSameSchema(u *unit, o *object, earlier, later int) bool {
	kind := o.verdict().kind
	was := c.then.links.definitions.Nearest(kind, earlier, u.place)
	is := c.now.links.definitions.Nearest(kind, later, u.place)
	if len(is) == 0 && c.Repins != nil && len(c.now.locations) > 0 {
		return false
	}
	return slices.EqualFunc(was, is, func(a, b *custom.Definition) bool { return a.Digest() == b.Digest() }) &&
		(len(is) > 0 || c.then.links.definitions.Meant(kind) == c.now.links.definitions.Meant(kind))
}

// noteHistories tells each side's run what the other has.
func (c *comparison) noteHistories(affected map[*document]bool) {
	lookup := c.storageLookup()
	c.then.histories, c.now.histories = map[*object]*history{}, map[*object]*history{}
	for _, pair := range c.pairs {
		if pair.Before != nil && pair.After != nil {
			release := c.of[pair.Before].doc.unit.options.GardenerMinor
			c.now.histories[c.of[pair.After].object] = &history{Pair: pair, lookup: lookup, gardenerBefore: release}
		}
	}
	// A resource whose CRD has changed is applied over itself.
	for _, same := range c.objectsOf(c.now, func(_ *scope, doc *document, o *object) bool {
		return affected[doc] && o.verdict().Custom
	}) {
		h := &history{lookup: lookup, gardenerBefore: c.of[same].doc.unit.options.GardenerMinor}
		h.Before, h.After = same, same
		c.now.histories[c.of[same].object] = h
	}
	isLater := map[*document]bool{}
	for _, pair := range c.pairs {
		if pair.After != nil {
			isLater[c.of[pair.After].doc] = true
		}
	}
	for _, loss := range c.losses(lookup) {
		at := c.of[loss.At]
		histories := c.then.histories
		if isLater[at.doc] {
			histories = c.now.histories
		}
		if histories[at.object] == nil {
			histories[at.object] = &history{}
		}
		histories[at.object].losses = append(histories[at.object].losses, loss.Finding)
	}
}

// pairNumbers gives an object the same number on both sides.
type pairNumbers map[writtenObject]int

type writtenObject struct {
	doc *document
	id  result.Object
}

func (c *comparison) numberPairs() pairNumbers {
	numbers := pairNumbers{}
	for _, pair := range c.pairs {
		number := len(numbers) + 1
		for _, o := range sidesOf(pair) {
			numbers[writtenObject{c.of[o].doc, o.Written}] = number
		}
	}
	return numbers
}

// note takes the findings of a document. An object without a number is in one that both sides have.
func (n pairNumbers) note(owners change.Owners, doc *document, findings []place.Placed) {
	if doc == nil || len(doc.objects) == 0 {
		return
	}
	for i := range findings {
		f := &findings[i]
		if f.Object == (finding.Object{}) || f.OfMalformed {
			continue
		}
		key := writtenObject{doc, f.Object}
		if n[key] == 0 {
			n[key] = len(n) + 1
		}
		owners[f.Subject] = n[key]
	}
}
