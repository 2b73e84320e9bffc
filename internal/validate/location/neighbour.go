package location

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/defaulting/suggest"
	"github.com/trellis/trellis/internal/core/kinds"
)

// neighbour is what a location has that is like a type which it lacks.
type neighbour struct {
	source string
	// versions are those that it has of the kind.
	versions []string
	// meantVersion and meantKind are what the type is a slip of.
	meantVersion, meantKind string
}

var wellFormedVersion = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^v[1-9]\d*((alpha|beta)[1-9]\d*)?$`)
})

func (f *Finder) neighbourOf(t Type) neighbour {
	for _, l := range f.Locations {
		near := neighbour{source: l.name, versions: f.versionsIn(l, t)}
		if len(near.versions) > 0 {
			// v2 is as near to v1 as any slip, and is what a catalogue lacks when it lags.
			meant, certain := suggest.Closest(t.Version, near.versions)
			if certain && !wellFormedVersion().MatchString(t.Version) {
				near.meantVersion = meant
			}
			return near
		}
		anyKind := t
		anyKind.Kind = wildcard
		for _, known := range f.list(l, anyKind) {
			if kinds.IsSlip(t.Kind, withCaseOf(t.Kind, known)) && l.namesGroup() {
				near.meantKind = withCaseOf(t.Kind, known)
				return near
			}
		}
	}
	return neighbour{}
}

// versionsIn lists a folder. A URL cannot be listed, so it is asked for the one version that a slip is nearest to.
func (f *Finder) versionsIn(l Location, t Type) []string {
	if !l.isURL {
		t.Version = wildcard
		return f.list(l, t)
	}
	var usual []string
	for _, major := range []string{"v1", "v2", "v3"} {
		usual = append(usual, major, major+"alpha1", major+"alpha2", major+"alpha3", major+"beta1", major+"beta2")
	}
	meant, certain := suggest.Closest(t.Version, usual)
	if !certain || wellFormedVersion().MatchString(t.Version) {
		return nil
	}
	t.Version = meant
	if _, err := f.read(l, t); err != nil {
		return nil
	}
	return []string{meant}
}

const wildcard = "*"

// list returns what stands for the type's wildcard in the names of a folder's files.
func (f *Finder) list(l Location, t Type) (found []string) {
	if l.isURL {
		return nil
	}
	for _, address := range l.addresses(t) {
		before, after, hasWildcard := strings.Cut(filepath.Base(address), wildcard)
		entries, _ := f.From.Files.ReadDir(filepath.Dir(address)) // A missing folder has none.
		for _, entry := range entries {
			rest, starts := strings.CutPrefix(entry.Name(), before)
			if middle, ends := strings.CutSuffix(rest, after); hasWildcard && starts && ends && plainName().MatchString(middle) {
				found = append(found, middle)
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// namesGroup reports whether the files of one group can be told from those of another.
func (l Location) namesGroup() bool {
	return !slices.Equal(l.addresses(Type{Group: "a.b"}), l.addresses(Type{Group: "a.c"}))
}

// withCaseOf gives a name in small letters the capitals of a typed one, where both start and end alike.
func withCaseOf(typed, small string) string {
	lower := strings.ToLower(typed)
	start, end := 0, 0
	for start < min(len(lower), len(small)) && lower[start] == small[start] {
		start++
	}
	for end < min(len(lower), len(small))-start && lower[len(lower)-1-end] == small[len(small)-1-end] {
		end++
	}
	name := typed[:start] + small[start:len(small)-end] + typed[len(typed)-end:]
	return strings.ToUpper(name[:1]) + name[1:]
}
