package fetch

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	// largestChart is for a chart unpacked, with the charts in it.
	largestChart = 100 << 20
	deepestChart = 10
)

func escapes(what, name string) error {
	return fmt.Errorf("the %s %.200q leads out of its folder", what, name)
}

// leaves reports whether a path, with slashes of either kind, is absolute or leads above its start.
func leaves(name string) bool {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	return !fs.ValidPath(name) || len(name) > 2 && name[1:3] == ":/"
}

func linkLeaves(name, target string) bool {
	return leaves(path.Dir(name)+"/"+target) || leaves(target) && !strings.HasPrefix(path.Clean(target), "..")
}

// chartReader goes through a packed chart without keeping its files.
type chartReader struct {
	// left is how many more bytes may be unpacked.
	left    int64
	version string
}

// vetChart returns the version of a packed chart that is safe to unpack.
func vetChart(packed io.Reader) (version string, err error) {
	reader := &chartReader{left: largestChart}
	err = reader.read(packed, 0)
	switch {
	case reader.left < 0:
		return "", tooLarge("the unpacked chart", largestChart)
	case err == nil && reader.version == "":
		return "", errors.New("the archive has no Chart.yaml with a version")
	}
	return reader.version, err
}

func (c *chartReader) read(packed io.Reader, depth int) error {
	if depth > deepestChart {
		return fmt.Errorf("archives are nested over %d deep, which is the limit", deepestChart)
	}
	unpacked, err := gzip.NewReader(packed)
	if err != nil {
		return fmt.Errorf("it is not a packed chart: %w", err)
	}
	archive := tar.NewReader(metered{unpacked, &c.left})
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("it is not a packed chart: %w", err)
		}
		if err := c.readMember(header, archive, depth); err != nil {
			return err
		}
	}
}

func (c *chartReader) readMember(header *tar.Header, content io.Reader, depth int) error {
	// Helm drops the first folder, whatever its name.
	_, name, _ := strings.Cut(strings.ReplaceAll(header.Name, `\`, "/"), "/")
	switch {
	case leaves(header.Name) || leaves(name):
		return escapes("path", header.Name)
	case header.Typeflag == tar.TypeSymlink && linkLeaves(name, header.Linkname),
		header.Typeflag == tar.TypeLink && leaves(header.Linkname):
		return escapes("link", header.Name)
	case header.Size > c.left:
		return tooLarge("the unpacked chart", largestChart)
	case path.Base(path.Dir(name)) == "charts" && path.Ext(name) == ".tgz" && header.Typeflag == tar.TypeReg &&
		!strings.ContainsAny(path.Base(name)[:1], "._"):
		return c.read(content, depth+1)
	case name == "Chart.yaml" && depth == 0:
		var metadata struct{ Version string }
		_ = yaml.NewDecoder(content).Decode(&metadata) // What does not parse has no version.
		c.version = metadata.Version
	}
	// The holes of a sparse file take no room in the archive, but do once it is unpacked.
	before := c.left
	size, err := io.Copy(io.Discard, content)
	c.left = min(c.left, before-size)
	return err
}

// metered fails once more has been read than was left.
type metered struct {
	io.Reader
	left *int64
}

func (m metered) Read(buffer []byte) (int, error) {
	if *m.left < 0 {
		return 0, io.ErrUnexpectedEOF
	}
	count, err := m.Reader.Read(buffer)
	*m.left -= int64(count)
	return count, err
}
