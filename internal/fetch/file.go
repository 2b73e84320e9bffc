package fetch

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/trellis/trellis/internal/load/remote"
)

const (
	mostRedirects = 10
	longestWait   = 30 * time.Second
)

func newClient() *http.Client {
	return &http.Client{
		CheckRedirect: vetRedirect,
		Transport: &http.Transport{
			Proxy:                 http.ProxyFromEnvironment,
			DialContext:           (&net.Dialer{Timeout: longestWait}).DialContext,
			TLSHandshakeTimeout:   longestWait,
			ResponseHeaderTimeout: longestWait,
			ForceAttemptHTTP2:     true,
			MaxIdleConnsPerHost:   atOnce,
		},
	}
}

func vetRedirect(next *http.Request, earlier []*http.Request) error {
	// It would pass a token in the query on.
	next.Header.Del("Referer")
	if len(earlier) > mostRedirects {
		return fmt.Errorf("it is redirected over %d times", mostRedirects)
	}
	if isPlain(next.URL) && !isPlain(earlier[len(earlier)-1].URL) {
		return errors.New("it is redirected from https to http")
	}
	if _, err := vet(next.URL.String(), "https", "http"); err != nil {
		return fmt.Errorf("it is redirected to %s: %w", remote.PublicURL(next.URL.String()), err)
	}
	return nil
}

func (t *transfer) file(ctx context.Context) (string, error) {
	if _, err := vet(t.URL, "https", "http"); err != nil {
		return "", err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, t.URL, nil)
	if err != nil {
		return "", err
	}
	request.Header.Set("User-Agent", "trellis")
	response, err := t.client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return "", failure.Err
	} else if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body := bufio.NewReader(response.Body)
	const enoughToTell = 512
	start, err := body.Peek(enoughToTell)
	switch status := response.StatusCode; {
	case t.MayBeAbsent && !t.IsSchema && isPage(status, start):
		return "", remote.ErrAbsent
	case status == http.StatusNotFound || status == http.StatusGone:
		return "", fmt.Errorf("%w (%d)", remote.ErrAbsent, status)
	case status != http.StatusOK:
		return "", fmt.Errorf("the server answers %d %s", status, http.StatusText(status))
	case response.ContentLength > largestFile:
		return "", tooLarge("the file", largestFile)
	case err != nil && !errors.Is(err, io.EOF):
		return "", err
	}
	size, err := io.Copy(t.copy, io.LimitReader(body, largestFile+1))
	if size > largestFile {
		return "", tooLarge("the file", largestFile)
	}
	return "", err
}

// isPage knows what a code host answers for the address of a repository, which Kustomize first tries as a file. Such a
// page changes all the time, so it must not be pinned.
func isPage(status int, start []byte) bool {
	return status == http.StatusUnauthorized || status == http.StatusForbidden ||
		status == http.StatusOK && strings.HasPrefix(http.DetectContentType(start), "text/html")
}
