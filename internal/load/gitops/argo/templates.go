package argo

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"text/template"
	"text/template/parse"

	"github.com/trellis/trellis/internal/core/tree"
)

// mostWork bounds the bytes that the templates of one set write, and pass to functions.
const mostWork = 64 << 20

var errTooMuchWork = errors.New("too much work")

// templates fills in the strings of one set, in either of its two syntaxes.
type templates struct {
	isGo    bool
	options []string
	parsed  map[string]*template.Template
	// functions charge the work.
	functions template.FuncMap
	work      int
}

// templateProblem quotes no value.
type templateProblem struct {
	message string
	// isFault says that Argo CD fails too.
	isFault bool
}

func newTemplates(isGo bool, options []string) *templates {
	t := &templates{isGo: isGo, parsed: map[string]*template.Template{}}
	for _, option := range options {
		// Any other makes the library panic.
		if slices.Contains([]string{"invalid", "default", "zero", "error"}, strings.TrimPrefix(option, "missingkey=")) &&
			strings.HasPrefix(option, "missingkey=") {
			t.options = append(t.options, option)
		}
	}
	if isGo {
		t.functions = meteredFunctions(t.charge)
	}
	return t
}

func (t *templates) charge(work int) error {
	if t.work += work; t.work > mostWork {
		return errTooMuchWork
	}
	return nil
}

// dataOf returns parameters with the types that Argo CD decodes them to.
func (t *templates) dataOf(parameters *tree.Node) (data map[string]any) {
	_ = json.Unmarshal(parameters.JSON(), &data) // A number that is out of range is left out.
	return data
}

var (
	action          = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)\{\{(.*?)\}\}`) })
	unknownFunction = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`function "(\w+)" not defined$`) })
	missingKey      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`no entry for key "([\w-]+)"$`) })
)

func (t *templates) execute(text string, data map[string]any) (string, *templateProblem) {
	out := meteredWriter{charge: t.charge}
	var err error
	switch {
	case !strings.Contains(text, "{{") || len(data) == 0:
		out.text.WriteString(text)
		err = t.charge(len(text))
	case t.isGo:
		parsed, problem := t.parse(text)
		if problem != nil {
			return "", problem
		}
		err = parsed.Execute(&out, data)
	default:
		// A name that is no parameter stays as it is.
		out.text.WriteString(action().ReplaceAllStringFunc(text, func(tag string) string {
			value, isKnown := data[strings.TrimSpace(tag[2:len(tag)-2])].(string)
			if err = t.charge(len(value)); !isKnown || err != nil {
				return tag
			}
			return value
		}))
	}
	return out.text.String(), problemOf(err)
}

func problemOf(err error) *templateProblem {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, errTooMuchWork):
		return &templateProblem{message: fmt.Sprintf("the templates handle more than the limit of %d MiB", mostWork>>20)}
	}
	if key := missingKey().FindStringSubmatch(err.Error()); key != nil {
		return &templateProblem{fmt.Sprintf("the template needs the parameter %q, which the generator lacks", key[1]), true}
	}
	return &templateProblem{message: "the template cannot be filled in with the generator's parameters"}
}

func (t *templates) parse(text string) (*template.Template, *templateProblem) {
	if parsed := t.parsed[text]; parsed != nil {
		return parsed, nil
	}
	parsed, err := template.New("").Option(t.options...).Funcs(t.functions).Parse(text)
	if err != nil {
		if name := unknownFunction().FindStringSubmatch(err.Error()); name != nil {
			return nil, &templateProblem{message: fmt.Sprintf("the template calls %q, which is not available here", name[1])}
		}
		return nil, &templateProblem{message: "the text is not a valid Go template", isFault: true}
	}
	for _, part := range parsed.Templates() {
		meter(part.Root)
	}
	t.parsed[text] = parsed
	return parsed, nil
}

// meter makes each block write, if only nothing, so that a loop without output is charged too.
func meter(block *parse.ListNode) {
	if block == nil {
		return
	}
	for _, node := range block.Nodes {
		var branch parse.BranchNode
		switch node := node.(type) {
		case *parse.RangeNode:
			branch = node.BranchNode
		case *parse.IfNode:
			branch = node.BranchNode
		case *parse.WithNode:
			branch = node.BranchNode
		}
		meter(branch.List)
		meter(branch.ElseList)
	}
	block.Nodes = slices.Insert(block.Nodes, 0, parse.Node(&parse.TextNode{NodeType: parse.NodeText}))
}

type meteredWriter struct {
	text   strings.Builder
	charge func(int) error
}

func (w *meteredWriter) Write(text []byte) (int, error) {
	if err := w.charge(stepWork + len(text)); err != nil {
		return 0, err
	}
	return w.text.Write(text)
}

// soleParameter returns the one that a line of text is made from, or nil.
func (t *templates) soleParameter(text string, parameters *tree.Node) *tree.Node {
	tags := action().FindAllStringSubmatch(text, 2)
	if len(tags) != 1 || strings.Contains(text, "\n") {
		return nil
	}
	name := strings.TrimSpace(tags[0][1])
	if !t.isGo {
		return parameters.Get(name)
	}
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "."), " ")
	return parameters.Get(strings.Split(name, ".")...)
}
