package relate

import (
	"math"
	"path/filepath"
	"slices"
	"sort"
	"strings"
)

// sortKey puts the copies in one file, in one folder and under one folder next to each other.
func (o *Object) sortKey() string {
	folder, file := filepath.Split(o.place.File)
	return filepath.ToSlash(folder) + "\x00" + file + "\x00"
}

// copies are the definitions of one object in a scope.
type copies struct {
	objects []*Object
	keys    []string
	// budgeted says that a budget selects one of them.
	budgeted bool
}

func (c *copies) sort() {
	if len(c.objects) == 1 {
		return
	}
	keyOf := make(map[*Object]string, len(c.objects))
	for _, o := range c.objects {
		keyOf[o] = o.sortKey()
	}
	slices.SortStableFunc(c.objects, func(a, b *Object) int { return strings.Compare(keyOf[a], keyOf[b]) })
	for _, o := range c.objects {
		c.keys = append(c.keys, keyOf[o])
	}
}

// nearest returns the copies in the same file, else in the same folder, else with the longest common path.
func (c *copies) nearest(from *Object) []*Object {
	if c == nil {
		return nil
	}
	for prefix := ""; len(c.objects) > 1; {
		if prefix == "" {
			prefix = from.sortKey()
		} else if prefix = prefix[:strings.LastIndexAny(prefix[:len(prefix)-1], "/\x00")+1]; prefix == "" {
			break
		}
		start := sort.SearchStrings(c.keys, prefix)
		length := sort.Search(len(c.keys)-start, func(i int) bool { return !strings.HasPrefix(c.keys[start+i], prefix) })
		if length > 0 {
			return c.objects[start : start+length]
		}
	}
	return c.objects
}

// closeness grows as two objects are written nearer to each other, in the steps that nearest takes.
func closeness(a, b *Object) int {
	x, y := a.place.File, b.place.File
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
