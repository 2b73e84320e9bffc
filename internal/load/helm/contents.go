package helm

import "github.com/trellis/trellis/internal/load/workspace"

// Contents returns the files of a packed chart, among which the archive's name is the chart's folder. A release's
// Values may name them.
func Contents(files *workspace.Workspace, archive string) (*workspace.Workspace, error) {
	return Unpack(files, archive)
}
