package fetch

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	oci "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2/content"
	"oras.land/oras-go/v2/errdef"
	registry "oras.land/oras-go/v2/registry/remote"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/credentials"

	"github.com/trellis/trellis/internal/load/remote"
)

const (
	mostTags         = 200_000
	maxManifestBytes = 4 << 20
)

var errLoginInURL = errors.New("an oci URL cannot have credentials or a query; use helm registry login")

// image is a manifest in a registry.
type image struct {
	repository *registry.Repository
	layers     []oci.Descriptor
	// resolved is its digest, after its tag and an @ if it was found by one.
	resolved string
}

// lacksTLS reports whether a registry on loopback has turned out to speak plain http.
func lacksTLS(address *url.URL, err error) bool {
	return err != nil && isLoopback(address) && strings.Contains(err.Error(), "HTTP response to HTTPS client")
}

// findImage returns the manifest that the source's version stands for.
func (t *transfer) findImage(ctx context.Context) (*image, error) {
	address, err := vet(t.URL, "oci")
	if err != nil {
		return nil, err
	}
	if address.User != nil || address.RawQuery != "" {
		return nil, errLoginInURL
	}
	repository, err := registry.NewRepository(address.Host + strings.TrimRight(address.Path, "/"))
	if err != nil || repository.Reference.Reference != "" {
		return nil, errors.New("the URL must name a repository, without a tag or a digest")
	}
	client := *t.client
	client.Transport = vetted{client.Transport}
	repository.Client = &auth.Client{
		Client: &client, Cache: auth.NewCache(), Credential: t.login, Header: http.Header{"User-Agent": {"trellis"}},
	}
	found, err := t.readManifest(ctx, repository)
	if lacksTLS(address, err) {
		repository.PlainHTTP = true
		found, err = t.readManifest(ctx, repository)
	}
	if errors.Is(err, errdef.ErrNotFound) {
		return nil, remote.ErrAbsent
	}
	return found, err
}

func (t *transfer) readManifest(ctx context.Context, repository *registry.Repository) (*image, error) {
	tag, err := t.reference(ctx, repository)
	if err != nil {
		return nil, err
	}
	about, stream, err := repository.FetchReference(ctx, tag)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	if about.Size > maxManifestBytes {
		return nil, fmt.Errorf("its manifest is larger than the limit of %d MiB", maxManifestBytes>>20)
	}
	// This holds the manifest to its size and its digest.
	text, err := content.ReadAll(stream, about)
	if err != nil {
		return nil, err
	}
	var manifest oci.Manifest
	if json.Unmarshal(text, &manifest) != nil || len(manifest.Layers) == 0 {
		return nil, errors.New("it is not an artifact with layers")
	}
	found := &image{repository: repository, layers: manifest.Layers, resolved: tag}
	if !strings.Contains(tag, ":") {
		found.resolved += "@" + about.Digest.String()
	}
	return found, nil
}

// reference returns the tag or the digest to ask for.
func (t *transfer) reference(ctx context.Context, repository *registry.Repository) (string, error) {
	wanted, isRange := strings.CutPrefix(t.Version, remote.RangePrefix)
	if !isRange {
		if strings.Contains(wanted, "/") {
			return "", errors.New("that is not a tag or a digest")
		}
		return cmp.Or(strings.ReplaceAll(wanted, "+", "_"), "latest"), nil
	}
	var tags []string
	err := repository.Tags(ctx, "", func(page []string) error {
		if tags = append(tags, page...); len(tags) > mostTags {
			return fmt.Errorf("it has over %d tags, which is the limit", mostTags)
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	return newestIn(tags, wanted, t.TagFilter)
}

// login returns what helm, or else docker, has for a registry. It is asked only if the registry wants to know.
func (t *transfer) login(ctx context.Context, host string) (auth.Credential, error) {
	var stores []credentials.Store
	helm := program{name: "helm", path: t.helm, dir: t.scratch, env: environment()}
	if file, err := helm.output(ctx, "env", "HELM_REGISTRY_CONFIG"); err == nil {
		if store, err := credentials.NewStore(file, credentials.StoreOptions{}); err == nil {
			stores = append(stores, store)
		}
	}
	if store, err := credentials.NewStoreFromDocker(credentials.StoreOptions{}); err == nil {
		stores = append(stores, store)
	}
	for _, store := range stores {
		// A store that fails must not keep anybody from what is public.
		if found, err := credentials.Credential(store)(ctx, host); err == nil && found != auth.EmptyCredential {
			return found, nil
		}
	}
	return auth.EmptyCredential, nil
}

// vetted also holds to the rules the addresses that a registry names for tokens and for further pages.
type vetted struct{ http.RoundTripper }

func (v vetted) RoundTrip(request *http.Request) (*http.Response, error) {
	if _, err := vet(request.URL.String(), "https", "http"); err != nil {
		return nil, err
	}
	return v.RoundTripper.RoundTrip(request)
}
