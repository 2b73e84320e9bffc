package postbuild

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/envsubst"
	"github.com/fluxcd/pkg/envsubst/parse"
)

// mostExpanded is the limit on the bytes that the variables of one object may yield.
const mostExpanded = 256 << 20

var (
	errTooLarge = fmt.Errorf("the object's variables may expand past the limit of %d MiB", mostExpanded>>20)
	errCrashed  = errors.New("a substring ends before it starts, and Flux fails on that")
)

// expression is an outermost ${...} in a text.
type expression struct {
	text  string
	start int
	// names are those of its variables, and required those among them that it gives no default.
	names, required []string
	isMalformed     bool
}

func expressionsIn(text string) (found []expression) {
	for i := 0; i+1 < len(text); i++ {
		switch text[i : i+2] {
		case "$$":
			i++
		case "${":
			e := expression{text: text[i:endOfExpression(text, i)], start: i}
			parsed, err := parse.Parse(e.text)
			if e.isMalformed = err != nil; err == nil {
				e.noteNames(parsed.Root, false)
			}
			found = append(found, e)
			i += len(e.text) - 1
		}
	}
	return found
}

func endOfExpression(text string, start int) int {
	depth := 0
	for i := start; i < len(text); i++ {
		if strings.HasPrefix(text[i:], "${") {
			depth++
		} else if text[i] == '}' {
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}

func (e *expression) noteNames(node parse.Node, isInDefault bool) {
	switch node := node.(type) {
	case *parse.ListNode:
		for _, inner := range node.Nodes {
			e.noteNames(inner, isInDefault)
		}
	case *parse.FuncNode:
		hasDefault := slices.Contains([]string{"=", "-", "+", ":=", ":-", ":+", ":?"}, node.Name)
		e.names = append(e.names, node.Param)
		if !hasDefault && !isInDefault {
			e.required = append(e.required, node.Param)
		}
		for _, inner := range node.Args {
			e.noteNames(inner, hasDefault || isInDefault)
		}
	}
}

// expand substitutes in a text, and leaves a marker for each expression whose value is not known.
func (v Variables) expand(text string) (expanded string, markers []string, err error) {
	var guarded strings.Builder
	copied, size := 0, 0.0
	for _, e := range expressionsIn(text) {
		if size += v.mostBytes(e); size > mostExpanded {
			return "", nil, errTooLarge
		}
		if at := slices.IndexFunc(e.names, v.isUnknown); at >= 0 {
			markers = append(markers, marker(e.names[at]))
			// A second dollar sign keeps it as it is.
			guarded.WriteString(text[copied:e.start] + "$" + marker(e.names[at]))
			copied = e.start + len(e.text)
		}
	}
	guarded.WriteString(text[copied:])
	defer func() {
		// The library crashes on a substring that ends before it starts.
		if recover() != nil {
			err = errCrashed
		}
	}()
	expanded, err = envsubst.Eval(guarded.String(), func(name string) (string, bool) { return v.byName[name].value, true })
	return expanded, markers, err
}

// mostBytes bounds what an expression yields. Replacements inside each other multiply.
func (v Variables) mostBytes(e expression) float64 {
	sum, product := 0.0, float64(len(e.text))
	for _, name := range e.names {
		length := float64(len(v.byName[name].value))
		sum, product = sum+length, product*(length+1)
	}
	if len(e.names) > 1 && strings.Contains(e.text, "//") {
		return product
	}
	return sum
}
