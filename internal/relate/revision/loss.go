package revision

import (
	"cmp"
	"fmt"

	"github.com/trellis/trellis/internal/core/apply"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// Deployment names one by its landscape and its owner.
type Deployment struct {
	Landscape, Owner string
}

// Aftermath is what is known of the two states besides their pairs.
type Aftermath struct {
	Pairs []Pair
	// Unchanged has at least the other objects that may hold data or deploy something.
	Unchanged []*Object
	// Lifecycles are those of the later state's deployments.
	Lifecycles map[Deployment]apply.Lifecycle
	// IsHidden reports whether an object may be missing only because the later state cannot be read.
	IsHidden func(*Object) bool
	Lookup   Lookup
}

// Loss is a finding about data that a change deletes. It stands at an object of either state.
type Loss struct {
	finding.Finding
	At *Object
}

// tracer follows an object up through the deployments that hold it.
type tracer struct {
	Aftermath
	owners map[Deployment]*Object
	// later has the earlier objects that have a pair, with nil for one that is removed.
	later    map[*Object]*Object
	visiting map[*Object]bool
}

// outcome is the fate of an object, and the object whose change has brought that about.
type outcome struct {
	fate
	cause *Object
}

// Losses returns one for each object whose removal or renaming takes data with it.
func (a Aftermath) Losses() (losses []Loss) {
	t := tracer{a, map[Deployment]*Object{}, map[*Object]*Object{}, map[*Object]bool{}}
	earlier := a.Unchanged
	for _, pair := range a.Pairs {
		if pair.Before != nil {
			earlier = append(earlier, pair.Before)
			t.later[pair.Before] = pair.After
		}
		if pair.IsDropped {
			t.later[pair.Before] = nil
		}
	}
	for _, o := range earlier {
		// An entry point that deploys itself is there twice.
		if key := (Deployment{o.Landscape, o.String()}); t.owners[key] == nil || o.Owner != "" {
			t.owners[key] = o
		}
	}
	var causes []*Object
	lost := map[*Object][]outcome{}
	for _, o := range earlier {
		if !MayHoldData(o.Group, o.Kind) || o.Host != "" && o.Applied.Tool != apply.ResourceManager {
			continue
		}
		found := t.outcomeOf(o)
		if found.fate < mayGo || a.IsHidden(found.cause) {
			continue
		}
		if o.IsLeftOut {
			// Its entry point goes from there when it is switched on, too.
			if found.cause.Owner == "" {
				continue
			}
			found.fate = mayGo
		}
		if worst := min(found.fate, fateOfData(o, a.Lookup)); worst >= mayGo {
			if lost[found.cause] == nil {
				causes = append(causes, found.cause)
			}
			lost[found.cause] = append(lost[found.cause], outcome{worst, o})
		}
	}
	successors := successorsOf(a.Pairs)
	for _, cause := range causes {
		losses = append(losses, t.describe(cause, successors[cause], lost[cause]))
	}
	return losses
}

func (t tracer) isRemoved(o *Object) bool {
	later, isPaired := t.later[o]
	return isPaired && later == nil
}

func (t tracer) outcomeOf(o *Object) outcome {
	if t.visiting[o] {
		return outcome{}
	}
	t.visiting[o] = true
	defer delete(t.visiting, o)
	deployment := Deployment{o.Landscape, o.Owner}
	lifecycle, isDeployed := t.Lifecycles[deployment]
	// An owner in a plain file is one of the plain objects, and in no landscape.
	owner := cmp.Or(t.owners[deployment], t.owners[Deployment{Owner: o.Owner}])
	if owner != nil && owner != o {
		above := t.outcomeOf(owner)
		if above.fate == stays && isDeployed && lifecycle.Release != o.Lifecycle.Release {
			above = outcome{goes, owner}
		}
		if above.fate != stays {
			return outcome{t.fateWith(owner, above.fate, o), above.cause}
		}
	}
	switch {
	case ChangesHands(o, t.later[o]) && lifecycle.Prunes && !o.isNeverDeleted(false):
		return outcome{mayGo, o}
	case !t.isRemoved(o):
		return outcome{}
	case o.isNeverDeleted(false):
		return outcome{kept, o}
	case isDeployed && lifecycle.Prunes:
		return outcome{goes, o}
	default:
		return outcome{mayGo, o}
	}
}

// ChangesHands reports whether an object goes from one deployment of its cluster to another. Nothing says which of them
// is reconciled first. Either object may be nil.
func ChangesHands(before, after *Object) bool {
	return before != nil && after != nil && before.Owner != "" && after.Owner != "" &&
		before.Owner != after.Owner && before.Scope == after.Scope
}

// fateWith is that of an object whose deployment has left.
func (t tracer) fateWith(owner *Object, ofOwner fate, o *Object) fate {
	switch {
	case ofOwner == kept || o.Lifecycle.Orphans || owner.Lifecycle.SparesBelow && !o.Lifecycle.Cascades ||
		o.isNeverDeleted(true):
		return kept
	case o.Lifecycle.Cascades || owner.Lifecycle.CascadesBelow:
		return ofOwner
	case t.isRemoved(o):
		return mayGo
	default:
		return stays
	}
}

func (o *Object) isNeverDeleted(withDeployment bool) bool {
	isInstalledOnce := o.Applied.Tool == apply.Helm && o.Kind == "CustomResourceDefinition" && apply.IsInCRDFolder(o.File)
	isOnlyLabelled := o.Kind == "Namespace" && o.Name == o.KeptNamespace
	return isInstalledOnce || isOnlyLabelled || o.Applied.IsHook(o.Root()) ||
		o.Applied.IsKept(o.Root(), withDeployment)
}

// successorsOf takes an object to be renamed if it is the only one of its kind that its file loses, and another the
// only one that the file gains.
func successorsOf(pairs []Pair) map[*Object]*Object {
	type slot struct{ scope, file, kind string }
	removed, added := map[slot][]*Object{}, map[slot][]*Object{}
	for _, pair := range pairs {
		if o := pair.Before; pair.After == nil {
			removed[slot{o.Scope, o.File, o.Kind}] = append(removed[slot{o.Scope, o.File, o.Kind}], o)
		} else if o := pair.After; pair.Before == nil {
			added[slot{o.Scope, o.File, o.Kind}] = append(added[slot{o.Scope, o.File, o.Kind}], o)
		}
	}
	successors := map[*Object]*Object{}
	for at, gone := range removed {
		if len(gone) == 1 && len(added[at]) == 1 {
			successors[gone[0]] = added[at][0]
		}
	}
	return successors
}

// describe takes what is lost with each holder in the place of the cause.
func (t tracer) describe(cause, successor *Object, lost []outcome) Loss {
	worst := lost[0]
	for _, other := range lost {
		if other.fate > worst.fate || other.fate == worst.fate && other.cause == cause {
			worst = other
		}
	}
	held := worst.cause
	loss := Loss{At: cause, Finding: finding.Finding{Rule: finding.DataLoss, Path: tree.Keys("metadata", "name")}}
	change, wayOut := "is removed", "if that is not meant, keep it"
	isHandedOver := ChangesHands(cause, t.later[cause]) && worst.fate == mayGo
	switch {
	case successor != nil && successor.Name == cause.Name:
		loss.At, loss.Path = successor, tree.Keys("metadata", "namespace")
		change, wayOut = fmt.Sprintf("moves to namespace %q", successor.Namespace), "keep the old namespace"
	case successor != nil:
		loss.At = successor
		change, wayOut = fmt.Sprintf("is renamed to %q", successor.Name), "keep the old name"
	case isHandedOver:
		loss.At = t.later[cause]
		change, wayOut = "moves to "+loss.At.Owner, "first turn pruning off there"
	case t.later[cause] != nil:
		loss.At, loss.Path = t.later[cause], tree.Keys("spec")
		change, wayOut = "becomes another release", "keep its release name and namespaces"
	}
	what := "it"
	if held != cause {
		what = fmt.Sprintf("%s %q", held.Kind, held.Name)
	} else if successor != nil {
		what = "the old one"
	}
	what += " with " + holderOf(held.Group, held.Kind).takes
	if len(lost) > 1 {
		what += fmt.Sprintf(", and %d more that hold data", len(lost)-1)
	}
	tool := "whatever prunes"
	if worst.fate == goes {
		loss.Severity = finding.Error
		tool = held.deployer()
	} else if isHandedOver {
		tool = cause.Owner + ", if it is reconciled first,"
	}
	loss.Message = fmt.Sprintf("%s %q %s, so %s deletes %s; %s", cause.Kind, cause.Name, change, tool, what, wayOut)
	loss.Help = "to let go of it and keep the data, first deploy it with " + held.Applied.KeepingMark() +
		"; to delete the data, accept this with an exception"
	return loss
}

func (u *Unit) deployer() string {
	if u.Applied.Tool == apply.Helm {
		return apply.Flux.String()
	}
	return u.Applied.Tool.String()
}

// LossByRecreation returns the finding for an update that is refused at a path, and that a tool then forces.
func (p Pair) LossByRecreation(path tree.Path, lookup Lookup) (_ finding.Finding, isLost bool) {
	if fateOfData(p.Before, lookup) < goes {
		return finding.Finding{}, false
	}
	o := p.After
	loss := finding.Finding{
		Rule: finding.DataLoss, Path: path, Help: "keep the old value, or move the data to an object of a new name",
		Message: fmt.Sprintf("%s %q cannot be updated here and is set to be recreated, which deletes %s; keep the old value",
			o.Kind, o.Name, holderOf(o.Group, o.Kind).takes),
	}
	if o.Owner != "" && !p.IsDoubtful && !p.Before.IsLeftOut {
		loss.Severity = finding.Error
	}
	return loss, true
}
