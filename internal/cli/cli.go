// Package cli turns a command line into calls of the other packages, and their outcome into an exit status.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/trellis/trellis/internal/output/report"
)

// The exit statuses besides success.
const (
	statusFindings = 1
	statusFailure  = 2
)

// errFindings ends a run that was done, and has findings at or above --fail-on.
var errFindings = errors.New("there are findings")

// version is set by the linker in a release.
var version string

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(version, info.Main.Version, "(devel)")
	}
	return version
}

// Process is all that a command knows of the process that it runs in.
type Process struct {
	Args           []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Getenv         func(name string) string
	// CacheDir is the user's cache folder, or empty if there is none.
	CacheDir string
	// Pause, if set, is called between pieces of work.
	Pause func(inputBytes, outputBytes int)
	// CatchInterrupts returns a context that an interrupt ends in place of the process, until it is cancelled.
	CatchInterrupts func(context.Context) (context.Context, context.CancelFunc)
}

// Main runs one command and returns its exit status.
func Main(process Process) int {
	root := &cobra.Command{
		Use:           "trellis",
		Short:         "Check Kubernetes manifests and Gardener component configurations, offline",
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("trellis {{.Version}}\n")
	root.AddCommand(checkCommand(&process), defaultCommand(&process), fixCommand(&process), upgradeCommand(&process))
	root.AddCommand(fetchCommand(&process), renderCommand(&process), diffCommand(&process), surviveCommand(&process))
	root.AddCommand(explainCommand(&process), rulesCommand(&process), schemaCommand(), versionCommand())
	root.SetArgs(process.Args)
	root.SetIn(process.Stdin)
	root.SetOut(process.Stdout)
	root.SetErr(process.Stderr)
	// Cobra would answer an unknown shell with its help and success, which a shell's start-up file then runs.
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.RunE = func(command *cobra.Command, _ []string) error { return command.Help() }
	}
	switch err := root.Execute(); {
	case err == nil:
		return 0
	case errors.Is(err, errFindings):
		return statusFindings
	default:
		printLines(process.Stderr, "trellis: "+err.Error())
		return statusFailure
	}
}

func oneArgument(command *cobra.Command, args []string) error {
	if len(args) != 1 {
		return errors.New("usage: " + command.UseLine())
	}
	return nil
}

// printLines writes a message that may hold the user's text. If standard error fails there is nobody left to tell.
func printLines(w io.Writer, message string) {
	_, _ = fmt.Fprint(w, printableLines(strings.ReplaceAll(strings.TrimRight(message, "\n"), "\r", `\r`)+"\n"))
}

// printableLines keeps the line ends and tabs of a text, and spells out anything else that a terminal would act on.
func printableLines(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		content := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		cells := strings.Split(content, "\t")
		for i := range cells {
			cells[i] = report.Printable(cells[i])
		}
		out.WriteString(strings.Join(cells, "\t") + line[len(content):])
	}
	return out.String()
}

// store returns the folder of what was fetched, or "".
func (p *Process) store() string {
	if named := p.Getenv("TRELLIS_CACHE"); named != "" || p.CacheDir == "" {
		return named
	}
	return filepath.Join(p.CacheDir, "trellis")
}

func (p *Process) isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && p.Getenv("TERM") != "dumb"
}

func (p *Process) wantsColour(w io.Writer) bool {
	return p.Getenv("NO_COLOR") == "" && p.isTerminal(w)
}
