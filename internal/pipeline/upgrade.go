package pipeline

import (
	"bytes"
	"context"

	"github.com/trellis/trellis/internal/output/account"
	"github.com/trellis/trellis/internal/output/change"
	"github.com/trellis/trellis/internal/output/place"
	"github.com/trellis/trellis/internal/settings"
	"github.com/trellis/trellis/internal/validate"
)

// upgrading is what the runs of one upgrade share.
type upgrading struct {
	settings.Upgrade
	checker    *Checker
	request    Request
	stdin      []byte
	renderings *renderings
	// target is what was loaded for the last release, and findings what each of its scopes has there.
	target   *loaded
	findings map[int][]*place.Placed
	scopeOf  map[*place.Placed]int
	// definers names, by kind, the renderings whose CRD may differ by release.
	definers map[validate.GroupKind][]string
	// releaseOf has the first release of each finding that the upgrade brings.
	releaseOf map[*place.Placed]int
}

// Upgrade reports what a check finds after the upgrade and not before it, and what it cannot check on either side.
func (c *Checker) Upgrade(ctx context.Context, request Request, upgrade settings.Upgrade) (*account.Report, error) {
	stdin, err := recordStreams(&request, c.Settings.Context)
	if err != nil {
		return nil, err
	}
	u := &upgrading{
		Upgrade: upgrade, checker: c, request: request, stdin: stdin,
		renderings: &renderings{sameKubernetes: upgrade.Product.IsGardener()},
		definers:   map[validate.GroupKind][]string{},
		findings:   map[int][]*place.Placed{}, scopeOf: map[*place.Placed]int{}, releaseOf: map[*place.Placed]int{},
	}
	start, before, err := u.judge(ctx, u.From, (*run).load)
	if err != nil {
		return nil, err
	}
	u.noteDefiners(start)
	target, after, err := u.judge(ctx, u.To, (*run).load)
	if err != nil {
		return nil, err
	}
	u.noteDefiners(target)
	u.target = target
	for _, entry := range after.Entries {
		for i := range entry.Findings {
			u.scopeOf[&entry.Findings[i]] = entry.Scope
			u.findings[entry.Scope] = append(u.findings[entry.Scope], &entry.Findings[i])
		}
	}
	added := change.Added(change.Findings(before), change.Findings(after))
	if err := u.bisect(ctx, added, u.From, u.To); err != nil {
		return nil, err
	}
	return account.Settle(change.OfUpgrade(upgrade, before, after, u.releaseOf)), nil
}

func (u *upgrading) noteDefiners(inputs *loaded) {
	for _, s := range inputs.scopes {
		for doc, o := range s.objects() {
			crd, rendering := o.verdict().Definition, doc.unit.Rendering
			if crd != nil && rendering != nil && rendering.SeesKubernetes && !u.Product.IsGardener() {
				u.definers[crd.GroupKind] = append(u.definers[crd.GroupKind], doc.unit.Name)
			}
		}
	}
}

// judge takes what a function loads through the other stages, under one release.
func (u *upgrading) judge(
	ctx context.Context, release int, loadWith func(*run) (*loaded, error),
) (*loaded, account.Run, error) {
	checker := *u.checker
	checker.Settings = u.At(release, checker.Settings)
	request := u.request
	request.Stdin = bytes.NewReader(u.stdin)
	r := checker.start(ctx, request)
	defer r.fail(nil)
	r.reuse = u.renderings.render
	if u.Product.IsGardener() {
		r.defaultsBefore = u.From
	}
	inputs, err := loadWith(r)
	if err != nil {
		return nil, account.Run{}, err
	}
	ledger, err := r.ledger(inputs)
	return inputs, ledger, err
}
