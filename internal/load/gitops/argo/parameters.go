package argo

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
)

// largestIndex bounds the list that one parameter can make.
const largestIndex = 1000

// parameters returns the values that Helm's --set, --set-string and --set-file give, in that order.
func (r *rendering) parameters(source located, files []valuesFile, inline *tree.Node) (values *tree.Node, ok bool) {
	options := source.spec.Get("helm")
	var plain, forced, fromFiles []setting
	for _, entry := range options.Get("parameters").Items() {
		value := textAt(&entry, "", r.expand(source, textOf(entry.Get("value"))))
		if written := entry.Get("value"); written != nil {
			value.Pos = written.Pos
		}
		if entry.Get("forceString").True() {
			forced = append(forced, setting{&entry, parsed(value, func(text tree.Node) tree.Node { return text })})
		} else {
			plain = append(plain, setting{&entry, parsed(value, typed)})
		}
	}
	for _, entry := range options.Get("fileParameters").Items() {
		text, ok := r.readParameter(source, &entry)
		if !ok {
			return nil, false
		}
		fromFiles = append(fromFiles, setting{&entry, textAt(&entry, "", text)})
	}
	earlier := sync.OnceValue(func() *tree.Node { return r.mergedValues(files, inline) })
	for _, s := range slices.Concat(plain, forced, fromFiles) {
		path, ok := pathOfParameter(s.entry.Get("name").Str())
		if !ok {
			r.leaveOut(s.entry, "the name of the parameter is not understood", "write the value under valuesObject")
			return nil, false
		}
		// An index changes the list that the user's values have, where a later layer would replace it.
		if at := slices.IndexFunc(path, func(step tree.Step) bool { return step.Index >= 0 }); at >= 0 {
			if list := earlier().At(path[:at]); list.Is(tree.List) && values.At(path[:at]) == nil {
				values = new(withValue(values, path[:at], *list))
			}
		}
		values = new(withValue(values, path, s.value))
	}
	return values, true
}

type setting struct {
	entry *tree.Node
	value tree.Node
}

func (r *rendering) readParameter(source located, entry *tree.Node) (string, bool) {
	written := textAt(entry, "", entry.Get("path").Str())
	files, _ := r.findFiles(source, &written, false)
	if len(files) == 0 {
		return "", false
	}
	file := files[0]
	text, err := file.from.files.ReadFile(file.name)
	if err != nil {
		r.report(file.from.fetched.Move(render.Unreadable(file.name, err)))
	}
	r.noteUse(file.from, file.name, nil)
	return string(text), err == nil
}

func (r *rendering) mergedValues(files []valuesFile, inline *tree.Node) (values *tree.Node) {
	for _, file := range files {
		docs, _ := render.Parse(file.from.files, file.name) // The chart's renderer reports it.
		for _, doc := range docs {
			values = merged(values, r.adopt(doc.Root, file.from.locator(file.name, doc)))
		}
	}
	return merged(values, inline)
}

// parsed reads {a,b} as a list, and any other text as one value.
func parsed(value tree.Node, convert func(tree.Node) tree.Node) tree.Node {
	if !strings.HasPrefix(value.Text, "{") || !strings.HasSuffix(value.Text, "}") {
		return convert(textAt(&value, "", unescaped(value.Text)))
	}
	list := listAt(&value, "")
	for _, item := range listItem().FindAllString(value.Text[1:len(value.Text)-1], -1) {
		list.Children = append(list.Children, convert(textAt(&value, "", unescaped(item))))
	}
	return list
}

var (
	listItem      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)(?:\\.|[^,\\])+`) })
	escape        = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)\\(.)`) })
	parameterStep = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:\.((?:\\.|[^.\[\\=,])+)|\[(\d+)\])`)
	})
)

func unescaped(text string) string {
	return escape().ReplaceAllString(text, "$1")
}

// typed reads a string as --set does: as a boolean, null or a whole number, if it is one.
func typed(value tree.Node) tree.Node {
	number, err := strconv.ParseInt(value.Text, 10, 64)
	switch lower := strings.ToLower(value.Text); {
	case lower == "true" || lower == "false":
		value.Kind, value.Text = tree.Bool, lower
	case lower == "null":
		value.Kind, value.Text = tree.Null, ""
	case err == nil && (value.Text == "0" || value.Text[0] != '0'):
		value.Kind, value.Text = tree.Int, strconv.FormatInt(number, 10)
	}
	return value
}

// pathOfParameter reads a name such as ingress.hosts[0].name, in which a backslash escapes a dot.
func pathOfParameter(name string) (path tree.Path, ok bool) {
	for rest := "." + name; rest != ""; {
		step := parameterStep().FindStringSubmatch(rest)
		if step == nil || len(path) > tree.MaxDepth {
			return nil, false
		}
		rest = rest[len(step[0]):]
		if step[1] != "" {
			path = path.Child(unescaped(step[1]))
			continue
		}
		index, err := strconv.Atoi(step[2])
		if err != nil || index > largestIndex {
			return nil, false
		}
		path = path.Item(index)
	}
	return path, true
}

// withValue returns a copy that has the value at the path. What it has to make on the way stands where the value does.
func withValue(holder *tree.Node, path tree.Path, value tree.Node) tree.Node {
	if len(path) == 0 {
		return value
	}
	step := path[0]
	result := mapAt(&value, "", slices.Clone(holder.Entries())...)
	at := slices.IndexFunc(result.Children, func(entry tree.Node) bool { return entry.Key == step.Key })
	if step.Index >= 0 {
		result, at = listAt(&value, "", slices.Clone(holder.Items())...), step.Index
	} else if at < 0 {
		at = len(result.Children)
	}
	for len(result.Children) <= at {
		result.Children = append(result.Children, tree.Node{Pos: value.Pos})
	}
	result.Children[at] = withValue(&result.Children[at], path[1:], value)
	result.Children[at].Key = step.Key
	return result
}
