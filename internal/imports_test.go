package internal_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/trellis/trellis/"

// layers are folders, each of which may import only itself and those before it.
var layers = []string{
	"apis",
	"defaulting",
	"validation",
	"schemas",
	"policies",
	"check/result",
	"internal/core",
	"internal/load",
	"internal/validate",
	"internal/relate",
	"internal/policy",
	"internal/settings",
	"internal/output",
	"internal/pipeline",
	"internal/fix",
	"internal/fetch",
	"check",
	"internal/cli",
	"cmd",
}

// layerOf returns -1 for what only tests and generators use.
func layerOf(path string) int {
	if strings.HasSuffix(path, "/rendertest") {
		return -1
	}
	return slices.IndexFunc(
		layers,
		func(layer string) bool { return path == layer || strings.HasPrefix(path, layer+"/") },
	)
}

// sources yields the folder and the syntax of each Go file of the product.
func sources(t *testing.T, visit func(folder string, file *ast.File)) {
	t.Helper()
	count := 0
	require.NoError(t, filepath.WalkDir("..", func(name string, _ fs.DirEntry, err error) error {
		folder := strings.TrimPrefix(filepath.ToSlash(filepath.Dir(name)), "../")
		if err != nil || filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") ||
			layerOf(folder) < 0 {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err == nil {
			count++
			visit(folder, file)
		}
		return err
	}))
	require.Greater(t, count, len(layers))
}

func TestImportsLeadOnlyToEarlierStages(t *testing.T) {
	sources(t, func(folder string, file *ast.File) {
		for _, imported := range file.Imports {
			path, err := strconv.Unquote(imported.Path.Value)
			require.NoError(t, err)
			if path, isOurs := strings.CutPrefix(path, module); isOurs {
				assert.True(
					t,
					0 <= layerOf(path) && layerOf(path) <= layerOf(folder),
					"%s imports %s",
					folder,
					path,
				)
			}
		}
	})
}

func TestOnlyFetchCanReachTheNetwork(t *testing.T) {
	// The command names net/http to turn it off for the libraries.
	importers := map[string][]string{
		"net/http": {"internal/fetch", "cmd/trellis"}, "crypto/tls": {}, module + "internal/fetch": {"check"},
	}
	var callers []string
	sources(t, func(folder string, file *ast.File) {
		for _, imported := range file.Imports {
			allowed, isGuarded := importers[strings.Trim(imported.Path.Value, `"`)]
			assert.True(t, !isGuarded || slices.Contains(allowed, folder), "%s imports %s", folder, imported.Path.Value)
		}
		for node := range ast.Preorder(file) {
			selector, isSelector := node.(*ast.SelectorExpr)
			if !isSelector || folder == "internal/fetch" {
				continue
			}
			name := types.ExprString(selector)
			isCheckersFetch := selector.Sel.Name == "Fetch" && layerOf(folder) >= layerOf("check")
			if name == "fetch.Run" || isCheckersFetch || strings.HasPrefix(name, "net.Dial") {
				callers = append(callers, folder+": "+name)
			}
		}
	})
	assert.ElementsMatch(t, []string{"check: fetch.Run", "internal/cli: checker.Fetch"}, callers)
}

func TestOnlyTheirOwnersTouchTheProcessAndTheDisk(t *testing.T) {
	process := []string{"cmd/trellis", "cmd/trellis/internal/pace"}
	// The loader is for other programs, and the last two read what they are about to replace.
	disk := []string{"internal/load/workspace", "defaulting/loader", "internal/cli", "internal/core/edit"}
	owners := map[string][]string{}
	for name := range strings.FieldsSeq(`os.Stdin os.Stdout os.Stderr os.Exit os.Getenv os.Setenv os.Chdir os.Getwd
		os.UserCacheDir log.SetOutput http.DefaultTransport signal.Notify signal.NotifyContext
		debug.SetGCPercent debug.SetMemoryLimit`) {
		owners[name] = process
	}
	for name := range strings.FieldsSeq("os.Open os.ReadFile os.ReadDir os.Stat os.Lstat os.DirFS filepath.EvalSymlinks") {
		owners[name] = disk
	}
	sources(t, func(folder string, file *ast.File) {
		for node := range ast.Preorder(file) {
			selector, isSelector := node.(*ast.SelectorExpr)
			if !isSelector {
				continue
			}
			if from, isName := selector.X.(*ast.Ident); isName {
				name := from.Name + "." + selector.Sel.Name
				assert.True(
					t,
					owners[name] == nil || slices.Contains(owners[name], folder),
					"%s uses %s",
					folder,
					name,
				)
			}
		}
	})
}
