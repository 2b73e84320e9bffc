package main

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/trellis/trellis/internal/testkit/servers"
)

type serverKey struct{}

// TestFetchScripts gives each script a server. Its address is $HOST, and replaces that word in the script's files.
func TestFetchScripts(t *testing.T) {
	servers.Need(t, "git", "helm")
	params := scriptParams(t)
	params.Dir = filepath.Join("testdata", "fetch")
	// A script that forgets to replace the default catalogue fails here, and reaches nothing outside.
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("a script has asked for %s", r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	t.Cleanup(proxy.Close)
	params.Setup = func(env *testscript.Env) error {
		server := servers.Start(t)
		host := strings.TrimPrefix(server.URL, "http://")
		env.Values[serverKey{}] = server
		env.Setenv("HOST", host)
		env.Setenv("HTTPS_PROXY", proxy.URL)
		env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
		env.Setenv("TRELLIS_CACHE", filepath.Join(env.WorkDir, "store"))
		files, err := filesIn(env.WorkDir)
		for name, text := range files {
			err = os.WriteFile(filepath.Join(env.WorkDir, name), []byte(strings.ReplaceAll(text, "$HOST", host)), 0o666)
			if err != nil {
				break
			}
		}
		return err
	}
	params.Cmds["serve"] = serveCommand
	params.Cmds["requests"] = requestsCommand
	params.Cmds["unplug"] = func(ts *testscript.TestScript, _ bool, _ []string) { serverOf(ts).Stop() }
	testscript.Run(t, params)
}

func serverOf(ts *testscript.TestScript) *servers.Server {
	return ts.Value(serverKey{}).(*servers.Server)
}

func filesIn(folder string) (servers.Files, error) {
	files := servers.Files{}
	return files, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(folder, name))
		files[name] = string(text)
		return err
	})
}

// serveCommand serves a folder as the files under /NAME, as a commit of /git/NAME.git, or as a chart under /charts.
func serveCommand(ts *testscript.TestScript, negated bool, args []string) {
	const text = "serve files|git FOLDER, or serve index|oci FOLDER VERSION"
	usage(ts, !negated && len(args) >= 2, text)
	server, name := serverOf(ts), filepath.Base(args[1])
	files, err := filesIn(ts.MkAbs(args[1]))
	ts.Check(err)
	chart := servers.Chart{Name: name, Version: args[len(args)-1], Files: files}
	switch args[0] {
	case "files":
		for path, content := range files {
			server.Put("/"+name+"/"+path, content)
		}
	case "git":
		server.Remote(name).Commit("main", files)
	case "index":
		server.Publish(chart)
	case "oci":
		server.Push(chart)
	default:
		usage(ts, false, text)
	}
}

// requestsCommand prints the paths that were asked for since the last time. Negated, it expects none.
func requestsCommand(ts *testscript.TestScript, negated bool, _ []string) {
	requests := serverOf(ts).Requests()
	if negated != (len(requests) == 0) {
		ts.Fatalf("the requests were %q", requests)
	}
	_, err := ts.Stdout().Write([]byte(strings.Join(requests, "\n") + "\n"))
	ts.Check(err)
}
