package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/trellis/trellis/internal/load/workspace"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/fleet"
	"github.com/trellis/trellis/internal/settings"
)

var (
	fencedBlock  = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	code         = regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	markdownLink = regexp.MustCompile(`\]\(([^):]+)\)`)
)

func pages(t *testing.T) map[string]string {
	names, err := filepath.Glob("../../docs/*.md")
	require.NoError(t, err)
	texts := map[string]string{}
	for _, name := range append(names, "../../README.md") {
		text, err := os.ReadFile(name)
		require.NoError(t, err)
		texts[name] = string(text)
	}
	return texts
}

// TestManual follows each page in a folder that has the examples. A block that starts with `# file: NAME` is saved,
// and a console block is run: its output must be as shown, where `...` stands for anything.
func TestManual(t *testing.T) {
	commands := 0
	for name, text := range pages(t) {
		folder := t.TempDir()
		require.NoError(t, os.CopyFS(filepath.Join(folder, "examples"), os.DirFS("../../examples")))
		for _, block := range fencedBlock.FindAllStringSubmatch(text, -1) {
			language, content := block[1], block[2]
			if header, rest, _ := strings.Cut(
				content,
				"\n",
			); strings.HasPrefix(
				header,
				"# file: ",
			) {
				require.NoError(
					t,
					fleet.WriteFile(
						filepath.Join(folder, strings.TrimPrefix(header, "# file: ")),
						rest,
					),
				)
			} else if strings.HasPrefix(
				content,
				"version: 1\n",
			) {
				files := workspace.Empty().
					With(map[string][]byte{settings.FileName: []byte(content)})
				_, err := settings.Load(files, settings.FileName)
				assert.NoError(t, err, name)
			} else if language == "yaml" && filepath.Base(name) != "rules.md" {
				_, err := tree.ParseAll([]byte(content))
				assert.NoError(t, err, name)
			}
			if language != "console" {
				continue
			}
			for _, step := range strings.Split("\n"+content, "\n$ ")[1:] {
				line, shown, _ := strings.Cut(step, "\n")
				shell := exec.Command("sh", "-c", strings.Replace(line, "go run ./cmd/trellis", "trellis", 1))
				shell.Dir = folder
				output, _ := shell.CombinedOutput() // The output shows whether there were findings.
				pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(shown)), `\.\.\.`, ".*")
				assert.Regexp(t, "(?s)^"+pattern+"$", strings.TrimRight(strings.TrimLeft(string(output), " "), "\n"), "%s: %s",
					name, line)
				commands++
			}
		}
	}
	require.Positive(t, commands)
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	texts := pages(t)
	notInAnchor := regexp.MustCompile(`[^\w -]`)
	for name, text := range texts {
		for _, link := range markdownLink.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			file, anchor, _ := strings.Cut(link[1], "#")
			target := name
			if file != "" {
				target = filepath.Join(filepath.Dir(name), file)
			}
			_, err := os.Stat(target)
			assert.NoError(t, err, name)
			anchors := []string{""}
			for line := range strings.Lines(texts[target]) {
				if strings.HasPrefix(line, "#") {
					anchors = append(anchors,
						strings.ReplaceAll(strings.TrimSpace(notInAnchor.ReplaceAllString(strings.ToLower(line), "")), " ", "-"))
				}
			}
			assert.Contains(t, anchors, anchor, "%s links to %s", name, link[1])
		}
	}
}
