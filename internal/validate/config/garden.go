package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/defaulting/suggest"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

const gardenRefusal = "the Garden is refused"

func isGarden(root *tree.Node) bool {
	return isOfKind(root, "operator.gardener.cloud", "Garden")
}

func checkGarden(root *tree.Node, release int) (findings []finding.Finding) {
	gardener := gardenerPath()
	if !root.At(gardener).Is(tree.Map) {
		return misspeltOnTheWay(root, gardener.Child(gardenSections()[0].key))
	}
	for _, section := range gardenSections() {
		findings = append(findings, misspeltOnTheWay(root, section.path())...)
		if written := root.At(section.path()); written.Is(tree.Map) {
			findings = append(findings, section.check(written, release)...)
		} else if written.IsSet() {
			findings = append(findings, notAMap(section.path(), written))
		}
	}
	apiServer := gardener.Child("gardenerAPIServer")
	findings = append(findings, misspeltOnTheWay(root, apiServer.Child(gatesKey))...)
	return append(findings, gardenGates(apiServer, root.At(apiServer), apiServerGates(), release)...)
}

func (s gardenSection) check(written *tree.Node, release int) []finding.Finding {
	findings := s.unreadKeys(written, release)
	root, moves := s.configuration(written, release)
	r, err := s.kind.read(root, release)
	if err != nil {
		return append(findings, move{outer: s.path()}.outwards(broken(err).Findings)...)
	}
	// A Garden has rules of its own for gates.
	values := slices.DeleteFunc(r.values(r.inspect()), func(f finding.Finding) bool {
		return len(f.Path) > 0 && f.Path[0].Key == gatesKey
	})
	for i := range values {
		values[i].Message = strings.Replace(values[i].Message, r.refusal(), gardenRefusal, 1)
	}
	inner := append(r.structure(""), values...)
	for _, m := range moves {
		findings = append(findings, m.outwards(inner)...)
	}
	if slices.ContainsFunc(s.keys, func(key gardenKey) bool { return key.name == gatesKey }) {
		findings = append(findings, gardenGates(s.path(), written, s.kind.Gates, release)...)
	}
	return append(findings, s.subjectsWithoutGroup(written)...)
}

// unreadKeys reports those that the operator of the release does not know.
func (s gardenSection) unreadKeys(written *tree.Node, release int) (findings []finding.Finding) {
	var names []string
	for _, key := range s.keys {
		names = append(names, key.name)
	}
	for _, entry := range written.Entries() {
		path := s.path().Child(entry.Key)
		switch at := slices.Index(names, entry.Key); {
		case at < 0:
			meant, _ := suggest.Closest(entry.Key, names)
			if alias := slices.IndexFunc(s.keys, func(key gardenKey) bool {
				return strings.HasSuffix(key.becomes, "."+entry.Key)
			}); alias >= 0 {
				meant = names[alias]
			}
			found := unknownKey(path, meant)
			if meant == "" {
				found.Help = "remove it; here, only these can be set: " + strings.Join(names, ", ")
			}
			findings = append(findings, found)
		case s.keys[at].since > release:
			findings = append(findings, finding.Finding{
				Rule: finding.UnsupportedField, Path: path,
				Message: fmt.Sprintf("%s is new in Gardener %s, so %s does not know it",
					entry.Key, component.ReleaseName(s.keys[at].since), component.ReleaseName(release)),
			})
		case entry.Kind == tree.String && entry.Text == "" && s.keys[at].isChoice:
			findings = append(findings, finding.Finding{
				Rule: finding.ConfigInvalid, Path: path, Message: entry.Key + " must not be empty, or " + gardenRefusal,
			})
		}
	}
	return findings
}

// subjectsWithoutGroup reports what a file's defaults would mend: a Garden is validated without them.
func (s gardenSection) subjectsWithoutGroup(written *tree.Node) (findings []finding.Finding) {
	if !slices.ContainsFunc(s.keys, func(key gardenKey) bool { return key.name == admissionKey }) {
		return nil
	}
	subjects := tree.Keys(admissionKey, "unrestrictedSubjects")
	for i, subject := range written.At(subjects).Items() {
		group := subject.Get("apiGroup")
		isMissing := !group.IsSet() || group.Is(tree.String) && group.Text == ""
		if kind := subject.Get("kind").Str(); isMissing && (kind == "User" || kind == "Group") {
			findings = append(findings, finding.Finding{
				Rule: finding.ConfigInvalid, Path: slices.Concat(s.path(), subjects).Item(i).Child("apiGroup"),
				Message: "apiGroup has no default in a Garden and must be set for a " + kind + ", or " + gardenRefusal,
				Help:    "write apiGroup: rbac.authorization.k8s.io",
			})
		}
	}
	return findings
}
