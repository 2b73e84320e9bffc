package policy

import (
	"cmp"
	"path/filepath"
	"slices"
	"sort"
	"strings"
	"unicode"
)

// places finds the object that a message about several is meant for, since conftest rules say so only in words.
type places struct {
	byName, byPath map[string][]*Member
	// byNameIn has each member under its namespace and under its path, to keep a common name from costing a search.
	byNameIn map[nameIn][]*Member
}

type nameIn struct{ name, where string }

func placesOf(members []*Member) places {
	p := places{byName: map[string][]*Member{}, byPath: map[string][]*Member{}, byNameIn: map[nameIn][]*Member{}}
	for _, member := range members {
		name := member.Root.Get("metadata", "name").Str()
		p.byName[name] = append(p.byName[name], member)
		p.byPath[member.path()] = append(p.byPath[member.path()], member)
		for _, where := range []string{member.path(), member.Root.Get("metadata", "namespace").Str()} {
			key := nameIn{name, where}
			p.byNameIn[key] = append(p.byNameIn[key], member)
		}
	}
	return p
}

// find returns the member at the message's `_loc`, or else the one that its text names best, or else nil.
func (p places) find(m message) *Member {
	words := wordsOf(m.text)
	path := filepath.ToSlash(filepath.Clean(m.file))
	inFile := p.byPath[path]
	if len(inFile) == 0 {
		return bestNamed(p.namedBy(words), words)
	}
	if after := sort.Search(len(inFile), func(i int) bool { return inFile[i].Line > m.line }); after > 0 {
		return inFile[after-1]
	}
	var named []*Member
	for _, word := range words {
		named = append(named, p.byNameIn[nameIn{word, path}]...)
	}
	return cmp.Or(bestNamed(named, words), inFile[0])
}

// namedBy returns the members whose name is among the words, and the first of each file whose path is.
func (p places) namedBy(words []string) []*Member {
	var named []*Member
	for _, word := range words {
		if inFile := p.byPath[word]; len(inFile) > 0 {
			named = append(named, inFile[0])
		}
		if len(p.byName[word]) == 0 {
			continue
		}
		before := len(named)
		for _, where := range words {
			named = append(named, p.byNameIn[nameIn{word, where}]...)
		}
		if len(named) == before {
			named = append(named, p.byName[word]...)
		}
	}
	return named
}

func bestNamed(candidates []*Member, words []string) *Member {
	if len(candidates) == 0 {
		return nil
	}
	return slices.MinFunc(candidates, func(a, b *Member) int {
		return slices.Compare(rankIn(words, a), rankIn(words, b))
	})
}

// rankIn is lowest for the member of which the words say the most, and then for the one that they come to first.
func rankIn(words []string, member *Member) []int {
	metadata := member.Root.Get("metadata")
	kind := member.Root.Get("kind").Str()
	positions := []int{
		slices.Index(words, metadata.Get("name").Str()),
		slices.Index(words, member.path()),
		slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, kind) }),
		slices.Index(words, metadata.Get("namespace").Str()),
	}
	unsaid := 0
	for i, position := range positions {
		if position < 0 {
			positions[i] = len(words)
			unsaid++
		}
	}
	return append([]int{unsaid}, positions...)
}

// wordsOf cuts a text into what could be names and paths. `shop/cart` counts both whole and in parts.
func wordsOf(text string) []string {
	separates := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.:/+@", r)
	}
	var words []string
	for _, word := range strings.FieldsFunc(text, separates) {
		word = strings.TrimRight(word, ".:")
		words = append(words, word)
		if strings.ContainsAny(word, "/:") {
			words = append(words, strings.FieldsFunc(word, func(r rune) bool { return r == '/' || r == ':' })...)
		}
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == "" })
}
