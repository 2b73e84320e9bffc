package tree_test

import (
	"bufio"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/testkit"
)

// asKubectl reads a stream with the libraries that kubectl uses,
// and returns the JSON of each document that is not empty.
func asKubectl(stream string) (docs []string, err error) {
	reader := utilyaml.NewYAMLReader(bufio.NewReader(strings.NewReader(stream)))
	for {
		text, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return docs, nil
		}
		if err == nil {
			text, err = yaml.YAMLToJSON(text)
		}
		if err != nil {
			return nil, err
		}
		if string(text) != "null" {
			docs = append(docs, string(text))
		}
	}
}

// asTrellis counts as a refusal any flaw but a duplicate key, which kubectl resolves.
func asTrellis(stream string) (docs []string, err error) {
	parsed, err := tree.ParseAll([]byte(stream))
	for _, doc := range parsed {
		if at := slices.IndexFunc(doc.Flaws, func(flaw tree.Flaw) bool { return !flaw.Duplicate }); at >= 0 {
			return nil, errors.New(doc.Flaws[at].Message)
		}
		if doc.Root != nil {
			docs = append(docs, string(doc.Root.JSON()))
		}
	}
	return docs, err
}

func requireAgreement(t require.TestingT, stream string) {
	want, refusal := asKubectl(stream)
	got, err := asTrellis(stream)
	if refusal != nil {
		require.Error(t, err, "kubectl says: %v\n%s", refusal, stream)
		return
	}
	require.NoError(t, err, stream)
	require.Len(t, got, len(want), stream)
	for i := range want {
		require.JSONEq(t, want[i], got[i], stream)
	}
}

var scalars = rapid.OneOf(
	rapid.SampledFrom(strings.Fields(`~ null Null y n Y yes No on OFF true False TRUE tRUE 0 -0 +1 007 08 0644
		0o17 0x1F 0X1f 0b11 -0b11 1_000 1__0 _1 1.0 1.5 -.5 .5 5. 1e3 1E+3 1e-7 1e21 1e999  1:30 0x 1.2.3
		2001-12-14 2001-12-14T21:59:43Z 9223372036854775807 9223372036854775808 18446744073709551616
		"yes" '010' "a\tb" 'it''s' é plain - . = 100m 1Gi 0x1p2`)),
	rapid.SampledFrom([]string{
		"!!str 5", "!!int '5'", "!!float 1", "!!bool yes", "!!null ~", "!!int x", "!!binary aGk=", "!own 5", "two words",
	}),
	rapid.StringMatching(`[-+]?[0-9][0-9_.eExobf+-]{0,6}`),
)

type generator struct {
	*rapid.T
	anchors []string
}

func (g *generator) value(indent string, depth int) string {
	switch shape := rapid.IntRange(0, min(8, 2+2*depth)).Draw(g.T, "shape"); shape {
	case 0, 1:
		return " " + scalars.Draw(g.T, "scalar") + rapid.SampledFrom([]string{"", " # note"}).Draw(g.T, "comment") + "\n"
	case 2:
		if len(g.anchors) == 0 {
			return "\n"
		}
		return " *" + rapid.SampledFrom(g.anchors).Draw(g.T, "alias") + "\n"
	case 3:
		header := rapid.SampledFrom([]string{"|", "|-", "|+", ">", ">-"}).Draw(g.T, "header")
		return " " + header + "\n" + indent + "  one\n" + indent + "  ---\n\n"
	case 4:
		return " {k: " + scalars.Draw(g.T, "entry") + " , l: [" + scalars.Draw(g.T, "item") + " ]}\n"
	case 5:
		return "\n" + indent + "-" + g.value(indent+"  ", depth-1) + indent + "-" + g.value(indent+"  ", depth-1)
	default:
		text := "\n" + g.mapping(indent+"  ", depth-1)
		name := "a" + strings.Repeat("x", len(g.anchors))
		g.anchors = append(g.anchors, name)
		return " &" + name + text
	}
}

