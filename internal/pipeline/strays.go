package pipeline

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/read"
)

// setAside takes from a document what is not to be judged as it stands, and returns the cause if that is ours.
func (u *unit) setAside(doc *load.Document) (cause string) {
	switch {
	case doc.Problem != nil && doc.Problem.Offline && doc.Unit.Rendering == nil:
		doc.Skipped, cause = doc.Problem.Message, doc.Problem.Message
	case doc.IsForeign():
		doc.Skipped = "not a Kubernetes object or a known configuration"
	case u.source.Standing.InChart && (doc.Problem != nil || len(doc.Objects) > 0) && doc.IsTemplate():
		doc.Skipped = "it is a template outside the chart's templates"
		if doc.LooksLikeManifest() {
			cause = doc.Skipped
		}
	default:
		return ""
	}
	doc.Problem = nil
	doc.Objects = nil
	return cause
}

// isFragment reports whether a document near a kustomization makes sense only as one of its patches or plugins.
func (d *document) isFragment(opened *load.Document) bool {
	if d.unit.source.Standing.Kustomization == "" || opened.Root == nil {
		return false
	}
	if items := opened.Root.Items(); len(items) > 0 && items[0].Get("op").IsSet() && items[0].Get("path").IsSet() {
		return true
	}
	if len(d.objects) != 1 || d.objects[0].class == read.Configuration {
		return false
	}
	for node := range opened.Root.Descendants() {
		if node.Key == "$patch" {
			return true
		}
	}
	o := &d.objects[0]
	return opened.Root.Get("apiVersion").Str() == "builtin" || o.class == read.Malformed &&
		d.unit.source.Standing.Unused ||
		o.class == read.Manifest && d.unit.faultsBetrayPatch(o.verdict().Findings)
}

// faultsBetrayPatch reports whether an object's faults are those that a patch may have.
func (u *unit) faultsBetrayPatch(findings []finding.Finding) bool {
	if u.source.Standing.Kustomization == "" || len(findings) == 0 {
		return false
	}
	below := strings.TrimPrefix(u.Name, filepath.Dir(u.source.Standing.Kustomization))
	words := strings.FieldsFunc(strings.ToLower(below), func(r rune) bool { return !unicode.IsLetter(r) })
	isCalledPatch := slices.Contains(words, "patch") || slices.Contains(words, "patches")
	accepted := []string{finding.DeprecatedAPI, finding.DeprecatedField, finding.RemovedFeature, finding.NoSchema}
	return slices.ContainsFunc(findings, func(f finding.Finding) bool {
		return f.Missing || isCalledPatch && !slices.Contains(accepted, f.Rule)
	})
}

func (d *document) leaveAsFragment(opened *load.Document) {
	d.fragment = true
	d.objects = nil
	d.hidesObjects = false
	d.skipped = "it is a fragment, such as a patch, that no kustomization uses"
	if d.unit.source.Standing.MayBeUsed {
		d.skipped = "it may be a patch of a kustomization that cannot be read"
	}
	d.unchecked = d.skipped
	opened.Objects = nil
}

// reportUnused gives the first manifest or fragment of a file the warning that its kustomization does not use it.
func reportUnused(documents []*document) {
	standing := documents[0].unit.source.Standing
	if standing.Kustomization == "" || standing.MayBeUsed {
		return
	}
	isManifest := func(o object) bool { return o.class == read.Manifest }
	for _, doc := range documents {
		if doc.fragment || standing.Unused && slices.ContainsFunc(doc.objects, isManifest) {
			doc.findings = append(doc.findings, unusedFile(doc))
			return
		}
	}
}

func unusedFile(doc *document) finding.Finding {
	message := "no kustomization uses this file"
	if doc.fragment {
		message += ", and it is not checked, since it is no whole object"
	}
	return finding.Finding{Rule: finding.UnusedFile, Message: message, Line: int(doc.firstLine), Column: 1}
}
