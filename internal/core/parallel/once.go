package parallel

import "sync"

// Once works out one value for each key, and has all who ask meanwhile wait for it. Its zero value is ready.
type Once[K comparable, V any] struct {
	values sync.Map
}

// Do returns the key's value. It calls workOut only for a key that is new.
func (o *Once[K, V]) Do(key K, workOut func() V) V {
	value, isKnown := o.values.Load(key)
	if !isKnown {
		value, _ = o.values.LoadOrStore(key, sync.OnceValue(workOut))
	}
	return value.(func() V)()
}
