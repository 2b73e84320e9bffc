package fetch

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/load/remote"
)

const (
	largestTree    = 512 << 20
	mostMembers    = 200_000
	mostSubmodules = 50
	longestPath    = 4096

	linkMode      = "120000"
	submoduleMode = "160000"
)

// packer writes an artifact's files, or the trees of a commit and of its submodules, as one stored folder.
type packer struct {
	*transfer
	size                int64
	members, submodules int
}

// treeEntry is a line of git ls-tree.
type treeEntry struct {
	mode, id, path string
	size           int64
}

// pack writes the clone's tree under a folder.
func (p *packer) pack(ctx context.Context, from *clone, folder string) error {
	blobs, submodules, err := p.list(ctx, from)
	if err != nil {
		return err
	}
	var ids strings.Builder
	for _, blob := range blobs {
		ids.WriteString(blob.id + "\n")
	}
	err = from.run(ctx, strings.NewReader(ids.String()), []string{"cat-file", "--batch"}, func(stdout io.Reader) error {
		contents := bufio.NewReader(stdout)
		for _, blob := range blobs {
			if err := p.packBlob(contents, blob, path.Join(folder, blob.path)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil || p.SkipSubmodules || len(submodules) == 0 {
		return err
	}
	return p.packSubmodules(ctx, from, folder, submodules)
}

func (p *packer) list(ctx context.Context, from *clone) (blobs, submodules []treeEntry, err error) {
	listing, err := from.output(ctx, "ls-tree", "-r", "-l", "-z", from.commit)
	if err != nil {
		return nil, nil, err
	}
	for record := range strings.SplitSeq(listing, "\x00") {
		description, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(description)
		if len(fields) != 4 {
			continue
		}
		entry := treeEntry{mode: fields[0], id: fields[2], path: name}
		entry.size, _ = strconv.ParseInt(fields[3], 10, 64) // A submodule has none.
		switch err := p.count(name, entry.size); {
		case err != nil:
			return nil, nil, err
		case entry.mode == submoduleMode:
			submodules = append(submodules, entry)
		default:
			blobs = append(blobs, entry)
		}
	}
	return blobs, submodules, nil
}

// count admits one more member to the folder.
func (p *packer) count(name string, size int64) error {
	p.size += min(size, largestTree+1)
	p.members++
	switch {
	case !fs.ValidPath(name) || name == "." || len(name) > longestPath:
		return escapes("path", name)
	case p.size > largestTree:
		return tooLarge("the tree", largestTree)
	case p.members > mostMembers:
		return fmt.Errorf("the tree has over %d files, which is the limit", mostMembers)
	}
	return nil
}

// packBlob copies one answer of git cat-file: a line about the blob, its content, and a line break.
func (p *packer) packBlob(contents *bufio.Reader, blob treeEntry, name string) error {
	if header, _ := contents.ReadString('\n'); header != fmt.Sprintf("%s blob %d\n", blob.id, blob.size) {
		return fmt.Errorf("git does not have the content of %q", name)
	}
	var content io.Reader = contents
	if blob.mode == linkMode {
		target, err := io.ReadAll(io.LimitReader(contents, min(blob.size, longestPath)))
		if err != nil || blob.size > longestPath || linkLeaves(name, string(target)) {
			return errors.Join(escapes("link", name), err)
		}
		content = bytes.NewReader(target)
	}
	if err := remote.WriteMember(p.copy, name, blob.mode == linkMode, blob.size, content); err != nil {
		return err
	}
	_, err := contents.Discard(1)
	return err
}

func (p *packer) packSubmodules(ctx context.Context, parent *clone, folder string, submodules []treeEntry) error {
	addresses := parent.submoduleURLs(ctx)
	for _, submodule := range submodules {
		address, name := addresses[submodule.path], path.Join(folder, submodule.path)
		if address == "" {
			// It was committed by mistake, and there is nowhere to get it from.
			continue
		}
		if p.submodules++; p.submodules > mostSubmodules {
			return fmt.Errorf("it has over %d submodules, which is the limit", mostSubmodules)
		}
		child, err := p.clone(ctx, address, submodule.id)
		if err == nil {
			err = p.pack(ctx, child, name)
		}
		if err != nil {
			return fmt.Errorf("submodule %q: %s", name, withoutCredentials(err.Error(), address))
		}
	}
	return ctx.Err()
}

// submoduleURLs maps each path in .gitmodules to its URL.
func (c *clone) submoduleURLs(ctx context.Context) map[string]string {
	// Without that file, there are none.
	listing, _ := c.output(ctx, "config", "--no-includes", "--null", "--list", "--blob", c.commit+":.gitmodules")
	values := map[string]string{}
	for record := range strings.SplitSeq(listing, "\x00") {
		key, value, _ := strings.Cut(record, "\n")
		values[key] = value
	}
	addresses := map[string]string{}
	for key, folder := range values {
		if section, isPath := strings.CutSuffix(key, ".path"); isPath {
			addresses[folder] = relativeTo(c.url, values[section+".url"])
		}
	}
	return addresses
}

// relativeTo resolves a submodule's URL, which starts from that of its parent if it begins with a dot.
func relativeTo(parent, address string) string {
	if !strings.HasPrefix(address, "./") && !strings.HasPrefix(address, "../") {
		return address
	}
	start := strings.Index(parent, ":") + 1
	if !scpLike().MatchString(parent) {
		start += len("//")
		start += strings.Index(parent[start:]+"/", "/")
	}
	return parent[:start] + path.Join(parent[start:], address)
}
