package defaulting_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/defaulting"
)

type Tuning struct {
	Burst int `json:"burst" since:"1.120"`
}

type lately struct {
	Mode string `json:"mode"`
}

// own is a user's configuration, in the shapes that the built-in ones lack.
type own struct {
	*metav1.TypeMeta `json:",inline"`
	*Tuning
	lately  `since:"1.130"`
	Runtime Tuning `json:"-" since:"1.120"`
	Workers int
	Limit   int64             `json:"limit,string"`
	ByName  map[string]Tuning `json:"byName"`
	Pair    [1]Tuning
}

// DeepCopyObject is shallow, which is enough here.
func (o *own) DeepCopyObject() runtime.Object { return new(*o) }
func (o *own) SetDefaults(int)                { o.Workers = max(o.Workers, 1) }
func (*own) Check(*component.Report) error    { return nil }
func (*own) Describe() component.Description {
	return component.Description{GroupVersionKind: ownKind.GroupVersionKind()}
}

var ownKind = &metav1.TypeMeta{APIVersion: "a.example/v1", Kind: "Own"}

func TestOwnTypesAreReadAsByEncodingJSON(t *testing.T) {
	got, err := defaulting.DecodeAs[own]([]byte(`{burst: 3, mode: fast, Workers: 4, limit: "5"}`))
	require.NoError(t, err)
	assert.Equal(t, &own{TypeMeta: ownKind, Tuning: &Tuning{3}, lately: lately{"fast"}, Workers: 4, Limit: 5}, got)

	got, err = defaulting.DecodeAs[own]([]byte(`{"-": {burst: 1}, Runtime: {burst: 1}}`))
	assert.EqualError(t, err, "- is an unknown field\nRuntime is an unknown field")
	assert.Equal(t, &own{TypeMeta: ownKind, Workers: 1}, got)
}

func TestNewerFieldsAreClearedInEveryShape(t *testing.T) {
	got, err := defaulting.Default(&own{
		Tuning: &Tuning{1}, lately: lately{"fast"}, Runtime: Tuning{1},
		ByName: map[string]Tuning{"b": {1}, "a": {1}}, Pair: [1]Tuning{{1}},
	}, defaulting.ForRelease(119))
	assert.EqualError(t, err, `burst is new in 1.120, so 1.119 ignores it
mode is new in 1.130, so 1.119 ignores it
byName[a].burst is new in 1.120, so 1.119 ignores it
byName[b].burst is new in 1.120, so 1.119 ignores it
Pair[0].burst is new in 1.120, so 1.119 ignores it`)
	assert.Equal(t, &own{
		TypeMeta: ownKind, Tuning: &Tuning{}, Runtime: Tuning{1}, Workers: 1,
		ByName: map[string]Tuning{"a": {}, "b": {}},
	}, got)
}

func TestWhatCannotBeDefaultedIsAnError(t *testing.T) {
	for _, config := range []component.Configuration{nil, (*configuration)(nil), (*own)(nil)} {
		_, err := defaulting.Default(config)
		assert.EqualError(t, err, "the configuration is nil")
		assert.ErrorContains(t, component.Complete(config, 100).ToAggregate(), "the configuration is nil")
	}
	_, err := defaulting.Default(&configuration{}, nil)
	assert.EqualError(t, err, "an option is nil")

	type extended struct{ *own }
	_, err = defaulting.Default(&extended{&own{}})
	assert.ErrorContains(t, err, "needs a DeepCopyObject method")
	got, err := defaulting.DecodeAs[extended]([]byte("{}"))
	assert.EqualError(t, err, "TypeMeta is behind a nil embedded pointer to an unexported type")
	assert.Nil(t, got)
}
