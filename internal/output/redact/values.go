package redact

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// Hiding shorter values would garble numbers and common words.
const (
	shortestData  = 4
	shortestValue = 6
)

// Policy returns what hides the values of objects in a finding that a user's own policy has made of them.
func Policy(objects ...*tree.Node) func(*finding.Finding) {
	secrets, private := secretsOf(objects), replacerOf(privateTexts(objects...))
	return func(f *finding.Finding) {
		f.Basis = secrets.Replace(f.Message)
		f.Message = secrets.Replace(private.Replace(f.Message))
		f.Help = secrets.Replace(private.Replace(f.Help))
		f.Container = private.Replace(f.Container)
	}
}

// secretsOf hides Secret data and the values of variables. What it hides is part of the baseline's format.
func secretsOf(objects []*tree.Node) *strings.Replacer {
	var data, variables []string
	elsewhere := map[string]bool{}
	for _, object := range objects {
		walk(object, placeOf(object), func(_, child *tree.Node, at place) {
			isName := at.zone == environment && child.Key == "name" && joined(child.Text) == ""
			switch {
			case !at.isSecret() || isName:
				elsewhere[child.Str()] = true
			case at.zone == environment:
				variables = append(variables, child.Text, joined(child.Key))
			default:
				data = append(data, child.Text, joined(child.Key))
			}
		})
	}
	variables = slices.DeleteFunc(variables, func(text string) bool {
		return elsewhere[text] || len(text) < shortestValue
	})
	return replacerOf(append(data, variables...))
}

// privateTexts lists the values that are not harmless, and those pieces of them that another program may quote. It
// leaves out a word that the documents also have in a key or a name.
func privateTexts(roots ...*tree.Node) []string {
	var private []string
	public := map[string]bool{}
	note := func(text, visible string) {
		public[visible] = true
		for word := range strings.FieldsFuncSeq(visible, isSeparator) {
			public[word] = true
		}
		if visible != text {
			private = appendPieces(private, text[len(visible):])
		}
	}
	for _, root := range roots {
		if root == nil {
			continue
		}
		walk(root, placeOf(root), func(holder, child *tree.Node, at place) {
			if holder.Kind == tree.Map {
				note(child.Key, at.visibleKey(holder, child))
			}
			note(child.Text, at.visibleValue(child))
		})
	}
	return slices.DeleteFunc(private, func(text string) bool { return len(text) < shortestValue || public[text] })
}

// appendPieces adds a text, its lines, what they assign, and the words that are no words of a language.
func appendPieces(pieces []string, text string) []string {
	pieces = append(pieces, strings.TrimSpace(text))
	for line := range strings.Lines(text) {
		_, assigned, _ := strings.Cut(line, "=")
		pieces = append(pieces, strings.TrimSpace(line), strings.Trim(assigned, " \r\n\"'"))
		if login, _, found := strings.Cut(line, "@"); found {
			pieces = append(pieces, login[strings.LastIndexByte(login, ':')+1:])
		}
	}
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		if strings.ContainsFunc(word, unicode.IsDigit) {
			pieces = append(pieces, word)
		}
	}
	return pieces
}

func isSeparator(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// replacerOf also finds the texts where a policy has quoted them or decoded them from base64.
func replacerOf(texts []string) *strings.Replacer {
	var hidden []string
	for _, text := range texts {
		hidden = append(hidden, spellings(text)...)
		if decoded, err := base64.StdEncoding.DecodeString(text); err == nil {
			hidden = append(hidden, spellings(string(decoded))...)
		}
	}
	// Of two that start alike, the replacer takes the one listed first.
	slices.SortFunc(hidden, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	var pairs []string
	for _, text := range slices.Compact(hidden) {
		if len(text) >= shortestData {
			pairs = append(pairs, text, placeholder)
		}
	}
	return strings.NewReplacer(pairs...)
}

// spellings returns the text as it is and as %q writes it.
func spellings(text string) []string {
	text = strings.TrimSpace(text)
	quoted := strconv.Quote(text)
	return []string{text, quoted[1 : len(quoted)-1]}
}
