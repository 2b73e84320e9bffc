package fetch

import (
	"bufio"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/trellis/trellis/internal/load/remote"
)

const (
	longestDownload = 10 * time.Minute
	// largestFile is also the limit of a packed chart.
	largestFile = 64 << 20
)

// kinds has the way to download each kind of source. It writes the copy, and returns what the version has come to.
var kinds = map[remote.Kind]func(*transfer, context.Context) (resolved string, err error){
	remote.File:     (*transfer).file,
	remote.Git:      (*transfer).repository,
	remote.Chart:    (*transfer).chart,
	remote.Artifact: (*transfer).artifact,
}

// downloader is what all downloads of a job share.
type downloader struct {
	store     remote.Store
	git, helm string
	client    *http.Client
}

func newDownloader(job Job) *downloader {
	return &downloader{store: job.Store, git: job.Git, helm: job.Helm, client: newClient()}
}

// transfer is one download.
type transfer struct {
	*downloader
	// Source has the pinned version, if there is one.
	remote.Source
	copy io.Writer
	// scratch is an empty folder, which is removed afterwards.
	scratch string
}

var errChanged = errors.New("what the server sends no longer has the digest in " + remote.LockName +
	"; if you trust the change, run trellis fetch --update")

// intoStore downloads a source, which must be as the pin says unless that is empty.
func (d *downloader) intoStore(ctx context.Context, source remote.Source, pinned remote.Pin) (remote.Pin, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, longestDownload,
		fmt.Errorf("it took over %.0f minutes, which is the limit", longestDownload.Minutes()))
	defer cancel()
	if pinned.Resolved != "" {
		source.Version = pinned.Resolved
	}
	var pin remote.Pin
	err := writeWhole(d.store.Folder(), func(draft io.Writer) (path string, err error) {
		if pin, err = d.write(ctx, source, draft); err == nil && pinned.Digest != "" && pin.Digest != pinned.Digest {
			err = errChanged
		}
		return d.store.Path(pin.Digest), err
	})
	switch {
	case err == nil && pinned.Digest != "":
		return pinned, nil
	case err == nil:
		return pin, nil
	case ctx.Err() != nil:
		return pin, context.Cause(ctx)
	case errors.Is(err, remote.ErrAbsent) && source.MayBeAbsent && pinned.Digest == "":
		return remote.Pin{Absent: true}, nil
	}
	message := withoutCredentials(err.Error(), source.URL)
	if pinned.Digest != "" && !errors.Is(err, errChanged) {
		message += "; if what is pinned is gone, run trellis fetch --update"
	}
	return pin, errors.New(message)
}

func (d *downloader) write(ctx context.Context, source remote.Source, draft io.Writer) (remote.Pin, error) {
	if err := ctx.Err(); err != nil {
		return remote.Pin{}, err
	}
	scratch, err := os.MkdirTemp("", "trellis-fetch-")
	if err != nil {
		return remote.Pin{}, err
	}
	defer os.RemoveAll(scratch)
	sum := sha256.New()
	buffer := bufio.NewWriter(io.MultiWriter(draft, sum))
	resolved, err := kinds[source.Kind](&transfer{d, source, buffer, scratch}, ctx)
	if err == nil {
		err = buffer.Flush()
	}
	return remote.Pin{Resolved: resolved, Digest: remote.Digest(sum)}, err
}

func tooLarge(what string, limit int64) error {
	return fmt.Errorf("%s has over %d MiB, which is the limit", what, limit>>20)
}
