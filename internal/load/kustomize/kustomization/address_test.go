package kustomization

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestResourceAddress(t *testing.T) {
	const github = "https://github.com/o/r"
	// Each has the repository, the folder, the ref, and whether a file is asked for first.
	for text, want := range map[string][4]string{
		github + "//a/b?ref=v1":                         {github, "a/b", "v1"},
		github + "/a?version=v1&timeout=9&submodules=0": {github, "a", "v1"},
		github + "?version=v1&ref=feature/x":            {github, ".", "feature/x"},
		github + ".git/a":                               {github + ".git", "a"},
		"GitHub.com/o/r/a/":                             {github, "a"},
		"github.com:o/r":                                {github, "."},
		"git::" + github + "/a":                         {github, "a"},
		"git@github.com/o/r/a":                          {"git@github.com:o/r", "a"},
		"ssh://git@github.com/o/r//a":                   {"git@github.com:o/r", "a"},
		"git@h.example:g/s/r.git//a?ref=v1":             {"git@h.example:g/s/r.git", "a", "v1"},
		"ssh://git@h.example:22/o/r/a":                  {"ssh://git@h.example:22/o/r", "a"},
		"https://u:p@h.example/g/s/r//a":                {"https://u:p@h.example/g/s/r", "a"},
		"https://h.example/o/p/_git/r/a/b":              {"https://h.example/o/p/_git/r", "a/b"},
		"https://h.example/o/r/a?ref=v1":                {"https://h.example/o/r", "a", "v1"},
		"file:///srv/o/r//a":                            {"file:///srv/o/r", "a"},
		"https://h.example/o/r/a":                       {"https://h.example/o/r", "a", "", "file"},
		"https://h.example/api/files/a/raw?ref=v1":      {"https://h.example/api/files", "a/raw", "v1", "file"},
		github + "/releases/download/v1/a.yaml":         {3: "file"},
		"https://h.example/install":                     {3: "file"},
		"git@h.example:o/r//../a":                       {},
		"git://h.example/o/r":                           {},
		"s3://bucket/a.yaml":                            {},
	} {
		address := Address{Repository: want[0], Folder: want[1], Ref: want[2]}
		address.SkipSubmodules = strings.Contains(text, "submodules=0")
		if want[3] != "" {
			address.File = text
		}
		assert.Equal(t, address, ResourceAddress(text), text)
	}
}
