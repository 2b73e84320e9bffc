package remote

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/load/workspace"
)

// A folder is stored as one file, so that one digest covers it, one rename puts it in place, and no file system has a
// say in its names or links. Each member is "file SIZE PATH" or "link SIZE PATH", a zero byte, and the content. The
// digests in users' locks depend on these very bytes.
const (
	fileMember = "file"
	linkMember = "link"
)

// WriteMember adds a file or a link to a stored folder, and reads that many bytes of content.
func WriteMember(folder io.Writer, path string, isLink bool, size int64, content io.Reader) error {
	sort := fileMember
	if isLink {
		sort = linkMember
	}
	if _, err := fmt.Fprintf(folder, "%s %d %s\x00", sort, size, path); err != nil {
		return err
	}
	_, err := io.CopyN(folder, content, size)
	return err
}

// listMembers reads a stored folder to its end. It leaves the contents to be read when they are wanted.
func listMembers(folder io.Reader, part func(offset, size int64) workspace.Member) ([]workspace.Member, error) {
	var members []workspace.Member
	var offset int64
	reader := bufio.NewReaderSize(folder, 256<<10)
	for {
		header, err := reader.ReadSlice(0)
		if errors.Is(err, io.EOF) && len(header) == 0 {
			return members, nil
		} else if err != nil {
			return nil, err
		}
		sort, rest, _ := strings.Cut(string(header[:len(header)-1]), " ")
		digits, path, _ := strings.Cut(rest, " ")
		size, err := strconv.Atoi(digits)
		if err != nil || !fs.ValidPath(path) {
			return nil, ErrDamaged
		}
		offset += int64(len(header))
		if _, err := reader.Discard(size); err != nil {
			return nil, err
		}
		member := part(offset, int64(size))
		member.Path, member.IsLink = path, sort == linkMember
		members = append(members, member)
		offset += int64(size)
	}
}
