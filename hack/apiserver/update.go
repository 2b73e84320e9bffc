package main

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/update"
)

// updateManifests has the kinds, and the states of them, that matter only to updates.
//
//go:embed updates/*.yaml
var updateManifests embed.FS

// editsPerRound is how many changed manifests are tried over each created object.
const editsPerRound = 24

// updates compares the verdicts on changed manifests that are applied over existing objects.
type updates struct {
	server  *server
	mutator *mutator
	// refused counts only the manifests that the server accepts as new objects.
	refused                    tally
	byKind                     map[string]tally
	accepted, invented         int
	warnedRightly, warnedAmiss int
	// forgiven counts the manifests that it accepts only as updates, and unforgiven those that it accepts as neither.
	forgiven   int
	unforgiven tally
	// byTool counts the custom resources on which an apply and a replace disagree, mostly over an emptied map.
	byTool    int
	stored    storedComparison
	recording recording
}

func compareUpdates(ctx context.Context, s *server, objects []sample, o options) error {
	more, err := readObjects(updateManifests)
	if err != nil {
		return err
	}
	if o.base == "" && len(o.custom) == 0 {
		objects = append(objects, more...)
	}
	u := updates{server: s, byKind: map[string]tally{}}
	if len(o.custom) == 0 {
		err = u.builtIn(ctx, objects, o)
		objects = more
	}
	if err == nil && o.base == "" {
		err = u.custom(ctx, objects, o)
	}
	if err != nil {
		return err
	}
	u.summarise(o.seed)
	if o.record != "" {
		if err := u.recording.save(o.record); err != nil {
			return err
		}
	}
	if u.invented > 0 || u.refused.found*100 < u.refused.rejected*98 {
		return errors.New("the checker falls short")
	}
	return nil
}

func (u *updates) summarise(seed uint64) {
	for _, kind := range slices.Sorted(maps.Keys(u.byKind)) {
		fmt.Printf("of %s: %s\n", kind, u.byKind[kind])
	}
	fmt.Printf("Kubernetes 1.%d, seed %d\nrefused updates found as errors: %s\nas warnings only: %d\n",
		u.server.minor, seed, u.refused, u.warnedRightly)
	fmt.Printf("accepted updates: %d, with an invented error: %d, with a warning: %d\n",
		u.accepted, u.invented, u.warnedAmiss)
	fmt.Printf("of those, accepted only by ratcheting: %d\nrefused both as new and as an update, found: %s\n",
		u.forgiven, u.unforgiven)
	fmt.Printf("left out, since an apply and a replace disagree: %d\n", u.byTool)
	fmt.Printf("effective objects unlike the stored ones: %d of %d\n", u.stored.unlike, u.stored.count)
}

func (u *updates) builtIn(ctx context.Context, objects []sample, o options) error {
	bases := slices.DeleteFunc(slices.Clone(objects), func(base sample) bool {
		id := finding.Identify(base.root)
		kind := kinds.Lookup(id.APIVersion, id.Kind)
		// The server would start to call an APIService. Its updates have no rules of their own.
		return kind == nil || !kind.ServedIn(u.server.minor) || id.Name == "" || id.Kind == "APIService"
	})
	for i := range bases {
		bases[i].root = portable(bases[i].root)
	}
	u.mutator = newMutator(bases, o.seed)
	for round := range o.count / editsPerRound {
		// Each has a namespace of its own, since the server remembers quotas and limits for a while.
		if err := u.round(ctx, bases[round%len(bases)], fmt.Sprint("round-", round)); err != nil {
			return err
		}
	}
	return nil
}

