package helm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/trellis/trellis/internal/load/render"

	"github.com/trellis/trellis/internal/core/tree"
)

const helmTimeLimit = time.Minute

// template returns the output of helm template. An error holds helm's own words.
func (c chart) template(ctx context.Context) ([]byte, error) {
	if c.Helm == "" {
		return nil, exec.ErrNotFound
	}
	on, err := c.stage()
	defer on.remove()
	if err != nil {
		return nil, err
	}
	// Helm would download the remote references of a values schema.
	args := []string{
		"template", on.dir, "--skip-schema-validation", "--include-crds", "--namespace=" + cmp.Or(c.Namespace, "default"),
	}
	if c.KubernetesMinor != 0 {
		args = append(args, fmt.Sprintf("--kube-version=1.%d.0", c.KubernetesMinor))
	}
	for _, file := range on.values {
		// The flag is a line of CSV.
		args = append(args, `--values="`+strings.ReplaceAll(file, `"`, `""`)+`"`)
	}
	ctx, cancel := context.WithTimeout(ctx, helmTimeLimit)
	defer cancel()
	helm := exec.CommandContext(ctx, c.Helm, args...)
	// The user's cluster and helm settings must not change the result.
	helm.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "HELM_") })
	helm.Env = append(helm.Env, "KUBECONFIG="+os.DevNull)
	var stderr bytes.Buffer
	helm.Stderr, helm.WaitDelay = &stderr, time.Second
	output, err := helm.Output()
	if _, words, found := strings.Cut("\n"+stderr.String(), "\nError: "); err != nil && found {
		words, _, _ = strings.Cut(words, "\n\nUse --debug")
		err = errors.New(strings.ReplaceAll(strings.ReplaceAll(words, on.dir, c.Files.Abs(c.Dir)),
			c.Files.Abs(".")+string(filepath.Separator), ""))
	}
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	return output, nil
}

var (
	// templatePlace matches `chart/templates/file:line:column` with the words that lead up to it.
	templatePlace = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:^|error at \(|error on |template: )([^/:\s]+/(?:charts/[^/:]+/)*templates/[^:\n` +
			`]+)(?::(\d+))?(?::(\d+))?\)?:?`)
	})
	// templateAction matches helm's quotations of a template, which may hold literals.
	templateAction = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`executing "[^"]*" at <(?:([\w.$]+)|.*?)>:`)
	})
)

func (c chart) explain(err error) render.Problem {
	at, message := render.StartOf(c.manifest), err.Error()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return at.Failure("the chart is not checked, because there is no helm on PATH",
			"install Helm 3.16 or later, or exclude the chart")
	case errors.Is(err, context.DeadlineExceeded):
		return at.Failure("helm did not finish within the time limit",
			"look for a loop in the templates, or exclude the chart")
	case strings.Contains(message, "unknown flag"):
		return at.Failure("the chart is not checked, because the helm on PATH is too old", "install Helm 3.16 or later")
	case strings.Contains(message, "missing in charts/ directory: "):
		if dependencies := c.metadata.Get("dependencies"); dependencies != nil {
			at.Pos = dependencies.KeyPos
		}
		_, missing, _ := strings.Cut(message, "missing in charts/ directory: ")
		return at.Failure("the chart lacks dependencies, and nothing is ever downloaded: ",
			"run helm dependency build "+c.Dir).Quoting(render.Quote{
			Text: missing,
		})
	}
	// Any value may be meant for a Secret.
	var secrets []string
	for _, name := range c.valuesFiles() {
		docs, err := render.Parse(c.Files, name)
		if err != nil {
			return render.Unreadable(name, err)
		}
		for _, doc := range docs {
			secrets = append(secrets, doc.Root.Texts()...)
		}
	}
	help := "run helm template " + c.Dir + " to see its whole message"
	if place := templatePlace().FindStringSubmatch(message); place != nil {
		line, _ := strconv.ParseInt(place[2], 10, 32)
		column, _ := strconv.ParseInt(place[3], 10, 32)
		// Helm counts columns from 0.
		at = render.Origin{File: c.fileOf(place[1]), Pos: tree.Position{Line: max(int32(line), 1), Column: int32(column) + 1}}
		_, message, _ = strings.Cut(message, place[0])
		message = strings.Replace(message, "error converting YAML to JSON: yaml: ", "the output is not YAML: ", 1)
		if strings.Contains(message, "util.SimpleHead") {
			message = "the output is not a Kubernetes object"
		}
		help = "mend the template, or name values that it renders with in the chart's entry in .trellis.yaml"
	}
	message = templateAction().ReplaceAllString(message, "$1:")
	message = strings.ReplaceAll(strings.Join(strings.Fields(message), " "), " : ", ": ")
	return at.Failure("helm fails: ", help).Quoting(render.Quote{
		Text: strings.TrimPrefix(message, ": "), Secrets: secrets,
	})
}

// valuesFiles lists the chart's own values, if it has any, and those of the release.
func (c chart) valuesFiles() []string {
	own := filepath.Join(c.Dir, "values.yaml")
	if !c.Files.IsFile(own) {
		return c.Values
	}
	return append([]string{own}, c.Values...)
}
