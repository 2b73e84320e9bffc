//go:build !unix

package edit

import (
	"io/fs"
	"os"
)

// keepOwner has no work where a new file takes its rights from its folder.
func keepOwner(*os.File, fs.FileInfo) {}
