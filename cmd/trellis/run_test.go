package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trellis/trellis/cmd/trellis/internal/pace"

	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/check"
	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/output/report"
)

// outcome is what a user sees of a run.
type outcome struct {
	status         int
	stdout, stderr string
}

// run runs a command in this process.
func run(stdin string, args ...string) outcome {
	return runOn(strings.NewReader(stdin), args...)
}

func runOn(stdin io.Reader, args ...string) outcome {
	var stdout, stderr bytes.Buffer
	status := cli.Main(processOf(stdin, &stdout, &stderr, args...))
	return outcome{status, stdout.String(), stderr.String()}
}

func processOf(stdin io.Reader, stdout, stderr io.Writer, args ...string) cli.Process {
	return cli.Process{
		Args: args, Stdin: stdin, Stdout: stdout, Stderr: stderr, Getenv: os.Getenv,
		Pause: pace.Pause, CatchInterrupts: catchInterrupts,
	}
}

// reported is a finding as --format json writes it.
type reported struct {
	Rule, Severity, Message, File, Path, Fingerprint string
	Line, Column                                     int
}

func (o outcome) findings(t *testing.T) []reported {
	t.Helper()
	var parsed struct{ Findings []reported }
	require.NoError(t, json.Unmarshal([]byte(o.stdout), &parsed), o.stderr)
	return parsed.Findings
}

func (o outcome) rules(t *testing.T) []string {
	t.Helper()
	var ids []string
	for _, f := range o.findings(t) {
		ids = append(ids, f.Rule)
	}
	return ids
}

// reportingCommands are the commands that show something of a file without passing it through.
func reportingCommands() [][]string {
	commands := [][]string{
		{"fix", "--unsafe", "--diff"}, {"default", "--diff"}, {"render"}, {"render", "--format", "json"},
	}
	for _, format := range report.Formats() {
		commands = append(commands, []string{"check", "--verbose", "--format", format})
	}
	return append(commands, surviveCommands()...)
}

func surviveCommands(args ...string) (commands [][]string) {
	for _, format := range check.SurvivalFormats() {
		commands = append(commands, append([]string{"survive", "--format", format}, args...))
	}
	return commands
}

// survivalOf spells out every field of what the library returns, also those that no format shows.
func survivalOf(t require.TestingT, paths ...string) string {
	checker, err := check.New(check.Options{Helm: "helm"})
	require.NoError(t, err)
	survival, err := checker.Survive(context.Background(), check.Paths(paths...), 0)
	require.NoError(t, err)
	text := fmt.Sprintf("%+v %+v", survival.Result.Findings, survival.Result.Unchecked)
	for i := range survival.Workloads {
		// Its address would differ from run to run.
		text += fmt.Sprintf(" %+v", survival.Workloads[i].Topology)
		survival.Workloads[i].Topology = nil
	}
	return fmt.Sprintf("%s %+v", text, survival.Survival)
}

// commitAll makes a folder a repository if it is none, and commits what it has.
func commitAll(t require.TestingT, folder string) {
	const identity = "-c user.name=test -c user.email=test@example.com -c commit.gpgSign=false "
	for _, step := range []string{"init -q", "add -A", identity + "commit -q --allow-empty -m next"} {
		git := exec.Command("git", strings.Fields(step)...)
		git.Dir = folder
		output, err := git.CombinedOutput()
		require.NoError(t, err, string(output))
	}
}

// diffsOf runs diff in each format while the files are added to an empty folder, edited, and removed.
func diffsOf(
	t require.TestingT, folder string, files map[string]string, edit *strings.Replacer, flags ...string,
) map[string][]outcome {
	outcomes := map[string][]outcome{}
	for _, become := range []*strings.Replacer{strings.NewReplacer(), edit, nil} {
		commitAll(t, folder)
		for name, text := range files {
			file := filepath.Join(folder, name)
			if become == nil {
				require.NoError(t, os.Remove(file))
				continue
			}
			require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o777))
			require.NoError(t, os.WriteFile(file, []byte(become.Replace(text)), 0o666))
		}
		for _, format := range report.DiffFormats() {
			got := run("", append([]string{"diff", "HEAD", folder, "--format", format}, flags...)...)
			require.Less(t, got.status, 2, got.stderr)
			outcomes[format] = append(outcomes[format], got)
		}
	}
	return outcomes
}

func fixture(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", "fixtures", name))
	require.NoError(t, err)
	return string(text)
}

// filled returns a fixture with its CONTENT replaced.
func filled(t testing.TB, name, content string) string {
	t.Helper()
	return strings.Replace(fixture(t, name), "CONTENT", content, 1)
}

// folderOf writes the files to a new folder.
func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o777))
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666))
	}
	return folder
}

func fileOf(t *testing.T, text string) string {
	t.Helper()
	return filepath.Join(folderOf(t, map[string]string{"input.yaml": text}), "input.yaml")
}
