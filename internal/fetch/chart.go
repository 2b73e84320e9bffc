package fetch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/load/workspace"
)

var chartName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\w[\w.+-]*(/\w[\w.+-]*)*$`)
})

func (t *transfer) chart(ctx context.Context) (string, error) {
	if t.Name == "" && strings.HasPrefix(t.URL, "oci://") {
		return t.chartArtifact(ctx)
	}
	address, err := vet(t.URL, "https", "oci", "http")
	if err != nil {
		return "", err
	}
	if !chartName().MatchString(t.Name) {
		return "", errors.New("that is not the name of a chart")
	}
	guard, err := startGuard()
	if err != nil {
		return "", err
	}
	defer guard.stop()
	// Helm's own caches are left alone, and cannot hand out what a server no longer has.
	env := append(guard.environment(), "KUBECONFIG="+os.DevNull, "HELM_DEBUG=false",
		"HELM_REPOSITORY_CACHE="+filepath.Join(t.scratch, "indexes"),
		"HELM_CONTENT_CACHE="+filepath.Join(t.scratch, "content"))
	helm := program{name: "helm", path: t.helm, dir: t.scratch, env: env}
	if address.Scheme == "oci" {
		err = t.pullFromRegistry(ctx, helm, address)
	} else {
		err = t.pullFromRepository(ctx, helm)
	}
	if guard.hasRefused.Load() {
		return "", fmt.Errorf("the server leads to an http URL: %w", errPlain)
	} else if err != nil {
		return "", err
	}
	file, version, err := t.copyChart()
	// A registry knows a chart by its tag, which need not be the version inside.
	if tag, isNamed := strings.CutPrefix(file, filepath.Base(t.Name)+"-"); isNamed && address.Scheme == "oci" {
		version = strings.TrimSuffix(tag, ".tgz")
	}
	return version, err
}

const pulledFolder = "pulled"

func (t *transfer) pull(ctx context.Context, helm program, chart string, options ...string) error {
	if err := os.MkdirAll(filepath.Join(t.scratch, pulledFolder), 0o777); err != nil {
		return err
	}
	args := slices.Concat([]string{"pull", "--destination=" + pulledFolder, "--version=" + t.Version}, options)
	_, err := helm.output(ctx, append(args, "--", chart)...)
	return err
}

func (t *transfer) pullFromRegistry(ctx context.Context, helm program, address *url.URL) error {
	if address.User != nil || address.RawQuery != "" {
		return errLoginInURL
	}
	chart := strings.TrimRight(t.URL, "/") + "/" + t.Name
	err := t.pull(ctx, helm, chart)
	if lacksTLS(address, err) {
		return t.pull(ctx, helm, chart, "--plain-http")
	}
	return err
}

func (t *transfer) pullFromRepository(ctx context.Context, helm program) error {
	// Helm uses the credentials of a repository that the user has added only if it is called by its name.
	if name := t.addedAs(ctx, helm); name != "" {
		if _, err := helm.output(ctx, "repo", "update", "--", name); err != nil {
			return err
		}
		return t.pull(ctx, helm, name+"/"+t.Name)
	}
	// Helm would look for the indexes of all other repositories.
	helm.env = append(helm.env, "HELM_REPOSITORY_CONFIG="+filepath.Join(t.scratch, "none.yaml"))
	return t.pull(ctx, helm, t.Name, "--repo="+t.URL)
}

// addedAs returns the name that the user has given the repository, or "".
func (t *transfer) addedAs(ctx context.Context, helm program) string {
	var repositories []struct{ Name, URL string }
	// Helm fails if there are none.
	listing, _ := helm.output(ctx, "repo", "list", "--output=json")
	_ = json.Unmarshal([]byte(listing), &repositories)
	for _, repository := range repositories {
		if strings.TrimRight(repository.URL, "/") == strings.TrimRight(t.URL, "/") {
			return repository.Name
		}
	}
	return ""
}

// copyChart vets the one file that helm has written while it copies that.
func (t *transfer) copyChart() (name, version string, err error) {
	pulled, err := workspace.Disk(filepath.Join(t.scratch, pulledFolder))
	if err != nil {
		return "", "", err
	}
	entries, err := pulled.ReadDir(".")
	if err != nil || len(entries) != 1 {
		return "", "", errors.New("helm has not written one chart")
	}
	name = entries[0].Name()
	if info, err := entries[0].Info(); err != nil || info.Size() > largestFile {
		return "", "", errors.Join(tooLarge("the packed chart", largestFile), err)
	}
	file, err := pulled.Open(name)
	if err != nil {
		return "", "", err
	}
	defer file.Close()
	if version, err = vetChart(io.TeeReader(file, t.copy)); err == nil {
		_, err = io.Copy(t.copy, file)
	}
	return name, version, err
}
