package edit_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/edit"
	"github.com/trellis/trellis/internal/core/tree"
)

func podSpecs(n *tree.Node, path tree.Path) (found []tree.Path) {
	if containers := n.Get("containers").Items(); len(containers) > 0 && containers[0].Get("name").Is(tree.String) {
		return []tree.Path{path}
	}
	for i := range n.Children {
		if child := &n.Children[i]; n.Kind == tree.Map {
			found = append(found, podSpecs(child, path.Child(child.Key))...)
		} else {
			found = append(found, podSpecs(child, path.Item(i))...)
		}
	}
	return found
}

// hardening only adds, so that every line must stay but those with a flow collection or a null.
func hardening(doc *tree.Document, pod tree.Path) (all []edit.Change) {
	at := pod.String()
	all = append(all,
		change(doc.Index, "set "+at+".securityContext.added true"),
		change(doc.Index, "append "+at+
			`.topologySpreadConstraints {"maxSkew":1,"labelSelector":{"matchLabels":{"a/b":"c"}}}`))
	for i := range doc.Root.At(pod).Get("containers").Items() {
		at := pod.Child("containers").Item(i).String()
		all = append(all,
			change(doc.Index, "set "+at+".securityContext.added false"),
			change(doc.Index, "append "+at+`.securityContext.capabilities.drop "ALL"; append `+at+`.args "--v=2"`))
	}
	return all
}

func TestCorpusPodTemplatesCanBeEdited(t *testing.T) {
	corpus := os.Getenv("TRELLIS_CORPUS")
	if corpus == "" {
		t.Skip("TRELLIS_CORPUS is not set")
	}
	templates := 0
	made := 0
	obstructed := 0
	manifests := filepath.Join(corpus, "manifests")
	require.NoError(t, filepath.WalkDir(manifests, func(name string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() {
			return err
		}
		source, err := os.ReadFile(name)
		require.NoError(t, err)
		docs, _ := tree.ParseAll(source) // Templates and prose have no documents.
		var all []edit.Change
		want := map[int]any{}
		for _, doc := range docs {
			if doc.Root == nil {
				continue
			}
			for _, pod := range podSpecs(doc.Root, nil) {
				templates++
				if want[doc.Index] == nil {
					want[doc.Index] = meaning(t, doc.Text)
				}
				for _, c := range hardening(doc, pod) {
					if edit.Obstacle(doc, c.Edits) != "" {
						obstructed++
						continue
					}
					all = append(all, c)
					for _, e := range c.Edits {
						want[doc.Index] = edited(t, want[doc.Index], e.Path, e)
					}
				}
			}
		}
		made += len(all)
		if len(all) == 0 {
			return nil
		}
		result := []byte(applied(t, string(source), all...))
		after, err := tree.ParseAll(result)
		require.NoError(t, err, name)
		for index, value := range want {
			require.Equal(t, value, meaning(t, after[index].Text), name)
		}
		requireLinesKept(t, source, result, func(_ int, line []byte) bool {
			return docs[0].JSON || bytes.ContainsAny(line, "]}") || bytes.Contains(line, []byte("null"))
		})
		return nil
	}))
	require.NotZero(t, made)
	t.Logf("%d pod templates, %d changes made, %d with an obstacle", templates, made, obstructed)
}
