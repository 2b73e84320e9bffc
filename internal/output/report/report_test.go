package report

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/url"
	"os"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/trellis/trellis/check/result"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/finding"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func sample() *Report {
	api := result.Object{APIVersion: "apps/v1", Kind: "Deployment", Namespace: "shop", Name: "api"}
	return &Report{
		Findings: []result.Finding{{
			Rule: "pss-baseline/privileged", Severity: result.Error, Message: `container "api" is privileged`,
			File: "deploy/api.yaml", Line: 21, Column: 11, Path: "spec.template.spec.containers[0].securityContext.privileged",
			Object: api, Container: "api", Help: "remove it", Fix: result.Unsafe, Fingerprint: "9f2c41d07be3a615",
			Excerpt: "          privileged: true",
		}, {
			Rule: "own/replicas", Severity: result.Note, Message: "one replica | 100% down with {node}",
			File: "deploy/api.yaml", Line: 30, Column: 3,
			Object: api, Via: []string{"east", "west"}, Fix: result.Safe, Fingerprint: "00000000000000aa",
		}, {
			Rule: finding.Unreadable, Severity: result.Warning, Message: "the symbolic link is broken", File: "./old link, v1",
			Help: "remove it", Fingerprint: "00000000000000aa",
		}},
		Summary: result.Summary{
			Files: 1, Objects: 3, Skipped: 2, Errors: 1, Warnings: 1, Notes: 1, Fixable: 1, UnsafeFixable: 1,
		},
		Rules: []Rule{{ID: "own/replicas"},
			{ID: "pss-baseline/privileged", Title: "Privileged container", Why: "It owns the node.", Help: "remove it"}},
		Version: "1.0.0",
	}
}

func written(t *testing.T, format string, r *Report) string {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, Write(&out, format, r, false))
	return out.String()
}

func TestGolden(t *testing.T) {
	for _, format := range Formats() {
		file, got := "testdata/"+format+".golden",
			written(t, format, sample())+"=== no findings\n"+written(t, format, &Report{})
		if *update {
			require.NoError(t, os.WriteFile(file, []byte(got), 0o644))
		}
		want, err := os.ReadFile(file)
		require.NoError(t, err)
		assert.Equal(t, string(want), got, format)
	}
}

func everywhere(text string) *Report {
	return &Report{Findings: []result.Finding{{
		Rule: text, Severity: result.Error, Message: text, File: text, Line: 1, Column: 2, Path: text,
		Object: result.Object{Kind: text, Name: text}, Via: []string{text}, Help: text, Excerpt: text,
	}}, Rules: []Rule{{text, text, text, text}}}
}

func FuzzUsersTextStaysText(f *testing.F) {
	for _, text := range []string{
		"a\n::error::b", "::add-mask::a", " \u00a0::error::a", ":", "a##[error]b", "##vso[task.complete]",
		"\x1b[2J\x1b]0;a\a", "\u009b2J\x7f",
		"a\u202eb\u2066\u2028", "\xff\xc3", "\x00\ufffe\U000e0001", "]]><a b='&'>", "`a`` | <img> @b \\|", "%0A,line=9",
		"c:d e#f?%",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range Formats() {
			out := written(t, format, everywhere(text))
			require.True(t, utf8.ValidString(out), format)
			assert.NotRegexp(t, `##(vso)?\[`, out, format)
			assert.False(t, strings.ContainsFunc(out, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }), format)
			commands := 0
			for line := range strings.Lines(out) {
				if strings.HasPrefix(strings.TrimSpace(line), "::") {
					commands++
				}
			}
			assert.Equal(t, format == "github", commands == 1, format)
			assert.Less(t, commands, 2, format)
		}
		var decoded struct{ Findings []struct{ Message string } }
		require.NoError(t, json.Unmarshal([]byte(written(t, "json", everywhere(text))), &decoded))
		assert.Equal(t, string([]rune(text)), decoded.Findings[0].Message)

		var suites junitSuites
		require.NoError(t, xml.Unmarshal([]byte(written(t, "junit", everywhere(text))), &suites))
		assert.Equal(t, Printable(text), suites.Suites[0].Cases[0].Failure.Message)

		uri, err := url.Parse(fileURI(text))
		require.NoError(t, err)
		assert.Equal(t, repositoryPath(text), uri.Path)
	})
}

func TestPrintable(t *testing.T) {
	for text, want := range map[string]string{
		`é 日本 a::b [c] \d`: `é 日本 a::b [c] \d`, "a\tb\r\n": `a\tb\r\n`, "\x1b[0m\xff": `\x1b[0m\xff`,
		"\u202e\u0085": `\u202e\u0085`, " ::a": ` \x3a:a`, "##[a]": `##\x5ba]`,
	} {
		assert.Equal(t, want, Printable(text))
	}
}

func TestCodeSpan(t *testing.T) {
	assert.Equal(t, "`<b> @a`", codeSpan("<b> @a"))
	assert.Equal(t, "``` `a`` ```", codeSpan("`a``"))
	assert.Equal(t, "`\\x5c|\\n`", codeSpan("\\|\n"))
}

func TestCaret(t *testing.T) {
	for _, before := range []string{"", "\t\t", "é: ", "\x1b", strings.Repeat("é", 119), strings.Repeat("a", 200_000)} {
		for _, after := range []string{"", strings.Repeat("b", 200_000)} {
			r := &Report{
				Findings: []result.Finding{{Line: 12, Column: utf8.RuneCountInString(before) + 1, Excerpt: before + "X" + after}},
			}
			lines := strings.Split(written(t, "text", r), "\n")
			assert.Equal(t, 'X', []rune(lines[1])[strings.Index(lines[2], "^")])
			assert.Less(t, utf8.RuneCountInString(lines[1]), 140)
		}
	}
	assert.Equal(t, 5, cells("日本e\u0301"))
	assert.Contains(t, written(t, "text", &Report{Findings: []result.Finding{{Line: 1, Column: 900, Excerpt: "ab"}}}),
		"|   ^")
}

func TestColour(t *testing.T) {
	for _, format := range Formats() {
		var out bytes.Buffer
		require.NoError(t, Write(&out, format, sample(), true))
		assert.Equal(t, format == "text" || format == "concise", strings.Contains(out.String(), red), format)
		plain := strings.NewReplacer(bold, "", faint, "", red, "", yellow, "", cyan, "", reset, "").Replace(out.String())
		assert.Equal(t, written(t, format, sample()), plain)
	}
}

type fullDisk struct{}

var errFull = errors.New("no space left")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func many(count int) *Report {
	r := sample()
	first := r.Findings[0]
	r.Findings = nil
	for i := range count {
		first.File, first.Line, first.Fingerprint = fmt.Sprintf("team/app-%05d.yaml", i/4), i%4+1, fmt.Sprintf("%016x", i)
		r.Findings = append(r.Findings, first)
	}
	return r
}

func TestErrors(t *testing.T) {
	for _, format := range Formats() {
		require.ErrorIs(t, Write(fullDisk{}, format, &Report{}, false), errFull, format)
		require.ErrorIs(t, Write(fullDisk{}, format, many(1000), false), errFull, format)
	}
	require.ErrorContains(t, Write(io.Discard, "yaml", &Report{}, false), `unknown format "yaml"`)
}

func BenchmarkWrite(b *testing.B) {
	r := many(15_000)
	for _, format := range Formats() {
		b.Run(format, func(b *testing.B) {
			for b.Loop() {
				require.NoError(b, Write(io.Discard, format, r, false))
			}
		})
	}
}
