package workspace

import (
	"path/filepath"
	"regexp"
	"strings"
	"sync"
)

// GitRoot returns the folder of the git repository that holds an absolute path, or "".
func (w *Workspace) GitRoot(path string) string {
	for {
		// In a worktree or a submodule, .git is a file.
		if _, err := w.Lstat(filepath.Join(path, ".git")); err == nil {
			return path
		}
		parent := filepath.Dir(path)
		if parent == path {
			return ""
		}
		path = parent
	}
}

var remoteURL = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^\s*url\s*=\s*"?([^\s"]+)`)
})

// GitRemotes returns the addresses of the remotes of the repository with this root. They may hold credentials.
func (w *Workspace) GitRemotes(root string) (addresses []string) {
	folder := filepath.Join(root, ".git")
	// A worktree and a submodule name their own folder, and that of a worktree names the one that is shared.
	for _, link := range []string{"", "commondir"} {
		if text, err := w.ReadFile(filepath.Join(folder, link)); err == nil {
			target := strings.TrimSpace(strings.TrimPrefix(string(text), "gitdir:"))
			if !filepath.IsAbs(target) {
				target = filepath.Join(filepath.Dir(filepath.Join(folder, link)), target)
			}
			folder = target
		}
	}
	text, _ := w.ReadFile(filepath.Join(folder, "config")) // Without it there are none.
	for section := range strings.SplitSeq(string(text), "\n[") {
		if match := remoteURL().FindStringSubmatch(section); match != nil && strings.HasPrefix(section, "remote") {
			addresses = append(addresses, match[1])
		}
	}
	return addresses
}
