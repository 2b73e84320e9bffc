package edit_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/trellis/trellis/internal/core/edit"
	"github.com/trellis/trellis/internal/core/tree"
)

func TestSpelling(t *testing.T) {
	for _, c := range []struct{ name, source, edits, want string }{
		{"parents", "a: 1\n", `set b.c {"z":1,"y":["x"]}`, "a: 1\nb:\n  c:\n    z: 1\n    \"y\":\n    - x\n"},
		{
			"wide indent", "a:\n    b: 1\n", `append a.c {"k":1,"l":2}`,
			"a:\n    b: 1\n    c:\n        - k: 1\n          l: 2\n",
		},
		{
			"list style", "a:\n  -   k: 1\n", `append a {"k":2,"l":[{"m":3}]}`,
			"a:\n  -   k: 1\n  -   k: 2\n      l:\n        -   m: 3\n",
		},
		{"flat lists", "a: [x]\n", `set b.c ["ALL"]`, "a: [x]\nb:\n  c: [ALL]\n"},
		{"null parent", "a:   # why\nb: ~\n", "set a.x 1; set b.x 2", "a:   # why\n  x: 1\nb:\n  x: 2\n"},
		{"empty parent", "a: {} # why\nb: []\n", "set a.x 1; append b 2", "a: # why\n  x: 1\nb:\n- 2\n"},
		{"scalar", "a:   1  # why\nb: 'x'\nc:\n", `set a 2; set b "z"; set c "yes"`, "a:   2  # why\nb: 'z'\nc: 'yes'\n"},
		{"tag and anchor", "a: !!str 1\nb: &unused 2\n", "set a 3; set b 4", "a: 3\nb: &unused 4\n"},
		{"alias", "a: &x 1\nb: *x\nc: *x\n", "set b 2; remove c", "a: &x 1\nb: 2\n"},
		{"anchor's key", "a: &x 1\nb: *x\n", `rename a "c"; set b 1`, "c: &x 1\nb: *x\n"},
		{"beside a merge", "a: &x {k: 1}\nb:\n  <<: *x\n", "set b.l 2", "a: &x {k: 1}\nb:\n  <<: *x\n  l: 2\n"},
		{
			"only the difference", "a:\n  k: 1 # one\n  l: [x, z]\n", `set a {"l":["z"],"k":1,"m":2}`,
			"a:\n  k: 1 # one\n  l: [z]\n  m: 2\n",
		},
		{"map to scalar", "a: # one\n  k: 1 # two\nb: 2\n", "set a 3", "a: 3 # one\n# two\nb: 2\n"},
		{
			"comments below", "a:\n  k:\n    l: 1\n    # m: 2\n\n# next\nb: 1\n", "set a.x 1",
			"a:\n  k:\n    l: 1\n    # m: 2\n  x: 1\n\n# next\nb: 1\n",
		},
		{
			"block scalar", "a:\n  k: |+\n    # text\n\nb: >\n  x\n\n", "set a.l 1; set c 2",
			"a:\n  k: |+\n    # text\n\n  l: 1\nb: >\n  x\nc: 2\n\n",
		},
		{"unterminated scalar", "a: |\n  x", "set b 1", "b: 1\na: |\n  x"},
		{"header on its own line", "a:\n|\n  x\n", "set b 1", "a:\n|\n  x\nb: 1\n"},
		{"scalar left last", "a: |\n  x\nb: 1", "remove b", "a: |\n  x\n"},
		{
			"long last entry", "a: 1\nb:\n" + strings.Repeat("- x\n", 10), "set c 2",
			"a: 1\nc: 2\nb:\n" + strings.Repeat("- x\n", 10),
		},
		{
			"quote", "a: 0644 # mode\nb: [yes, 1.10]\nc:\n", "quote a; quote b[0]; quote b[1]; quote c",
			"a: \"0644\" # mode\nb: [\"yes\", \"1.10\"]\nc: \"\"\n",
		},
		{"strings", "a: 1\n", `set b ["12:30","a: b","x\ny","25%","--v=2","*","2027-01-02"]`,
			"a: 1\nb:\n- \"12:30\"\n- \"a: b\"\n- \"x\\ny\"\n- 25%\n- --v=2\n- \"*\"\n- \"2027-01-02\"\n"},
		{"rename", "\"a\": 1 # why\nb: {c: 2}\n", `rename a "x"; rename b.c "z"; set b.c 3`, "\"x\": 1 # why\nb: {z: 3}\n"},
		{
			"remove", "a: 1 # why\nb:\n- k: 1\n  l: 2\n- x\nc:\n  k: 1\n", "remove a; remove b[0].k; remove b[1]; remove c.k",
			"# why\nb:\n- l: 2\nc: {}\n",
		},
		{"exchange", "a:\n  min: 1\n", "remove a.min; set a.max 1", "a:\n  max: 1\n"},
		{"flow", "a: { k: 1, l: 2, m: 3 }\n", `remove a.k; remove a.m; set a.o.p "x"`, "a: { l: 2, o: { p: x } }\n"},
		{
			"flow lines", "a: {\n  k: 1 # why\n}\nb: [\n  x,\n]\n", `set a.l 2; append b "z"`,
			"a: {\n  k: 1, # why\n  l: 2\n}\nb: [\n  x,\n  z,\n]\n",
		},
		{"explicit key", "? a\n: k: 1\n", "set a.l 2", "? a\n: k: 1\n  l: 2\n"},
		{"markers", "%YAML 1.1\n--- # why\na: 1\n...\n", "set b 2", "%YAML 1.1\n--- # why\na: 1\nb: 2\n...\n"},
		{"document", "a: 1\n---\nb: 2\n", `add-document  {"k":{"l":1}}`, "a: 1\n---\nk:\n  l: 1\n---\nb: 2\n"},
		{"style of the file", "a: 1\n---\nb:\n   c: 2\n", "set k.l 1", "a: 1\nk:\n   l: 1\n---\nb:\n   c: 2\n"},
		{
			"compact JSON", `{"a":1.10,"b":{},"c":2}`, `quote a; set b.k ["<x>"]; remove c; set d null`,
			`{"a":"1.10","b":{"k":["<x>"]},"d":null}`,
		},
		{
			"indented JSON", "{\n\t\"a\": {},\n\t\"b\": 1\n}\n", `set a.k ["x"]; remove b`,
			"{\n\t\"a\": {\n\t\t\"k\": [\n\t\t\t\"x\"\n\t\t]\n\t}\n}\n",
		},
		{"JSON with a comment", "# why\n{\"a\": 1}\n", `set b "x"`, "# why\n{\"a\": 1, \"b\": \"x\"}\n"},
		{"List", "kind: List\nitems:\n- a: 1\n- a: 2\n", "set items[0].b 3", "kind: List\nitems:\n- a: 1\n  b: 3\n- a: 2\n"},
	} {
		t.Run(c.name, func(t *testing.T) { assert.Equal(t, c.want, applied(t, c.source, change(0, c.edits))) })
	}
}