func (g *generator) mapping(indent string, depth int) (text string) {
	for range rapid.IntRange(1, 4).Draw(g.T, "entries") {
		key := rapid.SampledFrom([]string{"a", "b", "c", "on", "0x10", "1.5", `"<<"`, "<<"}).Draw(g.T, "key")
		if key != "<<" || len(g.anchors) == 0 {
			text += indent + key + ":" + g.value(indent, depth)
		} else if sources := rapid.SliceOfN(rapid.SampledFrom(g.anchors), 1, 2).Draw(g.T, "merged"); len(sources) == 1 {
			text += indent + "<<: *" + sources[0] + "\n"
		} else {
			text += indent + "<<: [*" + strings.Join(sources, ", *") + "]\n"
		}
	}
	return text
}

func TestGeneratedDocumentsMeanWhatTheyMeanToKubectl(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			stream := rapid.SampledFrom([]string{"", "---\n", "# top\n---\n---\n"}).Draw(t, "start") +
				(&generator{T: t}).mapping("", 3) + "--- # next\n" + (&generator{T: t}).mapping("", 1)
			if rapid.Bool().Draw(t, "crlf") {
				stream = strings.ReplaceAll(stream, "\n", "\r\n")
			}
			requireAgreement(t, stream)
		}
	})
}

func TestScalarsMeanWhatTheyMeanToKubectl(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, scalar := range rapid.SliceOfN(scalars, 50, 50).Draw(t, "scalars") {
			requireAgreement(t, "key: "+scalar+"\n")
		}
	})
}

func TestOddTextMeansWhatItMeansToKubectl(t *testing.T) {
	for _, stream := range []string{
		"a: .inf\n", "a: -.Inf\n", "a: .nan\n", "a: [-]\n", "a: [-, b]\n", "a: {b: -}\n", "a: [--flag, -v]\n",
		"a: [http://host:80/x]\n", "a: {b:c}\n", "a: [b?]\n", "a: [?]\n", "a: [:80]\n",
		"a: |\n  text", "a: \"b\n  c\"\n", "a:\t1\n", "a: b\t# c\n", "a: 1\n...\n", "a: 1\n---#c\nb: 2\n", "--- a: 1\n",
		"a: {{ .Value }}\n",
		"a: &x.y 1\nb: *x.y\n", "a: &x 1\nb: &x 2\nc: *x\n", "a: &x [*x]\n", "a: \"\\/\"\n", "? a\n: 1\n", "a: 'b'#c\n",
		"a: [\n  b,\n]\n", "a:\n  b: [\nc]\n", "a:\n  b: \"c\nd\"\n", "a: @b\n", "a: b: c\n", "~: 1\n", "a: 1\n\t\nb: 2\n",
		"a: |\n\tb\n",
	} {
		t.Run(stream, func(t *testing.T) { requireAgreement(t, stream) })
	}
}

func TestCorpusMeansWhatItMeansToKubectl(t *testing.T) {
	for _, text := range testkit.Read(t, filepath.Join(testkit.Corpus(t), "*", "*.yaml")) {
		requireAgreement(t, text)
	}
}

// FuzzParse holds that nothing is lost in splitting, that an error has a place,
// and that a tree survives packing and JSON.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"a: &x {b: [1, yes]}\nc: {<<: *x}\n---\n- |\n  text\n", `{"a": ["\ud83d\ude00", 1e3]}` + "\n{}", "\xff\xfea\x00:\x00",
		"%YAML 1.1\n---\n? [a]\n", "a: 'b",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, stream string) {
		var whole strings.Builder
		for doc, err := range tree.Split(strings.NewReader(stream)) {
			require.NoError(t, err)
			whole.Write(doc.Text)
			if err := doc.Parse(); err != nil {
				var failure *tree.Error
				require.ErrorAs(t, err, &failure)
				require.GreaterOrEqual(t, failure.Pos.Line, doc.Line)
				continue
			}
			if doc.Root == nil {
				continue
			}
			if packed, ok := tree.Pack(doc.Root); ok {
				require.True(t, tree.Equal(doc.Root, packed.Unpack()))
			}
			again, err := tree.From(doc.Root)
			require.NoError(t, err)
			require.Equal(t, doc.Root.Kind, again.Kind)
		}
		if stream == "" || stream[0] < 0x80 {
			assert.Equal(t, stream, whole.String())
		}
	})
}
