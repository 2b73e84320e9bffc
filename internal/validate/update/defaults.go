package update

import (
	"encoding/base64"
	"reflect"
	"slices"

	"github.com/trellis/trellis/internal/core/tree"
)

// fillDefaults fills in those of one struct.
func (f fields) fillDefaults(typ reflect.Type, _ int) {
	switch typ.Name() {
	case "Secret":
		f.fill("type", text("Opaque"))
		f.foldStringData()
	case "PersistentVolumeClaimSpec":
		f.fill("volumeMode", text("Filesystem"))
	case "StatefulSetSpec":
		f.fill("podManagementPolicy", text("OrderedReady"))
	}
}

// foldStringData encodes no unknown value, so that it can still be recognised.
func (f fields) foldStringData() {
	written := f.Get("stringData")
	isUnreadable := func(entry tree.Node) bool { return entry.Kind != tree.String && entry.Kind != tree.Null }
	if !written.Is(tree.Map) || slices.ContainsFunc(written.Children, isUnreadable) ||
		f.Get("data") != nil && !f.Get("data").Is(tree.Map) {
		return
	}
	entries := written.Children
	f.remove("stringData")
	data := f.open("data")
	data.Children = slices.DeleteFunc(data.Children, keyIn(entries))
	for _, entry := range entries {
		if !isUnknown(&entry) {
			entry.Text = base64.StdEncoding.EncodeToString([]byte(entry.Str()))
		}
		entry.Kind = tree.String
		data.Children = append(data.Children, entry)
	}
}

func keyIn(entries []tree.Node) func(tree.Node) bool {
	known := byKey(entries)
	return func(entry tree.Node) bool { return known[entry.Key] != nil }
}
