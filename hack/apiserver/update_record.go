package main

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"

	"github.com/trellis/trellis/internal/core/tree"
)

// recording is a few of the verdicts on which the server and the checker agree, for a test that needs no server.
type recording []*recorded

// recorded is an object and the verdicts on updates to it.
type recorded struct {
	Before  *tree.Node     `json:"before"`
	Changes []recordedEdit `json:"changes"`
}

// recordedEdit has no value if the field is removed.
type recordedEdit struct {
	Path    string     `json:"path"`
	Value   *tree.Node `json:"value,omitempty"`
	Refused bool       `json:"refused"`
}

// add keeps, for the first object of each name, some verdicts of either sort on changes to different fields.
func (r *recording) add(before sample, after *tree.Node, isRefused bool) {
	const mostOfEachSort = 6
	isNamesake := func(known *recorded) bool { return sample{root: known.Before}.String() == before.String() }
	at := slices.IndexFunc(*r, isNamesake)
	if at < 0 {
		at = len(*r)
		*r = append(*r, &recorded{Before: before.root})
	}
	object := (*r)[at]
	paths := differences(nil, before.root, after)
	if object.Before != before.root || len(paths) != 1 || paths[0][0].Key == "metadata" {
		return
	}
	edit := recordedEdit{paths[0].String(), after.At(paths[0]), isRefused}
	alike := object.pathsOf(isRefused)
	if len(alike) < mostOfEachSort && !slices.Contains(alike, edit.Path) {
		object.Changes = append(object.Changes, edit)
	}
}

func (r *recorded) pathsOf(refused bool) (paths []string) {
	for _, edit := range r.Changes {
		if edit.Refused == refused {
			paths = append(paths, edit.Path)
		}
	}
	return paths
}

// save leaves out the objects in which everything could change, and all but a few of each kind.
func (r *recording) save(file string) error {
	const mostOfEachKind = 8
	var text bytes.Buffer
	counts := map[string]int{}
	for _, object := range *r {
		kind := object.Before.Get("kind").Str()
		if counts[kind] == mostOfEachKind || len(object.pathsOf(true)) == 0 {
			continue
		}
		counts[kind]++
		if err := json.NewEncoder(&text).Encode(object); err != nil {
			return err
		}
	}
	return os.WriteFile(file, text.Bytes(), 0o600)
}
