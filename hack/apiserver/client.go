package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

type resourceList struct {
	Resources []struct {
		Name, Kind string
		Namespaced bool
	}
}

// verdict is the server's answer to a dry run.
type verdict struct {
	status  int
	message string
}

// accepted counts a conflict too, since an object is validated before its name is found to be taken.
func (v verdict) accepted() bool {
	return v.status == http.StatusOK || v.status == http.StatusCreated || v.status == http.StatusConflict
}

func (v verdict) String() string {
	if v.accepted() {
		return "accepted"
	}
	return "rejected\t" + strings.Join(strings.Fields(v.message), " ")
}

// send decodes the response into answer, unless that is nil.
func (s *server) send(ctx context.Context, method, path string, body []byte, answer any) (status int, err error) {
	contentType := "application/json"
	if method == http.MethodPatch {
		contentType = "application/apply-patch+yaml"
	}
	status, text, err := s.exchange(ctx, method, path, contentType, body)
	if err == nil && answer != nil && json.Valid(text) {
		err = json.Unmarshal(text, answer)
	}
	return status, err
}

func (s *server) exchange(
	ctx context.Context, method, path, contentType string, body []byte,
) (status int, text []byte, err error) {
	request, err := http.NewRequestWithContext(ctx, method, s.url+path, bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	request.Header.Set("Authorization", "Bearer "+s.token)
	request.Header.Set("Content-Type", contentType)
	response, err := s.client.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	text, err = io.ReadAll(response.Body)
	return response.StatusCode, text, err
}

// create does what `kubectl create --dry-run=server --validate=strict` does.
func (s *server) create(ctx context.Context, root *tree.Node) (verdict, error) {
	return s.submit(ctx, http.MethodPost, "?dryRun=All&fieldValidation=Strict", root)
}

// submit sends an object to the path of its collection, with the suffix.
func (s *server) submit(ctx context.Context, method, suffix string, root *tree.Node) (verdict, error) {
	id := finding.Identify(root)
	path, err := s.collection(ctx, id.APIVersion, id.Kind, id.Namespace)
	if err != nil || path == "" {
		return verdict{http.StatusNotFound, "the server has no such kind in this apiVersion"}, err
	}
	var answer struct{ Message string }
	status, err := s.send(ctx, method, path+suffix, root.JSON(), &answer)
	// The server hangs up when its validation panics. Had it died, the next request would fail.
	if errors.Is(err, io.EOF) {
		return verdict{http.StatusInternalServerError, "the server dropped the request"}, nil
	}
	if status == http.StatusUnauthorized || status == http.StatusTooManyRequests ||
		status > http.StatusInternalServerError {
		err = fmt.Errorf("the server gave no verdict but status %d: %s", status, answer.Message)
	}
	return verdict{status, answer.Message}, err
}

// collection returns where to post an object, or "" when the server does not serve its kind.
func (s *server) collection(ctx context.Context, apiVersion, kind, namespace string) (string, error) {
	path := "/apis/"
	if apiVersion == "v1" {
		path = "/api/"
	}
	path += apiVersion
	list, known := s.resources[apiVersion]
	if !known {
		if _, err := s.send(ctx, http.MethodGet, path, nil, &list); err != nil {
			return "", err
		}
		s.resources[apiVersion] = list
	}
	for _, resource := range list.Resources {
		if resource.Kind != kind || strings.Contains(resource.Name, "/") {
			continue
		}
		if resource.Namespaced {
			path += "/namespaces/" + url.PathEscape(cmp.Or(namespace, "default"))
		}
		return path + "/" + resource.Name, nil
	}
	return "", nil
}
