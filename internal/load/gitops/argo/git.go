package argo

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// git yields parameters for each folder that matches, or for each map in the files that do.
func (g generation) git(spec, outer *tree.Node) (all []*tree.Node, ok bool) {
	from, ok := g.open(cmp.Or(spec.Get("repoURL"), spec), spec.Get("revision"))
	if !ok {
		return nil, false
	}
	entries, find := spec.Get("directories").Items(), matchingFolders
	if len(entries) == 0 {
		entries, find = spec.Get("files").Items(), matchingFiles
	}
	matches, ok := g.matches(entries, outer == nil, func(pattern string) []string { return find(from, pattern) })
	for _, inside := range matches {
		contents, ok := g.contentsOf(from, inside)
		if !ok || g.isTooMany(spec, len(all)+len(contents)) {
			return nil, false
		}
		for i := range contents {
			parameters := merged(g.parametersOf(&contents[i]), g.pathParameters(spec, inside, from.hasFile(inside)))
			if values := spec.Get("values"); values.Is(tree.Map) {
				if values = g.fill(values, merged(parameters, outer)); values == nil {
					return nil, false
				}
				parameters = merged(parameters, g.parametersOf(new(mapAt(values, "", *values))))
			}
			all = append(all, parameters)
		}
	}
	return all, ok
}

// matches returns what some entry includes and none excludes, sorted. In a matrix it is usual for some to find nothing.
func (g generation) matches(entries []tree.Node, mustMatch bool, find func(string) []string) (all []string, ok bool) {
	isExcluded := map[string]bool{}
	for _, entry := range entries {
		pattern := entry.Get("path")
		if g.restsOnUnknown(pattern) {
			return nil, false
		}
		found := find(pattern.Str())
		if entry.Get("exclude").True() {
			for _, inside := range found {
				isExcluded[inside] = true
			}
			continue
		}
		all = append(all, found...)
		if len(found) == 0 && mustMatch {
			problem := g.of(pattern).Problem(finding.MissingPath, "the path matches nothing, so it generates no Application", "")
			problem.Severity = finding.Warning
			g.report(problem)
		}
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(inside string) bool { return isExcluded[inside] }), true
}

// matchingFolders goes by a pattern in which a star stays within one name. Hidden folders never match.
func matchingFolders(from checkout, pattern string) (folders []string) {
	steps := strings.Split(pattern, "/")
	// What cannot be read does not match, and an empty result is reported.
	_ = from.walk(".", func(inside string, isFolder bool) bool {
		depth := strings.Count(inside, "/") + 1
		matches, _ := path.Match(steps[depth-1], path.Base(inside)) // A malformed pattern matches nothing.
		matches = matches && isFolder && !strings.HasPrefix(path.Base(inside), ".")
		if matches && depth == len(steps) {
			folders = append(folders, inside)
		}
		return matches && depth < len(steps)
	})
	return folders
}

// matchingFiles goes by a pattern as git takes it, in which a star also matches slashes.
func matchingFiles(from checkout, pattern string) []string {
	pattern = path.Clean(pattern)
	matches := matcher(strings.NewReplacer("{", `\{`, "}", `\}`).Replace(pattern))
	return from.matching(pattern, func(inside string) bool {
		return matches(inside) || strings.HasPrefix(inside, pattern+"/")
	})
}

// contentsOf returns the maps in a file, and one empty map for a folder or an empty file.
func (g generation) contentsOf(from checkout, inside string) ([]tree.Node, bool) {
	if !from.hasFile(inside) {
		return []tree.Node{{Kind: tree.Map}}, true
	}
	root, ok := g.read(from, from.name(inside))
	switch {
	case !root.IsSet():
		return []tree.Node{{Kind: tree.Map}}, ok
	case root.Is(tree.Map):
		return []tree.Node{*root}, true
	case root.Is(tree.List):
		return root.Children, true
	}
	g.fail(root, "a generator reads this file, and it holds no map of parameters", "correct the file, or exclude it")
	return nil, false
}

// pathParameters were written nowhere, so what uses them stays at the template.
func (g generation) pathParameters(spec *tree.Node, inside string, isFile bool) *tree.Node {
	nowhere := &tree.Node{}
	folder := inside
	var parts []tree.Node
	addName := func(key, name string) {
		parts = append(parts, textAt(nowhere, key, name), textAt(nowhere, key+"Normalized", normalize(name)))
	}
	if isFile {
		folder = path.Dir(inside)
		addName("filename", path.Base(inside))
	}
	addName("basename", path.Base(folder))
	segments := listAt(nowhere, "segments")
	for segment := range strings.SplitSeq(folder, "/") {
		segments.Children = append(segments.Children, textAt(nowhere, "", segment))
	}
	prefix := spec.Get("pathParamPrefix").Str()
	if g.templates.isGo {
		parts = append(parts, textAt(nowhere, "path", folder), segments)
		parameters := mapAt(nowhere, prefix, mapAt(nowhere, "path", parts...))
		if prefix != "" {
			parameters = mapAt(nowhere, "", parameters)
		}
		return &parameters
	}
	name := strings.TrimPrefix(prefix+".path", ".")
	flat := flattened(new(mapAt(nowhere, "", textAt(nowhere, name, folder), mapAt(nowhere, name, parts...))))
	for i, segment := range segments.Children {
		flat.Children = append(flat.Children, textAt(nowhere, fmt.Sprintf("%s[%d]", name, i), segment.Text))
	}
	return flat
}
