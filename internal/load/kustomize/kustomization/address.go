package kustomization

import (
	"cmp"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Address is a remote path, as Kustomize reads it.
type Address struct {
	// File is the URL, if the path may be that of a file.
	File string
	// Repository is what git is given, if the path may be that of a folder in one. Folder leads there from its root.
	Repository, Folder, Ref string
	SkipSubmodules          bool
}

var repositoryStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)^(?:git::)?((?:ssh|https?|file)://)?([a-z][a-z0-9-]*@)?(github\.com[/:])?(.*)`)
})

// FileAddress reads a path that can only be a file's.
func FileAddress(text string) Address {
	if parsed, err := url.Parse(text); err == nil && (parsed.Scheme == "http" || parsed.Scheme == "https") {
		return Address{File: text}
	}
	return Address{}
}

// FolderAddress reads a path that can only be a folder's.
func FolderAddress(text string) Address {
	text, query, _ := strings.Cut(text, "?")
	host, rest := cutHost(text)
	repository, folder := cutRepository(rest, host == "file://")
	folder = path.Clean(strings.TrimLeft(folder, "/"))
	if host == "" || repository == "" || !filepath.IsLocal(folder) {
		return Address{}
	}
	address := Address{Repository: host + repository, Folder: folder}
	if values, err := url.ParseQuery(query); err == nil {
		address.Ref = cmp.Or(values.Get("ref"), values.Get("version"))
		wanted, err := strconv.ParseBool(values.Get("submodules"))
		address.SkipSubmodules = err == nil && !wanted
	}
	return address
}

// ResourceAddress reads a path that may be either. Kustomize asks the server for a file first, and a forge answers
// with a page that is never the same twice. So only an address whose form leaves it open has both readings.
func ResourceAddress(text string) Address {
	address := FolderAddress(text)
	parsed, err := url.Parse(text)
	if err != nil || FileAddress(text).File == "" {
		return address
	}
	segments := strings.Split(parsed.Path, "/")
	isMarked := strings.Contains(parsed.Path, "//") || strings.Contains(parsed.Path+"/", ".git/") ||
		slices.Contains(segments, "_git")
	isManifest := slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(parsed.Path)))
	isDownload := slices.Contains(segments, "raw") || slices.Contains(segments, "download")
	isOnForge := parsed.Query().Has("ref") || strings.EqualFold(parsed.Host, "github.com")
	switch {
	case address.Repository == "" || isManifest && !isMarked:
		return Address{File: text}
	case isManifest || !isMarked && (isDownload || !isOnForge):
		address.File = text
	}
	return address
}

// cutHost returns all that stands before the repository's path, or "" if the text is no address of a repository.
func cutHost(text string) (host, rest string) {
	match := repositoryStart().FindStringSubmatch(text)
	scheme, user, github, rest := strings.ToLower(match[1]), match[2], match[3], match[4]
	separators := "/"
	switch {
	case scheme == "file://":
		return scheme, user + github + rest
	case github != "":
		if scheme != "" && strings.HasSuffix(github, ":") {
			// What follows the colon is a port.
			_, rest, _ = strings.Cut(rest, "/")
		}
		if scheme == "ssh://" || user != "" {
			return user + "github.com:", rest
		}
		return "https://github.com/", rest
	case scheme == "" && user == "":
		return "", ""
	case scheme == "":
		separators = "/:"
	}
	end := strings.IndexAny(rest, separators) + 1
	return scheme + user + rest[:end], rest[end:]
}

// cutRepository goes by the first kind of mark that the path has, and else takes two segments for the repository.
func cutRepository(text string, isOnDisk bool) (repository, folder string) {
	if before, after, found := strings.Cut(text, "_git/"); found {
		name, folder, _ := strings.Cut(after, "/")
		return before + "_git/" + name, folder
	}
	if before, after, found := strings.Cut(text, "//"); found {
		return before, after
	}
	if before, after, found := strings.Cut(text, ".git"); found {
		return before + ".git", after
	}
	if isOnDisk {
		return text, ""
	}
	owner, rest, found := strings.Cut(text, "/")
	if !found {
		return "", ""
	}
	name, folder, _ := strings.Cut(rest, "/")
	return owner + "/" + name, folder
}
