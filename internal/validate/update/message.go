package update

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// refuse reports the difference at a path, which is at or in the field of which the rule speaks.
func (u *update) refuse(path tree.Path, field, rule string) {
	subject := u.writtenPath(tree.ParsePath(field))
	u.report(finding.Finding{
		Path:    path,
		Message: fmt.Sprintf("%s %s (%s); %s", subject, rule, u.describe(path, subject), cmp.Or(u.wayOut, recreate)),
		Help:    u.help,
	})
}

// doubt warns of a field that gets its first value, where the cluster may have given it one already.
func (u *update) doubt(field, filler string) {
	if !u.isAdded(field) {
		return
	}
	u.report(finding.Finding{
		Severity: finding.Warning,
		Path:     tree.ParsePath(field),
		Message: fmt.Sprintf("%s cannot change once the %s exists, so it must be what %s; if it is not, %s",
			field, u.kind, filler, cmp.Or(u.wayOut, recreate)),
		Help: "compare it with the live object: kubectl get -o yaml",
	})
}

func (u *update) report(found finding.Finding) {
	if !u.isFlawed(found.Path) {
		found.Rule = finding.Immutable
		found.Path = u.writtenPath(found.Path)
		u.findings = append(u.findings, found)
	}
}

// describe says what has become of the value at a path. It quotes only what cannot be secret.
func (u *update) describe(path, field tree.Path) string {
	subject := "it"
	if inner := u.writtenPath(path)[len(field):]; isLabel(path) {
		subject = fmt.Sprintf("the label %.100q", lastKey(path))
	} else if len(inner) > 0 && inner[0].Index >= 0 {
		subject = lastKey(field) + inner.String()
	} else if len(inner) > 0 {
		subject = inner.String()
	}
	before, after := u.before.At(path), u.after.At(path)
	holder := path[:len(path)-1]
	switch {
	case before == nil, len(u.after.At(holder).Items()) > len(u.before.At(holder).Items()):
		return subject + " is added"
	case after == nil:
		return subject + " is removed"
	case len(after.Items()) < len(before.Items()):
		return subject + " has lost an item"
	case isQuotable(path, before) && isQuotable(path, after):
		return fmt.Sprintf("%s was %s and is now %s", subject, quoted(before), quoted(after))
	default:
		return subject + " differs"
	}
}

func isQuotable(path tree.Path, value *tree.Node) bool {
	if value.Kind == tree.Bool || value.Kind == tree.Int {
		return true
	}
	if value.Kind != tree.String || isUnknown(value) {
		return false
	}
	// The keys of these maps are the author's own, and say nothing of their values.
	holdsFreeText := func(step tree.Step) bool {
		return slices.Contains(
			[]string{"data", "binaryData", "parameters", "annotations", "volumeAttributes", "options"}, step.Key)
	}
	names := []string{
		"addressType", "clusterIP", "completionMode", "controller", "handler", "kind", "loadBalancerClass", "name",
		"podManagementPolicy", "preemptionPolicy", "provisioner", "reclaimPolicy", "scope", "serviceName",
		"storageClassName", "type", "volumeBindingMode", "volumeMode", "volumeName",
	}
	isQuantity := parentKey(path) == "requests" || parentKey(path) == "limits"
	return !slices.ContainsFunc(path, holdsFreeText) &&
		(isLabel(path) || isQuantity || slices.Contains(names, lastKey(path)))
}

func quoted(value *tree.Node) string {
	if value.Kind == tree.String {
		return fmt.Sprintf("%.80q", value.Text)
	}
	return value.Text
}
