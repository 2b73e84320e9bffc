//go:build linux

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/fleet"
)

func TestBinaryFiles(t *testing.T) {
	for _, text := range []string{"\x00\x01\x02", "\x1f\x8b\x08\x00\xff\xfe", "kind: Pod\nname: caf\xe9\n",
		"a\x00p\x00i\x00"} {
		assert.Equal(t, []string{"input/syntax"}, run(text, "check", "--format", "json", "-").rules(t), "%q", text)
		assert.Equal(t, 1, run(text, "default", "-").status)
		fixed := run(text, "fix", "-")
		assert.Equal(t, outcome{1, text, fixed.stderr}, fixed)
	}
}

func TestUnreadableFiles(t *testing.T) {
	folder := folderOf(t, map[string]string{"pod.yaml": fixture(t, "pod.yaml")})
	// Reading this file fails for root too, whom no mode keeps out.
	require.NoError(t, os.Symlink("/proc/self/mem", filepath.Join(folder, "failing.yaml")))
	assert.Equal(t, []string{"input/unreadable", "pss-baseline/host-namespaces"},
		run("", "check", "--format", "json", folder).rules(t))
	assert.Equal(t, 1, run("", "fix", folder).status)
	assert.Equal(t, 2, run("", "default", filepath.Join(folder, "failing.yaml")).status)
}

func TestFullDisk(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	require.NoError(t, err)
	defer full.Close()
	text := fixture(t, "deployment.yaml")
	commands := [][]string{
		{"check", "--output", "/dev/full", "-"}, {"check", "--write-baseline", "/dev/full", "-"}, {"fix", "-"},
		{"default", "-"},
		{"rules"}, {"explain", "ha/replicas"}, {"schema", "Settings"}, {"version"}, {"completion", "bash"},
	}
	for _, command := range reportingCommands() {
		commands = append(commands, append(command, "-"))
	}
	for _, command := range commands {
		var stderr bytes.Buffer
		assert.Equal(
			t,
			2,
			cli.Main(processOf(strings.NewReader(text), full, &stderr, command...)),
			command,
		)
		assert.Contains(t, stderr.String(), "no space left", command)
	}
}

func TestClosedPipe(t *testing.T) {
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	defer writer.Close()
	require.NoError(t, reader.Close())
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), "trellis", "check", fileOf(t, fixture(t, "pod.yaml")))
	command.Stdout, command.Stderr = writer, &stderr
	require.Error(t, command.Run())
	assert.Equal(t, syscall.SIGPIPE, command.ProcessState.Sys().(syscall.WaitStatus).Signal())
	assert.Empty(t, stderr.String())
}

func TestInterruptedFixLeavesWholeFiles(t *testing.T) {
	files := map[string]string{}
	for i := range 500 {
		files[fmt.Sprintf("%03d.yaml",
			i)] = fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {name: a%d}, data: {a: 1}}\n", i)
	}
	folder := folderOf(t, files)
	content := func(name string) string {
		text, err := os.ReadFile(filepath.Join(folder, name))
		require.NoError(t, err)
		return string(text)
	}
	command := exec.CommandContext(t.Context(), "trellis", "fix", folder)
	require.NoError(t, command.Start())
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	for len(ended) == 0 && content("000.yaml") == files["000.yaml"] { //nolint:revive // Waits for the first write.
	}
	_ = command.Process.Signal(os.Interrupt) // It may have finished.
	<-ended

	entries, err := os.ReadDir(folder)
	require.NoError(t, err)
	assert.Len(t, entries, len(files))
	assert.NotEqual(t, files["000.yaml"], content("000.yaml"))
	for name, original := range files {
		fixed := strings.Replace(original, "a: 1", `a: "1"`, 1)
		assert.Contains(t, []string{original, fixed}, content(name))
	}
	if content("499.yaml") == files["499.yaml"] {
		assert.Equal(t, 2, command.ProcessState.ExitCode())
	}
}

func TestSameBytesOnAnyNumberOfCores(t *testing.T) {
	folder := folderOf(t, map[string]string{
		"bundles.yaml": strings.Repeat("---\n"+filled(t, "bundle.yaml", compressed(fixture(t, "deployment.yaml"))), 20),
		"list.yaml": "apiVersion: v1\nkind: List\nitems:\n" +
			repeated(50, "- {apiVersion: v1, kind: Pod, metadata: {name: a}} # trellis:ignore rbac/* -- %d\n"),
	})
	require.NoError(t, os.CopyFS(folder, os.DirFS("../../testdata/cases")))
	stream := filepath.Join(folder, "stream.yaml")
	require.NoError(t, fleet.WriteFile(stream, fleet.Stream(60)))
	for _, args := range reportingCommands() {
		args = append(args, folder)
		if args[0] == "default" {
			args = []string{"default", stream}
		}
		var outputs [2]string
		for i, cores := range []string{"1", "8"} {
			command := exec.CommandContext(t.Context(), "trellis", args...)
			command.Env = append(os.Environ(), "GOMAXPROCS="+cores)
			output, _ := command.CombinedOutput()
			require.Contains(t, []int{0, 1}, command.ProcessState.ExitCode(), "%s", output)
			outputs[i] = string(output)
		}
		assert.Equal(t, outputs[0], outputs[1], args)
	}
}
