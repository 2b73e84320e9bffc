// Package remote names what a repository needs from elsewhere, and finds it among what `trellis fetch` has stored. It
// never uses the network.
package remote

import "errors"

// Kind says how a source is downloaded, and what is stored of it.
type Kind string

// The kinds.
const (
	// File is one file behind an https URL.
	File Kind = "file"
	// Git is the tree of one commit, as a folder.
	Git Kind = "git"
	// Chart is a packed Helm chart, from a chart repository or an OCI registry, as one .tgz file.
	Chart Kind = "chart"
	// Artifact is a tar+gzip layer in an OCI registry, as a folder.
	Artifact Kind = "artifact"
)

// RangePrefix starts a Version that stands for the newest tag in a semantic range, as in "semver:>=1.2 <2".
const RangePrefix = "semver:"

// copyNames has the name of each kind's copy, which is empty for a folder.
var copyNames = map[Kind]string{File: "file", Git: "", Chart: "chart.tgz", Artifact: ""}

// Source is something to download, as a repository names it.
type Source struct {
	Kind Kind
	// URL is that of the file, the git remote, the chart repository, or the OCI path that holds the chart. It may have
	// credentials, so it is never shown or stored as it is.
	URL string
	// Name is that of a chart, or the media type of an artifact's layer if that is not the first. A chart without one is
	// addressed as an artifact is: the URL is its own, and its tag need not be its version.
	Name string
	// Version is a git ref or commit, or a chart's version or range of versions. Empty stands for HEAD or the newest.
	// For an artifact it is a tag or a digest, and empty stands for latest. For that and for git see also [RangePrefix].
	Version string
	// TagFilter is a regular expression for the tags among which a range chooses.
	TagFilter string
	// SkipSubmodules leaves those of a git repository out.
	SkipSubmodules bool
	// MayBeAbsent says that a server's "not found" is an answer to pin, as when a catalogue lacks a schema.
	MayBeAbsent bool
	// IsSchema says that it has no effect on any rendering, and that another source may make it needless.
	IsSchema bool
}

// What a lookup can fail with. For all but ErrAbsent, the remedy is `trellis fetch`.
var (
	ErrNotPinned = errors.New("it is not pinned in .trellis.lock")
	ErrAbsent    = errors.New("the server does not have it")
	ErrNotStored = errors.New("it is pinned in .trellis.lock, but not in the store")
	ErrDamaged   = errors.New("its copy in the store does not have the digest in .trellis.lock")
)

// Pinned finds sources. It is safe for concurrent use. `trellis fetch` learns what to download from what it is asked.
type Pinned interface {
	// Lookup returns the absolute path of a verified copy, which the run's workspace can read. The path means
	// nothing to a user, so no output may have it. An error is a clause that names no credential and no such path.
	Lookup(source Source) (path string, err error)
}

// Nothing is the [Pinned] of a repository without a lock.
type Nothing struct{}

// Lookup implements [Pinned].
func (Nothing) Lookup(Source) (string, error) {
	return "", ErrNotPinned
}
