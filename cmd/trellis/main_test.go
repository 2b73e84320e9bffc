package main

import (
	"bytes"
	"encoding/base64"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
)

// TestMain puts the test binary on PATH as trellis.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"trellis": main})
}

func TestScripts(t *testing.T) {
	params := scriptParams(t)
	params.Dir = filepath.Join("testdata", "script")
	testscript.Run(t, params)
}

// scriptParams gives scripts $REPO, the root of the repository, and the commands below.
func scriptParams(t *testing.T) testscript.Params {
	t.Helper()
	repo, err := filepath.Abs(filepath.Join("..", ".."))
	require.NoError(t, err)
	return testscript.Params{
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", repo)
			program, err := exec.LookPath("trellis")
			env.Setenv("TRELLIS", program)
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": statusCommand, "case": caseCommand, "fault": faultCommand,
			"use": useCommand, "replace": replaceCommand, "fill": fillCommand, "repository": repositoryCommand,
		},
	}
}

func usage(ts *testscript.TestScript, fits bool, text string) {
	if !fits {
		ts.Fatalf("usage: %s", text)
	}
}

// statusCommand runs a program and expects exactly that exit status.
func statusCommand(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, !negated && len(args) >= 2, "status N PROGRAM [ARG...]")
	status, err := 0, ts.Exec(args[1], args[2:]...)
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// caseCommand copies a case of testdata/cases to case.yaml or case/, and again to original.yaml or original/.
func caseCommand(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, !negated && len(args) == 1, "case NUMBER")
	matches, err := filepath.Glob(filepath.Join(ts.Getenv("REPO"), "testdata", "cases", args[0]+"-*"))
	usage(ts, err == nil && len(matches) == 1, "case NUMBER")
	for _, name := range []string{"case", "original"} {
		if filepath.Ext(matches[0]) == "" {
			ts.Check(os.CopyFS(ts.MkAbs(name), os.DirFS(matches[0])))
		} else {
			write(ts, name+".yaml", ts.ReadFile(matches[0]))
		}
	}
}

// faultCommand copies a folder of testdata/faults to the work folder, and goes into the copy.
func faultCommand(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, !negated && len(args) == 1, "fault NAME")
	folder := filepath.Join(ts.Getenv("WORK"), args[0])
	ts.Check(os.CopyFS(folder, os.DirFS(filepath.Join(ts.Getenv("REPO"), "testdata", "faults", args[0]))))
	ts.Check(ts.Chdir(folder))
}

// repositoryCommand goes into a folder, and commits all its files to a new repository.
func repositoryCommand(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, !negated && len(args) == 1, "repository FOLDER")
	ts.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		ts.Setenv("GIT_"+role+"_NAME", "test")
		ts.Setenv("GIT_"+role+"_EMAIL", "test@example.com")
	}
	ts.Check(ts.Chdir(args[0]))
	for _, step := range []string{"init -q", "checkout -qB main", "add -A", "commit -qm first"} {
		ts.Check(ts.Exec("git", strings.Fields(step)...))
	}
}

// useCommand copies a file of testdata/fixtures.
func useCommand(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, !negated && (len(args) == 1 || len(args) == 2), "use FIXTURE [AS]")
	write(ts, args[len(args)-1],
		ts.ReadFile(filepath.Join(ts.Getenv("REPO"), "cmd", "trellis", "testdata", "fixtures", args[0])))
}

// replaceCommand replaces a text that must occur, wherever it does. It knows \n and \r.
func replaceCommand(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, !negated && len(args) == 3, "replace FILE OLD NEW")
	unescape := strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\x00`, "\x00").Replace
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, unescape(args[1])) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	write(ts, args[0], strings.ReplaceAll(text, unescape(args[1]), unescape(args[2])))
}

// fillCommand writes a template with its CONTENT replaced by a file's, as one scalar.
func fillCommand(ts *testscript.TestScript, negated bool, args []string) {
	const text = "fill OUTPUT TEMPLATE quoted|base64|brotli FILE"
	usage(ts, !negated && len(args) == 4, text)
	encode := map[string]func(string) string{"quoted": strconv.Quote, "base64": encoded, "brotli": compressed}[args[2]]
	usage(ts, encode != nil, text)
	write(ts, args[0], strings.Replace(ts.ReadFile(args[1]), "CONTENT", encode(ts.ReadFile(args[3])), 1))
}

func write(ts *testscript.TestScript, name, text string) {
	ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(name)), 0o777))
	ts.Check(os.WriteFile(ts.MkAbs(name), []byte(text), 0o666))
}

func encoded(text string) string {
	return base64.StdEncoding.EncodeToString([]byte(text))
}

// compressed returns the text as it stands in a bundle.
func compressed(text string) string {
	var packed bytes.Buffer
	writer := brotli.NewWriterLevel(&packed, 1)
	_, _ = writer.Write([]byte(text)) // A buffer does not fail.
	_ = writer.Close()
	return encoded(packed.String())
}
