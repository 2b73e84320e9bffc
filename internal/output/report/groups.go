package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/finding"
)

const (
	// smallestGroup is the count from which findings are no longer written one by one.
	smallestGroup = 3
	// namedInGroup is how many places or keys a line names.
	namedInGroup = 3
)

// groupKey is shared by the findings that one release inherits, or that one cause keeps from being rendered.
type groupKey struct {
	owner, file string
	isError     bool
	rule, cause string
}

type group struct {
	findings  []*result.Finding
	isWritten bool
}

type groups map[groupKey]*group

// groupKeyOf is zero for a finding that stands alone.
func groupKeyOf(f *result.Finding) groupKey {
	key := groupKey{isError: f.Severity == result.Error}
	switch {
	case f.InheritedBy != "":
		key.owner, key.file = f.InheritedBy, f.File
	case f.Rule == finding.Unrendered, f.Rule == finding.Render && f.Remote == "":
		key.rule, key.cause = f.Rule, f.Message+"\n"+f.Help
		if f.Rule == finding.Render && !strings.Contains(f.Help, "install Helm") {
			return groupKey{}
		}
	default:
		return groupKey{}
	}
	return key
}

func groupsOf(findings []result.Finding) groups {
	all := groups{}
	for i := range findings {
		if key := groupKeyOf(&findings[i]); key != (groupKey{}) {
			all[key] = cmp.Or(all[key], &group{})
			all[key].findings = append(all[key].findings, &findings[i])
		}
	}
	return all
}

// groups writes those that start among the findings of a place, and returns the findings that are in none.
func (t terminal) groups(r *Report, all groups, findings []*result.Finding) (alone []*result.Finding) {
	for _, f := range findings {
		switch g := all[groupKeyOf(f)]; {
		case g == nil || len(g.findings) < smallestGroup:
			alone = append(alone, f)
		case g.isWritten:
		case f.InheritedBy != "":
			g.isWritten = true
			t.inherited(g.findings)
		default:
			g.isWritten = true
			t.unrendered(r, g.findings)
		}
	}
	return alone
}

// unrendered writes one finding for all that have its cause.
func (t terminal) unrendered(r *Report, findings []*result.Finding) {
	t.place(r, findings[:1])
	var places []string
	for _, f := range findings {
		line, _ := position(f)
		places = append(places, f.File+":"+line)
	}
	// Several clusters may deploy one file.
	places = slices.Compact(places)[1:]
	if len(places) > namedInGroup {
		t.detail("also: ", someOf(places)+"; --format concise lists them")
	} else {
		t.detail("also: ", someOf(places))
	}
	t.print("\n")
}

func someOf(names []string) string {
	if len(names) <= namedInGroup {
		return strings.Join(names, ", ")
	}
	return strings.Join(names[:namedInGroup], ", ") + " and " + strconv.Itoa(len(names)-namedInGroup) + " more"
}

// inherited gives each rule of a release one line: its first finding, and the keys that would mend them.
func (t terminal) inherited(findings []*result.Finding) {
	first := findings[0]
	line, column := position(first)
	t.paint(bold, Printable(first.File), ":", line, ":", column, ":")
	t.print(" ", Printable(first.InheritedBy), " inherits ", counted(len(findings), "finding"), "\n")
	ordered := slices.Clone(findings)
	slices.SortStableFunc(ordered, func(a, b *result.Finding) int {
		return cmp.Or(b.Severity.Rank()-a.Severity.Rank(), cmp.Compare(a.Rule, b.Rule))
	})
	isAlike := func(a, b *result.Finding) bool { return a.Rule == b.Rule && a.Severity == b.Severity }
	for ofRule := range runs(ordered, isAlike) {
		f := ofRule[0]
		t.print("  ")
		t.verdict(f)
		t.print(Printable(f.Message))
		about := templateOf(f)
		if !strings.Contains(f.Message, f.Object.Kind+" "+strconv.Quote(f.Object.Name)) {
			about = strings.TrimSpace(f.Object.Kind+" "+f.Object.Name) + ", " + about
		}
		if len(ofRule) > 1 {
			about += "; " + strconv.Itoa(len(ofRule)) + " in all"
		}
		t.paint(faint, " (", Printable(about), ")")
		var keys []string
		for _, each := range ofRule {
			if key := keyToSet(each); key != "" && !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
		if len(keys) > 0 {
			t.print("; set ", Printable(someOf(keys)))
		}
		t.print("\n")
	}
	if first.Severity == result.Error {
		t.distinctDetails("help: ", ordered, func(f *result.Finding) string { return f.Help })
	}
	t.print("\n")
}

// templateOf leaves out where a chart is from, which its release says.
func templateOf(f *result.Finding) string {
	name, _, _ := strings.Cut(f.Remote, ", line ")
	if at := strings.LastIndex(name, "/templates/"); at >= 0 {
		return name[at+1:]
	}
	return name
}

// keyToSet is empty for a finding that stands at its key.
func keyToSet(f *result.Finding) string {
	if f.InheritedBy == "" {
		return ""
	}
	return f.ValuesKey
}

// adviceOnInherited says once what holds for all releases.
func (t terminal) adviceOnInherited(all groups) {
	for key, g := range all {
		if g.isWritten && key.owner != "" {
			t.print("Inherited findings come with other people's files; --format concise lists each.\n",
				"To accept some, write above the object that inherits them: # trellis:ignore RULE, FAMILY/* -- REASON\n\n")
			return
		}
	}
}
