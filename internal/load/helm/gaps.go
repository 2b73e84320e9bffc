package helm

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/trellis/trellis/internal/core/tree"
)

var definition = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\{\{-?\s*define\s+("[^"]*")`)
})

// gaps are the missing dependencies of a release, whose default values and helpers are not known.
type gaps struct {
	missing []*part
	// signs are texts by which a template uses their values, or calls a helper that does.
	signs [][]byte
}

func findGaps(parts []*part, templates []template) gaps {
	var g gaps
	for _, p := range parts {
		if p.isMissing() {
			g.missing = append(g.missing, p)
			for _, sign := range []string{`.Values.%s`, `.Values "%s"`, `.Subcharts.%s`, `.Subcharts "%s"`} {
				g.signs = append(g.signs, fmt.Appendf(nil, sign, p.key))
			}
		}
	}
	if !g.exist() {
		return g
	}
	helpers := helpersIn(templates)
	for known := 0; known < len(g.signs); known++ {
		for name, body := range helpers {
			if hasWord(body, g.signs[known]) {
				g.signs = append(g.signs, []byte(name))
				delete(helpers, name)
			}
		}
	}
	return g
}

// helpersIn returns, by its quoted name, the text from each definition up to the next.
func helpersIn(templates []template) map[string][]byte {
	helpers := map[string][]byte{}
	for _, template := range templates {
		text := template.text()
		for _, match := range slices.Backward(definition().FindAllSubmatchIndex(text, -1)) {
			name := string(text[match[2]:match[3]])
			helpers[name] = append(helpers[name], text[match[1]:]...)
			text = text[:match[0]]
		}
	}
	return helpers
}

func (g gaps) exist() bool {
	return len(g.missing) > 0
}

// affect reports whether the text of a template may give something else once the dependencies are there.
func (g gaps) affect(text []byte) bool {
	return slices.ContainsFunc(g.missing, (*part).exportsValues) ||
		slices.ContainsFunc(g.signs, func(sign []byte) bool { return hasWord(text, sign) })
}

// mayFill reports whether the defaults of a missing dependency may add to the value at the path.
func (g gaps) mayFill(path tree.Path) bool {
	return slices.ContainsFunc(g.missing, func(p *part) bool {
		return startsWith(path, p.prefix) || startsWith(p.prefix, path) ||
			p.exportsValues() && startsWith(path, p.parent.prefix)
	})
}

// hasWord looks for the word where it is not the start of a longer name.
func hasWord(text, word []byte) bool {
	for {
		_, rest, found := bytes.Cut(text, word)
		if !found {
			return false
		}
		if next, _ := utf8.DecodeRune(rest); !unicode.IsLetter(next) && !unicode.IsDigit(next) {
			return true
		}
		text = rest
	}
}
