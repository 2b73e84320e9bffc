package result

import "encoding/json"

// Action says what becomes of an object or a field.
type Action string

// The actions. Only a list is Reordered.
const (
	Added     Action = "added"
	Removed   Action = "removed"
	Changed   Action = "changed"
	Reordered Action = "reordered"
)

// Change is a deployed object that differs between two states. None of its texts holds a secret.
type Change struct {
	Action Action `json:"action"`
	// Object, Group, File and Line are those of the later state, unless the object is removed.
	Object Object `json:"object"`
	Group
	File string `json:"file"`
	Line int    `json:"line"`
	// RestartsPods says that running pods are replaced. If the pod template changes and they are not, NoRestart says why.
	RestartsPods bool   `json:"restartsPods"`
	NoRestart    string `json:"noRestart,omitempty"`
	// Fields are set for a changed object, and Content, as it is written, for any other.
	Fields  []FieldChange   `json:"fields,omitempty"`
	Content json.RawMessage `json:"content,omitempty"`
}

// Group is what deploys an object. It has at most one of Cluster, Overlay and Release, and none for a plain file.
type Group struct {
	Cluster string `json:"cluster,omitempty"`
	Overlay string `json:"overlay,omitempty"`
	Release string `json:"release,omitempty"`
	// Owner is the Kustomization, HelmRelease or Application, such as HelmRelease shop/cart.
	Owner string `json:"owner,omitempty"`
}

// FieldChange is one difference between the defaulted values of an object.
type FieldChange struct {
	Action Action `json:"action"`
	// Path names a list's item by its key, as in spec.containers[name=app].image, or else by its index. That is the
	// index in the earlier list, unless the item itself is added.
	Path string `json:"path"`
	// Index is set for an added item, and is its place in the later list.
	Index *int `json:"index,omitempty"`
	// Before and After are masked, and so may be equal. Of a reordered list with keys, they have the keys that stay.
	Before json.RawMessage `json:"before,omitempty"`
	After  json.RawMessage `json:"after,omitempty"`
	// Lines is the unified diff of a text of several lines.
	Lines []string `json:"lines,omitempty"`
}

// ChangeCounts counts the objects of a comparison.
type ChangeCounts struct {
	Added   int `json:"added"`
	Removed int `json:"removed"`
	Changed int `json:"changed"`
	// Restarted are the changed ones that restart their pods.
	Restarted int `json:"restarted"`
	// Uncompared are those of the earlier state that may still be in what could not be read of the later one.
	Uncompared int `json:"uncompared"`
}
