package relate

import (
	"math"
	"path/filepath"
	"sort"
	"strings"
)

// sortKey puts the copies in one file, in one folder and under one folder next to each other.
func sortKey(path string) string {
	folder, file := filepath.Split(path)
	return filepath.ToSlash(folder) + "\x00" + file + "\x00"
}

// copies are the definitions of one object in a scope, in the order of their sort keys.
type copies struct {
	objects []*Object
	// budgeted says that a budget selects one of them.
	budgeted bool
	// posted holds the pod labels under which they are indexed.
	posted map[[2]string]bool
}

// nearest returns the copies in the same file, else in the same folder, else with the longest common path.
func (c *copies) nearest(from *Object) []*Object {
	if c == nil {
		return nil
	}
	for prefix := ""; len(c.objects) > 1; {
		if prefix == "" {
			prefix = from.place.key
		} else if prefix = prefix[:strings.LastIndexAny(prefix[:len(prefix)-1], "/\x00")+1]; prefix == "" {
			break
		}
		start := sort.Search(len(c.objects), func(i int) bool { return c.objects[i].place.key >= prefix })
		length := sort.Search(len(c.objects)-start, func(i int) bool { return !strings.HasPrefix(c.objects[start+i].place.key, prefix) })
		if length > 0 {
			return c.objects[start : start+length]
		}
	}
	return c.objects
}

// closeness grows as two objects are written nearer to each other, in the steps that nearest takes.
func closeness(a, b *Object) int {
	x, y := a.place.file, b.place.file
	if x == y {
		return math.MaxInt
	}
	x, y = x[:strings.LastIndexByte(x, filepath.Separator)+1], y[:strings.LastIndexByte(y, filepath.Separator)+1]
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

// IsNearer reports whether a is written nearer to the object than b is.
func (o *Object) IsNearer(a, b *Object) bool {
	return closeness(o, a) > closeness(o, b)
}
