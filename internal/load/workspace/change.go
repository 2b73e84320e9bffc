package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
)

// Change is how some files differ from those of an earlier commit.
type Change struct {
	// Commit is the earlier one.
	Commit string
	// Before has the files as they were. Git gives those that differ, and the rest is what is there now, so what git
	// ignores or encrypts is the same on both sides.
	Before *Workspace

	reverted *reverted
	readers  []*blobReader
	// lost is a file whose earlier content git could not give.
	lost atomic.Pointer[string]
}

// Span says what is compared with what.
type Span struct {
	// Since is a revision. The earlier side is its merge base with the later one.
	Since string
	// Until is a revision, or empty for the working tree.
	Until string
	// OnlyStaged takes of the working tree's changes only those that are staged.
	OnlyStaged bool
	// Paths are those that are checked. They must be in one repository, and count as new if the commit lacks them.
	Paths []string
}

// ErrNoCommit is for a repository that has none yet.
var ErrNoCommit = errors.New("the repository has no commit yet, so everything in it is new; run `trellis check` alone")

// Compare asks git what has changed. It writes nothing. The earlier files can be read until the change is closed.
func Compare(ctx context.Context, now *Workspace, span Span) (*Change, error) {
	root, err := repositoryOf(now, span.Paths)
	if err != nil {
		return nil, err
	}
	commit, err := mergeBase(ctx, root, span)
	if err != nil {
		return nil, err
	}
	c := &Change{Commit: commit, reverted: newReverted(now.files, root)}
	c.Before = &Workspace{files: c.reverted, dir: now.dir, realDir: now.realDir}
	var named []string
	for _, path := range span.Paths {
		if name, _ := filepath.Rel(root, now.RealPath(path)); name != "." {
			named = append(named, filepath.ToSlash(name))
		}
	}
	if err := c.revert(ctx, root, commit, span, named); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func repositoryOf(now *Workspace, paths []string) (root string, err error) {
	disk := &Workspace{files: disk{}, dir: now.dir, realDir: now.realDir}
	for _, path := range paths {
		switch own := disk.GitRoot(disk.RealPath(path)); {
		case own == "":
			return "", fmt.Errorf("%s is in no git repository, so there is nothing to compare it with; "+
				"run trellis in a clone, or `trellis check` alone", path)
		case root == "":
			root = own
		case own != root:
			return "", fmt.Errorf("%s is in another git repository than %s; compare one at a time", path, paths[0])
		}
	}
	return root, nil
}

// revert notes what differs in one repository, which may be a submodule.
func (c *Change) revert(ctx context.Context, root, commit string, span Span, named []string) error {
	changed, err := changedFiles(ctx, root, commit, span)
	if err != nil || len(changed)+len(named) == 0 {
		return err
	}
	earlier, err := listCommit(ctx, root, commit, slices.Concat(changed, named))
	if err != nil {
		return err
	}
	var blobs *blobReader
	for _, name := range slices.Concat(changed, slices.DeleteFunc(named, earlier.has)) {
		path := filepath.Join(root, name)
		switch was := earlier[name]; {
		case was.isSubmodule() && span.Until == "" && c.revert(ctx, path, was.id, Span{}, nil) == nil:
		case !earlier.has(name) || was.isSubmodule():
			c.reverted.hide(filepath.Join(root, earlier.firstMissing(name)))
		case was.isFolder():
			// A file has taken its place, and its own files are listed too.
			c.reverted.restore(path, &entry{mode: fs.ModeDir | 0o755})
		default:
			if blobs == nil {
				if blobs, err = startBlobReader(ctx, root); err != nil {
					return err
				}
				c.readers = append(c.readers, blobs)
			}
			c.reverted.restore(path, c.noteLoss(name, blobs.entry(was.mode, was.id, was.size)))
		}
	}
	return nil
}

func (c *Change) noteLoss(name string, file *entry) *entry {
	read := file.content
	file.content = sync.OnceValues(func() ([]byte, error) {
		text, err := read()
		if err != nil {
			c.lost.CompareAndSwap(nil, &name)
		}
		return text, err
	})
	return file
}

// Err says why the earlier files could not all be read.
func (c *Change) Err() error {
	if name := c.lost.Load(); name != nil {
		return lacksContent(*name, c.Commit)
	}
	return nil
}

func lacksContent(what, commit string) error {
	return fmt.Errorf("this partial clone lacks %s as of %.12s, and trellis downloads nothing; "+
		"run `git diff %.12[2]s >/dev/null` first, or clone without --filter", what, commit)
}

// Close ends the processes that read the earlier files.
func (c *Change) Close() {
	for _, reader := range c.readers {
		reader.stop()
	}
}

// Add counts files that stand in memory as changed. It must be called before anything is read.
func (c *Change) Add(names ...string) {
	for _, name := range names {
		path, _, _ := c.reverted.locate(c.Before.Abs(name), false)
		c.reverted.mark(path, true)
	}
}

// Touches reports whether a file has changed, or anything in a folder.
func (c *Change) Touches(name string) bool {
	path, crossesChange, _ := c.reverted.locate(c.Before.Abs(name), true)
	return crossesChange || c.reverted.changedBelow[path]
}
