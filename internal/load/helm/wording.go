package helm

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/core/tree"
)

// This file holds all that depends on the words of helm's errors.

var (
	// templatePlace matches `chart/templates/file:line:column` with the words that lead up to it.
	templatePlace = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)(?:^|error at \(|error on |template: )([^/:\s]+/(?:charts/[^/:]+/)*templates/[^:\n` +
			`]+)(?::(\d+))?(?::(\d+))?\)?:?`)
	})
	// templateAction matches helm's quotations of a template, which may hold literals.
	templateAction = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`executing "[^"]*" at <(?:([\w.$]+)|.*?)>:`)
	})
	undefinedTemplate = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`no template "([^"]*)"|template "([^"]*)" not defined`)
	})
)

// complaint is what helm has said of a failure.
type complaint struct {
	// words are what is worth quoting, and cause the end, which is the same from whichever template it was reached.
	words, cause string
	// source is helm's name of the template that failed, if one did.
	source string
	pos    tree.Position
	// undefined names the template that was called and is not there.
	undefined string
	// refusal is the work of `required` or `fail`, and unparsed does not depend on any value.
	refusal, unparsed, helmTooOld bool
}

// complaintIn cuts the error out of helm's standard error.
func complaintIn(stderr string) string {
	_, words, _ := strings.Cut("\n"+stderr, "\nError: ")
	words, _, _ = strings.Cut(words, "\n\nUse --debug")
	return words
}

func readComplaint(words string) complaint {
	c := complaint{
		refusal:    strings.HasPrefix(words, "execution error "),
		unparsed:   strings.HasPrefix(words, "parse error "),
		helmTooOld: strings.HasPrefix(words, "unknown flag"),
	}
	if name := undefinedTemplate().FindStringSubmatch(words); name != nil {
		c.undefined = name[1] + name[2]
	}
	cause := words
	if places := templatePlace().FindAllStringSubmatch(words, -1); places != nil {
		first := places[0]
		line, _ := strconv.ParseInt(first[2], 10, 32)
		column, _ := strconv.ParseInt(first[3], 10, 32)
		c.source = first[1]
		// Helm counts columns from 0.
		c.pos = tree.Position{Line: max(int32(line), 1), Column: int32(column) + 1}
		// A refusal names only the outermost template, and any other error the innermost last.
		if c.refusal {
			_, cause, _ = strings.Cut(words, first[0])
		} else {
			last := places[len(places)-1]
			cause = last[1] + ":" + last[2] + ":" + last[3]
		}
		_, words, _ = strings.Cut(words, first[0])
		words = strings.Replace(words, "error converting YAML to JSON: yaml: ", "the output is not YAML: ", 1)
		if strings.Contains(words, "util.SimpleHead") {
			words = "the output is not a Kubernetes object"
		}
	}
	c.cause = strings.TrimSpace(cause)
	words = templateAction().ReplaceAllString(words, "$1:")
	words = strings.ReplaceAll(strings.Join(strings.Fields(words), " "), " : ", ": ")
	c.words = strings.TrimPrefix(words, ": ")
	return c
}