func TestChangesCombine(t *testing.T) {
	const budget = `add-document  {"kind":"Budget"}`
	assert.Equal(t, "a:\n- k: 1\n  s:\n    x: true\n    c:\n      drop:\n      - ALL\n      add:\n      - NET\n"+
		"    z: 1\n---\nkind: Budget\n",
		applied(t, "a:\n- k: 1\n", changes("set a[0].s.x true", `append a[0].s.c.drop "ALL"`, budget, "set a[0].s.x true",
			`append a[0].s.c.drop "ALL"; append a[0].s.c.add "NET"`, "set a[0].s.z 1", budget)...))
	assert.Equal(t, "a: [z]\n", applied(t, "a: [w, x, z]\n", changes("remove a[0]", "remove a[1]", "remove a[0]")...))
}

func TestConflictsDeclineTheWholeChange(t *testing.T) {
	for _, c := range []struct{ winner, loser, want string }{
		{"set a.k 2", "set a.k 3", "a: {k: 2}\n"},
		{"set b.k 2", "set b.k 3", "a: {k: 1}\nb:\n  k: 2\n"},
		{"remove a.k", "quote a.k", "a: {}\n"},
		{"set a.l 2", "remove a", "a: {k: 1, l: 2}\n"},
		{`rename a "b"`, "set b.l 2", "b: {k: 1}\n"},
	} {
		all := changes(c.winner, `set first 1; add-document  {"k":1}; `+c.loser)
		loser := 1
		if strings.HasPrefix(c.winner, "rename") {
			all[0], all[1] = all[1], all[0]
			loser = 0
		}
		result, declined, err := edit.Apply([]byte("a: {k: 1}\n"), all)
		require.NoError(t, err)
		assert.Equal(t, c.want, string(result))
		assert.Equal(t, []edit.Declined{{Change: loser, Reason: "another fix changes the same field"}}, declined)
	}
}

