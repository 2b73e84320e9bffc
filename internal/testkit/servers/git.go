package servers

import (
	"fmt"
	"net/http/cgi"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/stretchr/testify/require"
)

// Remote is a git repository that git http-backend serves. Its default branch is main.
type Remote struct {
	URL string
	// Dir is the bare repository.
	Dir    string
	server *Server
}

// Remote returns the one at /git/NAME.git, and creates it if need be.
func (s *Server) Remote(name string) *Remote {
	path := "/git/" + name + ".git"
	r := &Remote{URL: s.URL + path, Dir: filepath.Join(s.repositories, name+".git"), server: s}
	require.NoError(s.t, os.MkdirAll(r.Dir, 0o777))
	r.Git("init", "--quiet", "--bare", "--initial-branch=main")
	program, err := exec.LookPath("git")
	require.NoError(s.t, err)
	backend := &cgi.Handler{
		Path: program, Args: []string{"http-backend"}, Root: "/git",
		Env: []string{"GIT_PROJECT_ROOT=" + s.repositories, "GIT_HTTP_EXPORT_ALL=1"},
	}
	s.Handle(path+"/info/refs", backend.ServeHTTP)
	s.Handle(path+"/git-upload-pack", backend.ServeHTTP)
	return r
}

// Submodule starts the text of a file that stands for one, and is followed by the commit.
const Submodule = "submodule at "

// Commit adds to a branch a commit that has only these files, and returns its name.
func (r *Remote) Commit(branch string, files Files) string {
	ref := "refs/heads/" + branch
	var stream strings.Builder
	fmt.Fprintf(&stream, "commit %s\ncommitter test <test@example.com> 0 +0000\ndata 0\n", ref)
	if parent := r.Git("for-each-ref", "--format=%(objectname)", ref); parent != "" {
		fmt.Fprintf(&stream, "from %s\ndeleteall\n", parent)
	}
	for name, text := range files {
		if commit, isSubmodule := strings.CutPrefix(text, Submodule); isSubmodule {
			fmt.Fprintf(&stream, "M 160000 %s %s\n", commit, name)
		} else if target, isLink := strings.CutPrefix(text, Link); isLink {
			fmt.Fprintf(&stream, "M 120000 inline %s\ndata %d\n%s\n", name, len(target), target)
		} else {
			fmt.Fprintf(&stream, "M 100644 inline %s\ndata %d\n%s\n", name, len(text), text)
		}
	}
	r.Feed(stream.String(), "fast-import", "--quiet")
	return r.Git("rev-parse", ref)
}

// Git runs a command in the repository, and returns its output.
func (r *Remote) Git(args ...string) string {
	return r.Feed("", args...)
}

// Feed is Git with standard input.
func (r *Remote) Feed(input string, args ...string) string {
	author := []string{"-c", "user.name=test", "-c", "user.email=test@example.com"}
	command := exec.Command("git", append(author, args...)...)
	command.Env = []string{"GIT_DIR=" + r.Dir, "GIT_CONFIG_NOSYSTEM=1", "PATH=" + os.Getenv("PATH")}
	command.Stdin = strings.NewReader(input)
	output, err := command.CombinedOutput()
	require.NoError(r.server.t, err, "%s", output)
	return strings.TrimSpace(string(output))
}
