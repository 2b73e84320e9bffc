package update

import (
	"fmt"
	"slices"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// serverMetadata judges the fields of every kind that the server overwrites in a new object, and refuses in an update.
func (u *update) serverMetadata() {
	for _, key := range []string{"uid", "deletionTimestamp", "deletionGracePeriodSeconds"} {
		path := tree.Keys("metadata", key)
		if u.after.At(path) == nil || u.difference(path) == nil {
			continue
		}
		found := finding.Finding{
			Path: path, Message: path.String() + " is for the server to set, and cannot change; remove it",
			Help: "it was probably copied from the output of kubectl get",
		}
		if key == "uid" {
			// It may be that of the live object.
			found.Severity = finding.Warning
		}
		u.report(found)
	}
}

// sealedData judges a ConfigMap or a Secret. Whatever changes in one, a new name is the cure.
func sealedData(u *update) {
	if !u.old("immutable").True() || len(u.findings) > 0 {
		return
	}
	for _, field := range []string{"data", "binaryData", "immutable"} {
		if path := u.difference(tree.Keys(field)); path != nil {
			u.refuse(path, field, "cannot change in a "+u.kind+" with `immutable: true`")
			return
		}
	}
}

// quota compares the scopes as sets.
func quota(u *update) {
	const field = "spec.scopes"
	scopes := func(list *tree.Node) []string { return slices.Compact(slices.Sorted(slices.Values(list.Texts()))) }
	before, after := u.old(field), u.new(field)
	if !slices.Equal(scopes(before), scopes(after)) && !holdsUnknown(before) && !holdsUnknown(after) {
		u.freeze(field)
	}
}

func node(u *update) {
	u.freezeOnceSet("spec.providerID")
	// A range that is removed from one of the two fields comes back from the other.
	if u.new("spec.podCIDR") == nil {
		return
	}
	count := len(u.findings)
	u.freezeOnceSet("spec.podCIDR")
	if len(u.findings) == count {
		u.freezeOnceSet("spec.podCIDRs")
	}
}

// event lets everything change in the core group, as the server does.
func event(u *update) {
	if u.old("apiVersion").Str() == "v1" {
		return
	}
	for _, field := range []string{
		"regarding", "related", "reason", "note", "type", "action", "reportingController", "reportingInstance",
		"deprecatedSource", "deprecatedCount",
	} {
		u.freeze(field)
	}
}

// definition keeps the version in which resources have been stored.
func definition(u *update) {
	versions := tree.Keys("spec", "versions")
	for _, old := range u.before.At(versions).Items() {
		name := old.Get("name")
		mayBeIt := func(version tree.Node) bool {
			return tree.Equal(version.Get("name"), name) || isUnknown(version.Get("name"))
		}
		current := u.after.At(versions).Items()
		if !old.Get("storage").True() || isUnknown(name) || len(current) == 0 || slices.ContainsFunc(current, mayBeIt) {
			continue
		}
		u.report(finding.Finding{
			Path: versions,
			Message: fmt.Sprintf("spec.versions cannot lose %s, in which resources are stored; keep it with `storage: false` "+
				"until they are migrated and it is gone from status.storedVersions", quoted(name)),
			Help: u.help,
		})
	}
}