func TestObstacleAgreesWithApply(t *testing.T) {
	const anchors = "top:\n  a: &x {k: 1, l: [1]}\nb: *x\nc:\n  <<: *x\n  own: 1\n"
	for _, c := range []struct{ source, edits, reason string }{
		{anchors, "set top.a.k 2", "anchor"},
		{anchors, "set top.a 2", "anchor"},
		{anchors, "remove top", "anchor"},
		{anchors, "set b.m 2", "anchor"},
		{anchors, "append c.l 2", "anchor"},
		{anchors, "quote c.k", "anchor"},
		{anchors, `rename c.k "m"`, "anchor"},
		{anchors, "remove c.own", "merges"},
		{`{"a": 1}`, `add-document  {"k":1}`, "JSON"},
		{"a: 1\na: 2\n", "remove a", "repeats"},
		{"a: 1\nb: 2\n", `rename a "b"`, "already"},
		{"a: 1\n", "set a.b 1", "an integer stands where the fix needs a map"},
		{"a: {}\n", "append a 1", "a map stands where the fix needs a list"},
		{"a: []\n", "set a[0].b 1", "no such item"},
		{"a: []\n", "quote a", "cannot be quoted"},
		{"a: 1\n", "remove b", "does not exist"},
		{"a: 1\n", "set a", "no value"},
		{"a: 1\n", "swap a 1", "unknown"},
		{"# nothing\n", "set a 1", "empty"},
	} {
		docs, err := tree.ParseAll([]byte(c.source))
		require.NoError(t, err)
		obstacle := edit.Obstacle(docs[0], change(0, c.edits).Edits)
		assert.Contains(t, obstacle, c.reason, c.edits)
		result, declined, err := edit.Apply([]byte(c.source), changes(c.edits))
		require.NoError(t, err)
		assert.Equal(t, []edit.Declined{{Reason: obstacle}}, declined, c.edits)
		assert.Equal(t, c.source, string(result))
	}
}

func TestWhatCannotBeEditedSparesTheRest(t *testing.T) {
	// The tree does not show that a key is an anchor, so only the check of the result finds it.
	const source = "&k a: 1\nb: *k\nc: [d: 1]\n---\n[broken\n---\ne: 1\n"
	all := append(changes("set x 1", `rename a "z"`, "set c[0].f 1", "set w 2"), change(1, "set x 1"),
		change(2, "set e 2"), change(3, "set x 1"))
	result, declined, err := edit.Apply([]byte(source), all)
	require.NoError(t, err)
	assert.Equal(t, "&k a: 1\nb: *k\nc: [d: 1]\nx: 1\nw: 2\n---\n[broken\n---\ne: 2\n", string(result))
	var indices []int
	for _, d := range declined {
		indices = append(indices, d.Change)
	}
	assert.Equal(t, []int{1, 2, 4, 6}, indices)
}

func TestInvalidBytesAreNotRewritten(t *testing.T) {
	for _, source := range []string{"\xef\xbb\xbfa: 1 # \xff\n", "\xff\xfea\x00:\x00 \x001\x00 \x00#\x00\x00\xd8\n\x00"} {
		result, declined, err := edit.Apply([]byte(source), changes("set a 2"))
		require.NoError(t, err)
		assert.Equal(t, source, string(result))
		assert.Len(t, declined, 1)
	}
}

