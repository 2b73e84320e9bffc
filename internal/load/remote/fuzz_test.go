package remote

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// FuzzLock holds that a lock is refused with its line, or else keeps every pin when it is written again.
func FuzzLock(f *testing.F) {
	f.Add(lockText)
	f.Add(strings.ReplaceAll(lockText, "\n", "\r\n") + "---\n")
	f.Add("version: 1\nsources: [&a {kind: git, url: u, absent: true}, *a, {<<: *a, url: v}]\n")
	f.Add("<<<<<<< ours\nversion: 2\n")
	f.Fuzz(func(t *testing.T, text string) {
		lock, err := ParseLock([]byte(text))
		if err != nil {
			assert.Regexp(t, `^\.trellis\.lock:[1-9]\d*: `, err.Error())
			return
		}
		written, err := lock.Text()
		require.NoError(t, err)
		again, err := ParseLock(written)
		require.NoError(t, err)
		assert.Equal(t, lock, again)
	})
}
