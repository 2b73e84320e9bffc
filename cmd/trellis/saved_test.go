package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

// hiddenRemark also matches the spaces that end a line.
var hiddenRemark = regexp.MustCompile(`( +# (<|\\u003c)hidden(>|\\u003e))| +\B`)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			saved, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
			require.NoError(t, err)
			return saved
		}
	}
	files := map[string]string{
		"my files (2)/Café.YAML": fixture(t, "pod.yaml") + "---\n" + fixture(t, "deployment.yaml"),
		"configuration.Yml":      strings.Replace(fixture(t, "configuration.yaml"), "20", "-1", 1),
		".trellis.yaml": "version: 1\nbaseline: baseline.txt\nexceptions:\n- rule: ha/host-spread\n" +
			"  reason: déjà vu\n",
	}
	t.Chdir(folderOf(t, files))
	files["baseline.txt"] = "version: 1\naccepted:\n"
	for _, f := range run("", "check", "--format", "json", "--baseline", fileOf(t, files["baseline.txt"])).findings(t) {
		if f.Rule == "ha/pdb-missing" {
			files["baseline.txt"] += "- " + f.Fingerprint + "\n"
		}
	}
	t.Chdir(folderOf(t, files))
	want := run("", "check", "--format", "json")
	require.Equal(t, []string{"config/suspicious", "pss-baseline/host-namespaces"}, want.rules(t))
	survivals := func() (all []outcome) {
		for _, command := range surviveCommands() {
			got := run("", command...)
			// The page shows lines, and says where they have a remark.
			got.stdout = hiddenRemark.ReplaceAllString(got.stdout, "")
			all = append(all, got)
		}
		return append(all, outcome{stdout: hiddenRemark.ReplaceAllString(survivalOf(t, "."), "")})
	}
	wantSurvivals := survivals()
	require.Contains(t, wantSurvivals[0].stdout, "Deployment shop/cart")

	for name, save := range map[string]func(string) string{
		"CRLF":             strings.NewReplacer("\n", "\r\n").Replace,
		"trailing spaces":  strings.NewReplacer("\n", "  \n").Replace,
		"accented remarks": strings.NewReplacer("\n", " # größer 慌\n").Replace,
		"UTF-8 mark":       func(text string) string { return "\ufeff" + text },
		"UTF-16LE":         utf16(unicode.LittleEndian),
		"UTF-16BE":         utf16(unicode.BigEndian),
		"no final newline": strings.TrimSpace,
		"end markers":      func(text string) string { return text + "...\n---\n\n" },
	} {
		t.Run(name, func(t *testing.T) {
			saved := map[string]string{}
			for file, text := range files {
				saved[file] = save(text)
			}
			t.Chdir(folderOf(t, saved))
			assert.Equal(t, want, run("", "check", "--format", "json"))
			assert.Equal(t, wantSurvivals, survivals())
		})
	}
}
