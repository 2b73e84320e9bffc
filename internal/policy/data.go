package policy

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/load/workspace"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/policy/plan"
)

// readData merges YAML and JSON files into one document. As in OPA, a file's content stands under the names of the
// folders that lead to it, its own name plays no part, and `a.b:PATH` puts all of PATH under data.a.b.
func readData(files *workspace.Workspace, paths []string) (ast.Object, error) {
	data := ast.NewObject()
	type placement struct{ file, under string }
	merged := map[placement]bool{}
	for _, path := range paths {
		var prefix []string
		if keys, rest, found := strings.Cut(path, ":"); found && !filepath.IsAbs(path) {
			prefix = strings.Split(keys, ".")
			path = rest
		}
		found, err := readAll(files, path, ".yaml", ".yml", ".json")
		if err != nil {
			return nil, fmt.Errorf("data: %w", err)
		}
		for _, file := range found {
			under := slices.Concat(prefix, file.folders)
			at := placement{file.resolved, strings.Join(under, "/")}
			if merged[at] {
				continue
			}
			merged[at] = true
			if err := addData(data, file, under); err != nil {
				return nil, err
			}
		}
	}
	return data, nil
}

func addData(data ast.Object, file file, under []string) error {
	docs, err := tree.ParseAll(file.text)
	if failure := (*tree.Error)(nil); errors.As(err, &failure) {
		return fmt.Errorf("%s:%d: %s", file.name, failure.Pos.Line, failure.Message)
	} else if err != nil {
		return fmt.Errorf("%s: %w", file.name, err)
	}
	// conftest reads no further than the first document.
	first := slices.IndexFunc(docs, func(doc *tree.Document) bool { return doc.Root != nil })
	if first < 0 {
		return nil
	}
	content := *docs[first].Root
	for _, key := range slices.Backward(under) {
		content.Key = key
		content = tree.Node{Kind: tree.Map, KeyPos: content.KeyPos, Children: []tree.Node{content}}
	}
	if content.Kind != tree.Map {
		return fmt.Errorf("%s:%d: the top of data must be a map, not %s", file.name, content.KeyPos.Line, content.Kind)
	}
	return mergeData(data, &content, ast.DefaultRootRef, file.name)
}

func mergeData(into ast.Object, from *tree.Node, at ast.Ref, fileName string) error {
	for i := range from.Children {
		entry := &from.Children[i]
		key := ast.StringTerm(entry.Key)
		known := into.Get(key)
		if known == nil {
			into.Insert(key, plan.ToOPA(entry))
			continue
		}
		inner, isMap := known.Value.(ast.Object)
		if !isMap || entry.Kind != tree.Map {
			return fmt.Errorf("%s:%d: another data file also sets %s", fileName, entry.KeyPos.Line, at.Append(key))
		}
		// An object keeps the hash of its content, so it must not change while it is inside another.
		inner = inner.Copy()
		if err := mergeData(inner, entry, at.Append(key), fileName); err != nil {
			return err
		}
		into.Insert(key, ast.NewTerm(inner))
	}
	return nil
}

// withFile returns the data with data.conftest.file, which names the file that is being judged.
func withFile(data ast.Object, absolute string) ast.Object {
	file := ast.ObjectTerm(
		ast.Item(ast.InternedTerm("name"), ast.StringTerm(filepath.Base(absolute))),
		ast.Item(ast.InternedTerm("dir"), ast.StringTerm(filepath.Dir(absolute))),
	)
	conftest := ast.NewObject()
	whole := ast.NewObject()
	data.Foreach(func(key, value *ast.Term) {
		if given, isMap := value.Value.(ast.Object); isMap && key.Equal(conftestKey) {
			given.Foreach(conftest.Insert)
		} else {
			whole.Insert(key, value)
		}
	})
	conftest.Insert(ast.InternedTerm("file"), file)
	whole.Insert(conftestKey, ast.NewTerm(conftest))
	return whole
}

var conftestKey = ast.StringTerm("conftest")
