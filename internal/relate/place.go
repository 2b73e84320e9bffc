package relate

import (
	"math"
	"path/filepath"
	"sort"
	"strings"

	"github.com/trellis/trellis/internal/core/apply"
)

// Place is where an object was read.
type Place struct {
	file string
	// key is the sortKey of the file.
	key string
	// Unit names the file, rendering or bundle within which an object should not repeat.
	Unit string
	// IsChart says that the unit is a release of a chart, whose hooks are run as such.
	IsChart bool
	// Applied is how the unit's objects reach the server.
	Applied apply.Way
	// Unfinished says that something which may have changed the object was left out.
	Unfinished bool
}

// PlaceOf returns the place of a file's objects. The nearest of several definitions is found by this absolute path.
func PlaceOf(path string) Place {
	return Place{file: path, key: sortKey(path), Unit: path}
}

// sortKey puts what is in one file, in one folder and under one folder next to each other.
func sortKey(path string) string {
	folder, file := filepath.Split(path)
	return filepath.ToSlash(folder) + "\x00" + file + "\x00"
}

// nearestRange returns which of some sorted keys are nearest to a place: those of the same file, else of the same
// folder, else with the longest common path.
func nearestRange(from Place, count int, keyAt func(i int) string) (start, end int) {
	for prefix := from.key; count > 1 && prefix != ""; {
		if start, end = prefixRange(prefix, count, keyAt); start < end {
			return start, end
		}
		prefix = prefix[:strings.LastIndexAny(prefix[:len(prefix)-1], "/\x00")+1]
	}
	return 0, count
}

// prefixRange returns which of some sorted keys start with the prefix.
func prefixRange(prefix string, count int, keyAt func(i int) string) (start, end int) {
	start = sort.Search(count, func(i int) bool { return keyAt(i) >= prefix })
	length := sort.Search(count-start, func(i int) bool { return !strings.HasPrefix(keyAt(start+i), prefix) })
	return start, start + length
}

// closeness grows as two places are nearer to each other, in the steps that nearestRange takes.
func closeness(a, b Place) int {
	if a.file == b.file {
		return math.MaxInt
	}
	x := folderOf(a.file)
	y := folderOf(b.file)
	if x == y {
		return math.MaxInt - 1
	}
	folders := 0
	for i := 0; i < min(len(x), len(y)) && x[i] == y[i]; i++ {
		if x[i] == filepath.Separator {
			folders++
		}
	}
	return folders
}

func folderOf(file string) string {
	return file[:strings.LastIndexByte(file, filepath.Separator)+1]
}
