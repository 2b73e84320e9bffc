package helm

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/trellis/trellis/internal/load/workspace"
)

// maxUnpacked is Helm's own limit on a chart.
const maxUnpacked = 100 << 20

// Unpack returns files in memory among which the archive's name is the folder of its chart.
func Unpack(files *workspace.Workspace, archive string) (*workspace.Workspace, error) {
	stream, err := files.Open(archive)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	unzipped, err := gzip.NewReader(stream)
	if err != nil {
		return nil, err
	}
	texts := map[string][]byte{}
	reader := tar.NewReader(io.LimitReader(unzipped, maxUnpacked))
	for {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return files.Emptied().With(texts), nil
		} else if err != nil {
			return nil, err
		}
		_, inside, _ := strings.Cut(header.Name, "/")
		if header.Typeflag != tar.TypeReg || !filepath.IsLocal(inside) {
			continue
		}
		if texts[filepath.Join(archive, inside)], err = io.ReadAll(reader); err != nil {
			return nil, err
		}
	}
}