// round creates a manifest, itself changed, and tries its changes over it, and the way back to the base.
func (u *updates) round(ctx context.Context, base sample, namespace string) error {
	address, err := u.server.address(ctx, base.root, namespace)
	if err != nil {
		return err
	}
	before := base
	var stored *tree.Node
	for i := range 1 + u.mutator.random.IntN(8) {
		changed := before.root
		if i > 0 {
			changed = u.edit(before, stored)
		}
		alone, err := u.alone(ctx, address, changed)
		if err != nil {
			return err
		}
		if alone.stored != nil {
			before.root, stored = changed, alone.stored
		} else if i == 0 {
			fmt.Printf("NOT A BASE\t%s %s\n\tserver: %.400s\n", base.file, base, alone.message)
			return nil
		}
	}
	afters, err := u.validEdits(ctx, address, base, before, stored)
	if err != nil {
		return err
	}
	if created, err := u.server.apply(ctx, address, before.root, false); err != nil || created.stored == nil {
		return err // A dry run does not find out that an address is taken.
	}
	if err := u.server.settle(ctx, address); errors.Is(err, context.DeadlineExceeded) {
		fmt.Printf("NEVER READY\t%s %s\n", base.file, base)
		afters = nil
	} else if err != nil {
		return err
	}
	for _, after := range afters {
		result, err := u.server.apply(ctx, address, after, true)
		if err != nil {
			return err
		}
		u.judge(before, after, result, update.Refusals(before.root, after, u.server.minor))
	}
	return u.server.remove(ctx, address)
}

// validEdits returns different manifests that the server would accept if the object did not exist.
func (u *updates) validEdits(
	ctx context.Context, address string, base, before sample, stored *tree.Node,
) (afters []*tree.Node, err error) {
	tried := []*tree.Node{before.root}
	for i := range editsPerRound {
		after := base.root
		if i > 0 {
			after = u.edit(before, stored)
		}
		if slices.ContainsFunc(tried, func(other *tree.Node) bool { return tree.Equal(other, after) }) {
			continue
		}
		tried = append(tried, after)
		alone, err := u.alone(ctx, address, after)
		if err != nil {
			return nil, err
		}
		if alone.stored != nil {
			afters = append(afters, after)
			u.stored.compare(after, alone.stored, u.server.minor)
		}
	}
	return afters, nil
}

// alone returns the answer to a new object. An apply alone would let an integer overflow pass.
func (u *updates) alone(ctx context.Context, address string, root *tree.Node) (applied, error) {
	if created, err := u.server.create(ctx, root); err != nil || !created.accepted() {
		return applied{message: created.message}, err
	}
	return u.server.apply(ctx, address, root, true)
}

// edit changes anything but what names the object and its revision, whose mismatch is a conflict and no verdict.
func (u *updates) edit(object sample, stored *tree.Node) *tree.Node {
	for {
		changed := u.mutator.edit(object, stored)
		if finding.Identify(changed) == finding.Identify(object.root) && changed.Get("metadata", "resourceVersion") == nil {
			return changed
		}
	}
}

// portable frees a manifest from its namespace, and from the revision at which it was exported.
func portable(root *tree.Node) *tree.Node {
	return withValue(root, tree.Keys("metadata"), root.Get("metadata").Without("namespace", "resourceVersion"))
}

func isError(f finding.Finding) bool {
	return f.Severity == "" && f.Rule != finding.DeprecatedAPI
}

func (u *updates) judge(before sample, after *tree.Node, result applied, findings []finding.Finding) {
	found := 0
	if slices.ContainsFunc(findings, isError) {
		found = 1
	}
	warned := 0
	if found == 0 && slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Rule == finding.Immutable }) {
		warned = 1
	}
	isRefused := result.stored == nil
	if isRefused {
		kind := after.Get("kind").Str()
		u.refused = tally{u.refused.rejected + 1, u.refused.found + found}
		u.byKind[kind] = tally{u.byKind[kind].rejected + 1, u.byKind[kind].found + found}
		u.warnedRightly += warned
	} else {
		u.accepted++
		u.invented += found
		u.warnedAmiss += warned
	}
	switch {
	case isRefused == (found > 0):
		u.recording.add(before, after, isRefused)
	case !isRefused:
		printUpdate("INVENTED", before, after, result, findings)
	case warned > 0:
		printUpdate("ONLY WARNED", before, after, result, findings)
	default:
		printUpdate("MISSED", before, after, result, findings)
	}
}

func printUpdate(heading string, before sample, after *tree.Node, result applied, findings []finding.Finding) {
	fmt.Printf("%s\t%s %s\n", heading, before.file, before)
	for _, path := range differences(nil, before.root, after) {
		fmt.Printf("\t%s: %.150s to %.150s\n", path, spelt(before.root.At(path)), spelt(after.At(path)))
	}
	fmt.Printf("\tserver: %.300s\n", strings.Join(strings.Fields(result.message), " "))
	printFindings(findings)
}

func spelt(value *tree.Node) string {
	if value == nil {
		return "nothing"
	}
	return string(value.JSON())
}
