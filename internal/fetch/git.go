package fetch

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/load/remote"
)

var (
	// scpLike is [user@]host:path. A second colon would name a helper program, and one letter a drive.
	scpLike = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\w[\w.+~-]*@)?\w[\w.-]+:(/[^/\s]|[^-:/\s])\S*$`)
	})
	// plainRef leaves out options, refspecs and revision expressions.
	plainRef = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[^-+\x00-\x20\x7f:^~?*\[\\][^\x00-\x20\x7f:^~?*\[\\]*$`)
	})
	commitName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[0-9a-fA-F]{4,40}$`) })
)

// repositoryVariables would lead git to the repository whose hook has started trellis.
var repositoryVariables = strings.Fields(`GIT_DIR GIT_WORK_TREE GIT_COMMON_DIR GIT_INDEX_FILE GIT_OBJECT_DIRECTORY
	GIT_ALTERNATE_OBJECT_DIRECTORIES GIT_NAMESPACE GIT_SHALLOW_FILE GIT_GRAFT_FILE GIT_QUARANTINE_PATH GIT_CONFIG`)

// clone is a bare repository. Nothing is checked out, so no filter runs and no attribute changes a file.
type clone struct {
	program
	url, commit string
}

func (t *transfer) repository(ctx context.Context) (string, error) {
	top, err := t.clone(ctx, t.URL, cmp.Or(t.Version, "HEAD"))
	if err != nil {
		return "", err
	}
	return top.commit, (&packer{transfer: t}).pack(ctx, top, "")
}

func vetRemote(address string) error {
	if scpLike().MatchString(address) {
		return nil
	}
	// Git reads a URL in its own way, and must not find another host in it.
	if strings.ContainsAny(address, "# ") {
		return errors.New("the URL is malformed")
	}
	_, err := vet(address, "https", "ssh", "http", "git")
	return err
}

func (t *transfer) clone(ctx context.Context, address, ref string) (*clone, error) {
	if err := vetRemote(address); err != nil {
		return nil, err
	}
	if !plainRef().MatchString(ref) && !strings.HasPrefix(ref, remote.RangePrefix) {
		return nil, errors.New("the ref is not the name of a branch, a tag or a commit")
	}
	dir, err := os.MkdirTemp(t.scratch, "")
	if err != nil {
		return nil, err
	}
	env := append(environment(repositoryVariables...), "GIT_DIR="+dir, "LC_ALL=C",
		"GIT_TERMINAL_PROMPT=0", "GCM_INTERACTIVE=never", "SSH_ASKPASS_REQUIRE=never")
	c := &clone{program: program{name: "git", path: t.git, dir: dir, env: env}, url: address}
	if _, err := c.output(ctx, "init", "--quiet", "--bare", "--object-format=sha1", "--template="); err != nil {
		return nil, err
	}
	name, err := c.download(ctx, ref)
	if err != nil {
		return nil, err
	}
	if c.commit, err = c.output(ctx, "rev-parse", "--verify", "--quiet", name+"^{commit}"); err != nil {
		return nil, errors.New("the repository has no such commit")
	}
	return c, nil
}

// download gets the commit of a ref, with as little else as the server allows, and returns a name for it.
func (c *clone) download(ctx context.Context, ref string) (name string, err error) {
	// The user's own settings may lead to a mirror, also to one on the disk.
	mirror, err := c.output(ctx, "ls-remote", "--get-url", "--", c.url)
	if err != nil {
		return "", err
	}
	protocols := "https:ssh:file"
	options := []string{
		"-c", "core.hooksPath=" + filepath.Join(c.dir, "no-hooks"), "-c", "gc.auto=0", "-c", "maintenance.auto=false",
	}
	switch parsed, err := vet(mirror, "http", "git"); {
	case errors.Is(err, errPlain):
		return "", err
	case err == nil:
		protocols = parsed.Scheme
		// Git cannot be told to follow only the redirects that stay on loopback.
		options = append(options, "-c", "http.followRedirects=false")
	}
	c.env = append(c.env, "GIT_ALLOW_PROTOCOL="+protocols)
	if wanted, isRange := strings.CutPrefix(ref, remote.RangePrefix); isRange {
		if ref, err = c.newestTag(ctx, options, wanted); err != nil {
			return "", err
		}
	}
	options = append(options, "fetch", "--quiet", "--no-tags", "--no-recurse-submodules")
	fetch := func(args ...string) error {
		_, err := c.output(ctx, append(options, args...)...)
		return err
	}
	err = fetch("--depth=1", "--", c.url, ref)
	if err != nil && strings.Contains(err.Error(), "does not support shallow") {
		err = fetch("--", c.url, ref)
	}
	if err == nil || !commitName().MatchString(ref) {
		return "FETCH_HEAD", err
	}
	// No server knows a commit by the start of its name, and some hand out only the tips of their refs.
	return ref, fetch("--", c.url, "+refs/heads/*:refs/all/heads/*", "+refs/tags/*:refs/all/tags/*")
}

// newestTag returns the ref of the newest tag in a range.
func (c *clone) newestTag(ctx context.Context, options []string, wanted string) (string, error) {
	const folder = "refs/tags/"
	listing, err := c.output(ctx, append(options, "ls-remote", "--tags", "--refs", "--", c.url)...)
	if err != nil {
		return "", err
	}
	var tags []string
	for line := range strings.SplitSeq(listing, "\n") {
		_, tag, _ := strings.Cut(line, "\t"+folder)
		tags = append(tags, tag)
	}
	tag, err := newestIn(tags, wanted, "")
	return folder + tag, err
}
