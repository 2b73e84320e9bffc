package helm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/trellis/trellis/internal/load/render"
)

// runHelm returns the output of helm template. An error holds helm's own words.
func (r *rendering) runHelm(ctx context.Context) ([]byte, error) {
	if r.Helm == "" {
		return nil, exec.ErrNotFound
	}
	on, err := r.stage()
	defer on.remove()
	if err != nil {
		return nil, errors.New(r.hideCopies(err.Error()))
	}
	helm := exec.CommandContext(ctx, r.Helm, r.arguments(on)...)
	// The user's cluster and helm settings must not change the result.
	helm.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "HELM_") })
	helm.Env = append(helm.Env, "KUBECONFIG="+os.DevNull)
	// Helm spends a quarter of a short run on collecting garbage. Of two settings the later counts, which is the user's.
	helm.Env = slices.Insert(helm.Env, 0, "GOGC=1000", "GOMEMLIMIT=512MiB")
	var stderr bytes.Buffer
	helm.Stderr = &stderr
	helm.WaitDelay = time.Second
	output, err := helm.Output()
	if err == nil {
		return output, nil
	}
	if words := complaintIn(stderr.String()); words != "" {
		words = r.hideCopies(strings.ReplaceAll(words, on.dir, r.Files.Abs(r.release.Dir)))
		err = errors.New(strings.ReplaceAll(words, r.Files.Abs(".")+string(filepath.Separator), ""))
	}
	return nil, cmp.Or(ctx.Err(), err)
}

func (r *rendering) arguments(on staged) []string {
	// Helm would download the remote references of a values schema.
	args := []string{
		"template", "--skip-schema-validation",
		"--namespace=" + cmp.Or(r.Namespace, r.release.Namespace, "default"),
		"--kube-version=" + cmp.Or(r.release.KubeVersion, kubeVersion(r.Target)),
		"--include-crds=" + strconv.FormatBool(!r.release.SkipCRDs),
		"--no-hooks=" + strconv.FormatBool(r.release.SkipHooks),
		"--skip-tests=" + strconv.FormatBool(r.release.SkipTests),
	}
	for _, api := range r.apis {
		args = append(args, "--api-versions="+api)
	}
	for _, file := range on.values {
		// The flag is a line of CSV.
		args = append(args, `--values="`+strings.ReplaceAll(file, `"`, `""`)+`"`)
	}
	return append(args, "--", cmp.Or(r.release.Name, render.AnyRelease), on.dir)
}
