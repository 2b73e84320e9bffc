package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
)

// mergeBase returns the commit from which the later side has branched off the revision.
func mergeBase(ctx context.Context, root string, span Span) (string, error) {
	until := cmp.Or(span.Until, "HEAD")
	commit, err := git(ctx, root, "merge-base", "--end-of-options", span.Since, until)
	if err == nil {
		return strings.TrimSpace(commit), nil
	}
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("comparing with a revision needs git, which is not on the PATH; install it")
	}
	shallow, err := git(ctx, root, "rev-parse", "--is-shallow-repository")
	if err != nil {
		return "", err
	}
	isKnown := func(revision string) bool {
		_, err := git(ctx, root, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
		return err == nil
	}
	const deepen = "run `git fetch --unshallow`, or set fetch-depth: 0 in GitHub Actions and GIT_DEPTH: 0 in GitLab"
	switch isShallow := strings.TrimSpace(shallow) == "true"; {
	case until == "HEAD" && !isKnown(until):
		return "", ErrNoCommit
	case !isKnown(until):
		return "", fmt.Errorf("git knows no revision %q", until)
	case isShallow && !isKnown(span.Since):
		return "", fmt.Errorf("this shallow clone has no revision %q; fetch that branch, and %s", span.Since, deepen)
	case isShallow:
		return "", fmt.Errorf("this shallow clone ends before %s and %s meet; %s", span.Since, until, deepen)
	case !isKnown(span.Since) && strings.ContainsAny(span.Since, "~^") &&
		isKnown(strings.TrimRight(span.Since, "~^0123456789")):
		return "", fmt.Errorf("the revision %q lies before the first commit, so everything is new; "+
			"run `trellis check` alone", span.Since)
	case !isKnown(span.Since):
		return "", fmt.Errorf("git knows no revision %q; correct it, or run `git fetch` and name it as origin/BRANCH",
			span.Since)
	default:
		return "", fmt.Errorf("%s and %s have no commit in common; name one of the ancestors of %[2]s", span.Since, until)
	}
}

// changedFiles lists those that differ from a commit, from the root and with slashes.
func changedFiles(ctx context.Context, root, commit string, span Span) ([]string, error) {
	// Without detection, a rename is a deletion and an addition.
	arguments := []string{"diff", "--name-only", "--no-renames", "--no-ext-diff", "--ignore-submodules=none", "-z"}
	untracked := make(chan answer, 1)
	switch {
	case span.Until != "":
		arguments = append(arguments, "--end-of-options", commit, span.Until)
		untracked <- answer{}
	case span.OnlyStaged:
		arguments = append(arguments, "--staged", commit)
		untracked <- answer{}
	default:
		arguments = append(arguments, commit)
		go func() {
			listing, err := git(ctx, root, "ls-files", "--others", "--exclude-standard", "-z")
			untracked <- answer{listing, err}
		}()
	}
	listing, err := git(ctx, root, append(arguments, "--")...)
	others := <-untracked
	if err != nil && strings.Contains(err.Error(), "promisor") {
		return nil, lacksContent("some files", commit)
	}
	names := strings.FieldsFunc(listing+others.text, func(r rune) bool { return r == 0 })
	for i := range names {
		// A repository that is not a submodule is listed as a folder.
		names[i] = strings.TrimSuffix(names[i], "/")
	}
	return slices.Compact(slices.Sorted(slices.Values(names))), cmp.Or(err, others.err)
}

type answer struct {
	text string
	err  error
}

// listed is one entry of a commit.
type listed struct {
	mode, id, size string
}

func (l listed) isSubmodule() bool { return l.mode == "160000" }
func (l listed) isFolder() bool    { return l.mode == "040000" }

// listing has the entries of a commit by their paths.
type listing map[string]listed

// listCommit returns at least the named entries that the commit has, and the folders above them. It returns all entries
// if none is named.
func listCommit(ctx context.Context, root, commit string, names []string) (listing, error) {
	// A command line has a limit.
	const mostNamed = 100
	if len(names) > mostNamed {
		names = nil
	}
	arguments := []string{"--literal-pathspecs", "ls-tree", "-r", "-t", "-l", "-z", "--full-tree", "--end-of-options"}
	text, err := git(ctx, root, slices.Concat(arguments, []string{commit}, names)...)
	if err != nil && strings.Contains(err.Error(), "promisor") {
		return nil, lacksContent("some files", commit)
	}
	entries := listing{}
	for record := range strings.SplitSeq(text, "\x00") {
		description, name, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(description); len(fields) == 4 {
			entries[name] = listed{mode: fields[0], id: fields[2], size: fields[3]}
		}
	}
	return entries, err
}

func (l listing) has(name string) bool {
	_, isThere := l[name]
	return isThere
}

// firstMissing returns the topmost part of a path that the commit lacks, or the path itself.
func (l listing) firstMissing(name string) string {
	for i := range len(name) {
		if name[i] == '/' && !l.has(name[:i]) {
			return name[:i]
		}
	}
	return name
}