func fixture(t *testing.T, name string) string {
	content, err := os.ReadFile("../../../testdata/cases/" + name)
	require.NoError(t, err)
	return string(content)
}

const nonRoot = "set spec.template.spec.containers[0].securityContext.runAsNonRoot true"

func TestLineEndsStay(t *testing.T) {
	for name, ending := range map[string]string{"crlf.yaml": "\r\n", "mixed.yaml": "\n"} {
		source := fixture(t, "31-crlf/"+name)
		want := strings.Replace(source, "mode: plain"+ending, "mode: plain"+ending+"  level: high"+ending, 1) +
			"          runAsNonRoot: true" + ending
		assert.Equal(t, want, applied(t, source, change(1, nonRoot), change(0, `set data.level "high"`)), name)
	}
}

func TestEncodingStays(t *testing.T) {
	const line = "          runAsNonRoot: true\n"
	source := fixture(t, "32-bom/utf8.yaml")
	assert.Equal(t, source+line, applied(t, source, change(0, nonRoot)))

	utf16 := func(order unicode.Endianness, text string) string {
		encoded, err := unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().String(text)
		require.NoError(t, err)
		return encoded
	}
	little, big := fixture(t, "32-bom/utf16le.yaml"), utf16(unicode.BigEndian, source)
	assert.Equal(t, little+utf16(unicode.LittleEndian, line), applied(t, little, change(0, nonRoot)))
	assert.Equal(t, big+utf16(unicode.BigEndian, line), applied(t, big, change(0, nonRoot)))
}

func TestOnlyTheNeededLinesChange(t *testing.T) {
	source := fixture(t, "41-fix-keeps-the-file.yaml")
	var all []edit.Change
	for container := range 3 {
		all = append(all, change(0,
			fmt.Sprintf("set spec.containers[%d].securityContext.allowPrivilegeEscalation false", container)))
	}
	all = append(all, change(1, `set data.level "high"`))
	want := strings.Replace(source, "1.4.2'}", "1.4.2', securityContext: {allowPrivilegeEscalation: false}}", 1) +
		"\n  level: high"
	for range 2 {
		result, declined, err := edit.Apply([]byte(source), all)
		require.NoError(t, err)
		assert.Equal(t, want, string(result))
		require.Len(t, declined, 2)
		assert.Contains(t, declined[1].Reason, "anchor")
		source = string(result)
	}
}

// BenchmarkApply makes one change to each workload. The time a workload should not grow with their number.
func BenchmarkApply(b *testing.B) {
	const workload = `{"kind":"Deployment","spec":{"template":{"spec":{"containers":[{"name":"main","image":"app:1"}]}}}}`
	const block = "kind: Deployment\nspec:\n  template:\n    spec:\n      containers:\n      - name: main # why\n" +
		"        image: app:1\n"
	for _, count := range []int{500, 5000} {
		var each, inList []edit.Change
		for i := range count {
			each = append(each, change(i, nonRoot))
			inList = append(inList, change(0, strings.Replace(nonRoot, "spec", fmt.Sprintf("items[%d].spec", i), 1)))
		}
		item := "- " + strings.ReplaceAll(strings.TrimSpace(block), "\n", "\n  ") + "\n"
		run := func(name, source string, all []edit.Change) {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				for b.Loop() {
					applied(b, source, all...)
				}
			})
		}
		run("stream", strings.Repeat("---\n"+block, count), each)
		run("list", "items:\n"+strings.Repeat(item, count), inList)
		run("json", `{"items":[`+strings.Repeat(workload+",", count-1)+workload+"]}", inList)
	}
}

func BenchmarkObstacle(b *testing.B) {
	docs, err := tree.ParseAll([]byte("spec: {template: {spec: {containers: [{name: main}]}}}"))
	require.NoError(b, err)
	edits := change(0, nonRoot).Edits
	for b.Loop() {
		if obstacle := edit.Obstacle(docs[0], edits); obstacle != "" {
			b.Fatal(obstacle)
		}
	}
}
