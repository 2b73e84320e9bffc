package fetch

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"

	oci "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2/content"

	"github.com/trellis/trellis/internal/load/remote"
)

const chartLayer = "application/vnd.cncf.helm.chart.content.v1.tar+gzip"

func (t *transfer) artifact(ctx context.Context) (string, error) {
	found, err := t.findImage(ctx)
	if err != nil {
		return "", err
	}
	layer := found.indexOf(t.Name)
	if layer < 0 {
		return "", errors.New("it has no layer of that media type")
	}
	return found.resolved, found.read(ctx, layer, largestTree, (&packer{transfer: t}).packArchive)
}

// chartArtifact gets a chart by any tag or by a digest, where helm would want a version.
func (t *transfer) chartArtifact(ctx context.Context) (string, error) {
	found, err := t.findImage(ctx)
	if err != nil {
		return "", err
	}
	return found.resolved, found.read(ctx, max(found.indexOf(chartLayer), 0), largestFile, func(packed io.Reader) error {
		if _, err := vetChart(io.TeeReader(packed, t.copy)); err != nil {
			return err
		}
		_, err := io.Copy(t.copy, packed)
		return err
	})
}

// indexOf finds the first layer of a media type, or of any.
func (i *image) indexOf(mediaType string) int {
	return slices.IndexFunc(i.layers, func(layer oci.Descriptor) bool {
		return mediaType == "" || layer.MediaType == mediaType
	})
}

// read hands a layer over, and fails unless it had the digest that the manifest gives.
func (i *image) read(ctx context.Context, index int, limit int64, use func(io.Reader) error) error {
	layer := i.layers[index]
	if layer.Size > limit {
		return tooLarge("the layer", limit)
	}
	if layer.Digest.Validate() != nil {
		return errors.New("the layer has no valid digest")
	}
	blob, err := i.repository.Blobs().Fetch(ctx, layer)
	if err != nil {
		return err
	}
	defer blob.Close()
	verified := content.NewVerifyReader(blob, layer)
	if err := use(verified); err != nil {
		return err
	}
	if _, err := io.Copy(io.Discard, verified); err != nil {
		return err
	}
	return verified.Verify()
}

// packArchive writes the files of a tar+gzip archive. Flux unpacks no links.
func (p *packer) packArchive(packed io.Reader) error {
	unpacked, err := gzip.NewReader(packed)
	if err != nil {
		return fmt.Errorf("the layer is not a tar+gzip archive: %w", err)
	}
	archive := tar.NewReader(unpacked)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("the layer is not a tar+gzip archive: %w", err)
		}
		name := path.Clean(header.Name)
		if leaves(name) {
			return escapes("path", header.Name)
		}
		// The root is a member like any other, and counts towards the limits.
		if err := p.count(path.Join("layer", name), header.Size); err != nil {
			return err
		}
		if header.Typeflag != tar.TypeReg || name == "." {
			continue
		}
		if err := remote.WriteMember(p.copy, name, false, header.Size, archive); err != nil {
			return err
		}
	}
}
