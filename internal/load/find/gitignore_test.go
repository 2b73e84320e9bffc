package find

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func git(t *testing.T, args ...string) string {
	t.Helper()
	command := exec.Command("git", append([]string{"-c", "core.excludesFile=", "-c", "core.ignoreCase=false"}, args...)...)
	// A hook's variables would point git at another repository.
	command.Env = []string{"GIT_CONFIG_NOSYSTEM=1"}
	output, err := command.Output()
	require.NoError(t, err)
	return string(output)
}

func TestIgnoringAgreesWithGit(t *testing.T) {
	var files []string
	for _, dir := range []string{"", "a/", "a/b/", "a/b/a/", "b/", "x.yaml.d/", "sp ace /"} {
		for _, name := range list("x y 1 #c !n {x,y} ]") {
			files = append(files, dir+name+".yaml")
		}
	}
	enter(t, files...)
	git(t, "init", "--quiet")
	require.NoError(t, os.MkdirAll(".git/info", 0o755))
	patterns := append(list(`* ** *.yaml x.yaml /x.yaml x.yaml/ x* ?.yaml a a/ /a b/ a/b a/* a/** a/**/ **/b **/b/
		a/**/x.yaml */x.yaml */ **/a/*.yaml
		[xy].yaml [!x].yaml [^x].yaml []].yaml [[:digit:]].yaml {x,y}.yaml #c.yaml \#c.yaml \!n.yaml
		x**l a/*** / [ /**`),
		"y.yaml  ", `sp ace\ `, "y.yaml\r", "")
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 200 {
		var written []string
		for i, file := range list(".gitignore a/.gitignore a/b/.gitignore .git/info/exclude") {
			text := ""
			if round < len(patterns) && i == 0 {
				text = patterns[round]
			}
			for n := random.IntN(4); n > 0 && round >= len(patterns); n-- {
				text += []string{"", "!"}[random.IntN(2)] + patterns[random.IntN(len(patterns))] + "\n"
			}
			require.NoError(t, os.WriteFile(file, []byte(text), 0o644))
			written = append(written, text)
		}
		var want, wantInside []string
		for file := range strings.SplitSeq(git(t, "ls-files", "-z", "--others", "--exclude-standard"), "\x00") {
			if strings.HasSuffix(file, ".yaml") {
				want = append(want, file)
				if strings.HasPrefix(file, "a/b/") {
					wantInside = append(wantInside, file)
				}
			}
		}
		require.Equal(t, want, inputs(t, ".", "", Options{}).Files, "%q", written)
		if wantInside != nil {
			require.Equal(t, wantInside, inputs(t, "a/b", "", Options{}).Files, "%q", written)
		}
	}
}

func TestNamedFolderIsReadThoughIgnored(t *testing.T) {
	enter(t, ".git/HEAD", ".gitignore: out\nout/**", "out/deep/a.yaml")
	assert.Equal(t, list("out/deep/a.yaml"), inputs(t, "out/deep", "", Options{}).Files)
}

func TestWorkTreeSharesItsExcludes(t *testing.T) {
	enter(t, "main/.git/info/exclude: a.yaml", "main/.git/worktrees/w/commondir: ../..\n",
		"w/.git: gitdir: ../main/.git/worktrees/w\n", "w/a.yaml", "w/b.yaml")
	assert.Equal(t, list("w/b.yaml"), inputs(t, "w", "", Options{}).Files)
}
