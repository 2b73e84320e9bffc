//go:build unix

package find

import (
	"fmt"
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPipes(t *testing.T) {
	enter(t, "link.yaml -> pipe.yaml")
	for _, name := range list("pipe.yaml .gitignore kustomization.yaml .git") {
		require.NoError(t, syscall.Mkfifo(name, 0o600))
	}
	found := inputs(t, ".", "", Options{})
	assert.Empty(t, found.Files)
	assert.Len(t, found.Skipped, 3)

	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	defer reader.Close()
	defer writer.Close()
	named := fmt.Sprintf("/dev/fd/%d pipe.yaml", reader.Fd())
	assert.Equal(t, outline{Files: list(named)}, inputs(t, named, "", Options{}))
}

func TestUnreadableFolder(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root reads every folder")
	}
	enter(t)
	require.NoError(t, os.Mkdir("locked", 0o300))
	found := inputs(t, ".", "", Options{})
	require.Len(t, found.Findings, 1)
	assert.Equal(t, "the folder cannot be read: permission denied", found.Findings[0].Message)
}
