package release

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/core/tree"
)

// This file reads a targetPath and its value, which Flux takes as Helm takes --set.

const (
	// largestIndex and mostSteps are Helm's limits.
	largestIndex = 65536
	mostSteps    = 30
)

var (
	pathStep = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:\[(\d+)\]|\.((?:\\.|[^\\.\[])+))`) })
	escape   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)\\(.)`) })
)

func parseTargetPath(text string) (path tree.Path, isValid bool) {
	for text = "." + text; text != ""; {
		step := pathStep().FindStringSubmatch(text)
		if step == nil || len(path) > mostSteps {
			return nil, false
		}
		if step[2] != "" {
			path = path.Child(escape().ReplaceAllString(step[2], "$1"))
		} else if index, err := strconv.Atoi(step[1]); err == nil && index <= largestIndex {
			path = path.Item(index)
		} else {
			return nil, false
		}
		text = text[len(step[0]):]
	}
	return path, true
}

// parseSingle returns nil for a text in which a comma starts another assignment.
func parseSingle(text string, isLiteral bool) *tree.Node {
	if isLiteral {
		return &tree.Node{Kind: tree.String, Text: text}
	}
	isQuoted := text != "" && strings.ContainsRune(`'"`, rune(text[0])) && text[len(text)-1] == text[0]
	if isQuoted {
		text = strings.Trim(text, `'"`)
	}
	inner, isList := strings.CutPrefix(text, "{")
	if !isList {
		if strings.Contains(escape().ReplaceAllString(text, ""), ",") {
			return nil
		}
		return new(scalarOf(text, isQuoted))
	}
	inner, isClosed := strings.CutSuffix(inner, "}")
	if !isClosed || strings.ContainsAny(inner, `\}`) {
		return nil
	}
	list := &tree.Node{Kind: tree.List}
	for item := range strings.SplitSeq(inner, ",") {
		list.Children = append(list.Children, scalarOf(item, isQuoted))
	}
	return list
}

func scalarOf(text string, isQuoted bool) tree.Node {
	text = escape().ReplaceAllString(text, "$1")
	number, err := strconv.ParseInt(text, 10, 64)
	switch lower := strings.ToLower(text); {
	case isQuoted:
	case lower == "true" || lower == "false":
		return tree.Node{Kind: tree.Bool, Text: lower}
	case lower == "null":
		return tree.Node{}
	case err == nil && (text == "0" || text[0] != '0'):
		return tree.Node{Kind: tree.Int, Text: strconv.FormatInt(number, 10)}
	}
	return tree.Node{Kind: tree.String, Text: text}
}
