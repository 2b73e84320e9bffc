package strict_test

import (
	"encoding/json"
	"fmt"
	"math"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"
	kjson "sigs.k8s.io/json"

	"github.com/trellis/trellis/defaulting/strict"
)

type Shared struct {
	Region   string `json:"region"`
	Shadowed []int  `json:"shadowed"`
	Twice    string
	Named    map[string]int `json:"Winner"`
}

type other struct {
	Twice   string
	Winner  []int
	Visible bool `json:"visible"`
}

type hidden struct {
	Behind string `json:"behind"`
}

type wrappedQuantity struct{ resource.Quantity }

type sample struct {
	*Shared
	other
	*hidden
	Shadowed  map[string]int `json:"shadowed"`
	Skipped   string         `json:"-"`
	Untagged  int
	OnlyOmit  int    `json:",omitempty"`
	Quoted    int64  `json:"quoted,string"`
	Big       uint64 `json:"big"`
	private   string
	Bytes     []byte                        `json:"bytes"`
	Pair      [2]int                        `json:"pair"`
	ByNumber  map[int]string                `json:"byNumber"`
	Address   netip.Addr                    `json:"address"`
	Port      intstr.IntOrString            `json:"port"`
	Free      any                           `json:"free"`
	Periods   []metav1.Duration             `json:"periods"`
	Children  []*sample                     `json:"children"`
	Amount    *resource.Quantity            `json:"amount"`
	Amounts   []wrappedQuantity             `json:"amounts"`
	AmountsBy map[string]*resource.Quantity `json:"amountsBy"`
}

func lines(errs field.ErrorList) []string {
	var all []string
	for _, err := range errs {
		all = append(all, err.Field+" "+err.Detail)
	}
	return all
}

func TestEveryKeyAndValueIsJudgedAsByTheDecoder(t *testing.T) {
	keys := strings.Fields(`region shadowed Twice Winner Named visible behind Skipped - Untagged untagged OnlyOmit
		quoted big private bytes pair byNumber address port free periods children amount amounts amountsBy
		Shared other`)
	values := strings.Fields(`null true 7 -7 7.0 1.5 18446744073709551615 "7" "1s" "YQ==" "::1" "" [] {} [1] [1,2,"x"]
		["1s"] [null] {"1":"a"} {"a":1} {"a":"1"} [{"region":"a"}] [{"zzz":1}] [{"quoted":1}]`)
	accepted := 0
	for _, key := range keys {
		for _, value := range values {
			text := fmt.Sprintf(`{%q:%s}`, key, value)
			var want, got sample
			unknown, refusal := kjson.UnmarshalStrict([]byte(text), &want)
			leftOut, err := strict.Unmarshal([]byte(text), &got)
			require.NoError(t, err, text)
			require.Equal(t, refusal == nil && len(unknown) == 0, len(leftOut) == 0, text)
			if refusal == nil {
				accepted++
				assert.Len(t, leftOut, len(unknown), text)
				assert.Equal(t, want, got, text)
			}
		}
	}
	assert.Positive(t, accepted)
}

func TestEveryFaultIsNamedAndTheRestIsStored(t *testing.T) {
	got := sample{private: "kept"}
	leftOut, err := strict.Unmarshal([]byte(`{
		"region": "eu", "Skipped": "x", "Twice": "x", "untagged": 1, "behind": "x", "quoted": 5, "bytes": "hunter2",
		"big": 18446744073709551615, "byNumber": {"1": "a", "x": "b", "2": 2}, "address": "hunter2", "port": true,
		"periods": ["1d", "1s"], "children": [1, {"Untagged": "x", "quoted": "5"}], "private": "x"
	}`), &got)
	require.NoError(t, err)
	assert.Equal(t, []string{
		"Skipped is an unknown field",
		"Twice is an unknown field",
		"address must be a value that the type netip.Addr accepts",
		"behind cannot be set, because it is behind an embedded pointer to an unexported type",
		"byNumber[2] must be a string",
		"byNumber[x] has a key that does not fit the type int",
		"bytes must be padded base64 text",
		"children[0] must be a mapping",
		"children[1].Untagged must be a number that fits the type int",
		"periods[0] must be a duration such as 30s or 1h30m, of at most 292 years",
		"port must be an integer or a string",
		"private is an unknown field",
		"quoted must be a string that holds a number that fits the type int64",
		"untagged is an unknown field; did you mean Untagged?",
	}, lines(leftOut))
	assert.Equal(t, sample{
		Shared: &Shared{Region: "eu"}, Big: math.MaxUint64, ByNumber: map[int]string{1: "a"}, private: "kept",
		Periods: []metav1.Duration{{}, {Duration: time.Second}}, Children: []*sample{nil, {Quoted: 5}},
	}, got)
}

func TestHugeQuantitiesNeverReachTheParser(t *testing.T) {
	const detail = " must be a quantity such as 100, 500m or 2Gi"
	leftOut, err := strict.Unmarshal([]byte(`{"region": "1e-999999999", "amount": 1e-999999999,
		"amounts": ["1e-999999999 "], "amountsBy": {"a": "1E999999999", "b": "1Ei"}}`), &sample{})
	require.NoError(t, err)
	assert.Equal(t, []string{"amount" + detail, "amounts[0]" + detail, "amountsBy[a]" + detail}, lines(leftOut))

	for text, huge := range map[string]bool{
		"5000": false, "2E": false, "1e999": false, "1e-0001": false, strings.Repeat("1", 1000): false,
		"1e1000": true, "1e-1000": true, "1e99999999999999999999": true, strings.Repeat("1", 1001): true,
	} {
		assert.Equal(t, huge, strict.IsHugeQuantity(text), "%.30s", text)
	}
}

func TestRefusals(t *testing.T) {
	for text, message := range map[string]string{"": "not JSON", "{} {}": "not JSON", "[]": "not a JSON object"} {
		_, err := strict.Unmarshal([]byte(text), &sample{})
		assert.ErrorContains(t, err, message, text)
	}
	for _, target := range []any{nil, sample{}, (*sample)(nil)} {
		_, err := strict.Unmarshal([]byte("{}"), target)
		assert.ErrorContains(t, err, "must be a pointer")
	}
}

func unknownKeys(t testing.TB, count int) []byte {
	entries := map[string]int{}
	for i := range count {
		entries[fmt.Sprint("key", i)] = i
	}
	text, err := json.Marshal(entries)
	require.NoError(t, err)
	return text
}

func TestEachOfManyUnknownKeysIsListedAtTheSameCost(t *testing.T) {
	allocations := func(count int) float64 {
		text := unknownKeys(t, count)
		return testing.AllocsPerRun(1, func() {
			leftOut, err := strict.Unmarshal(text, &sample{})
			require.NoError(t, err)
			require.Equal(t, count, len(leftOut))
		})
	}
	assert.Less(t, allocations(30_000), 12*allocations(3_000))
}

func BenchmarkUnknownKeys(b *testing.B) {
	for _, count := range []int{5_000, 50_000} {
		text := unknownKeys(b, count)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				_, err := strict.Unmarshal(text, &sample{})
				require.NoError(b, err)
			}
		})
	}
}
