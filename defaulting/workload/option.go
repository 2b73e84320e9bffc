// Package workload builds Deployments, Services and ServiceAccounts from a
// user's template and a list of options, with Gardener's and Crossplane's
// conventions among them. [For] gives a Deployment's options to a StatefulSet
// or a DaemonSet.
//
// An option named Fill… writes only what is unset, and one named Force…
// overrides. Every option is idempotent, keeps a copy of its arguments, shares
// no memory between the objects that it changes, and is safe for concurrent use.
package workload

import (
	"errors"
	"maps"
	"slices"
)

// Option changes an object or a container in place. Run it with [Apply].
type Option[T any] func(*T) error

type copier[T any] interface {
	*T
	DeepCopy() *T
}

// Apply runs the options in order, and fills apiVersion and kind of an [Object].
// If an option fails, the object is unchanged. It never writes to memory that the
// object shares with a template.
func Apply[T any, P copier[T]](object P, options ...Option[T]) error {
	if object == nil {
		return errors.New("the object is nil")
	}
	draft := object.DeepCopy()
	if err := all(options...)(draft); err != nil {
		return err
	}
	fillTypeMeta(draft)
	*object = *draft
	return nil
}

func all[T any](options ...Option[T]) Option[T] {
	options = slices.Clone(options)
	return func(object *T) error {
		for _, option := range options {
			if option == nil {
				return errors.New("an option is nil")
			}
			if err := option(object); err != nil {
				return err
			}
		}
		return nil
	}
}

// infallible makes an option of a change that cannot fail.
func infallible[T any](change func(*T)) Option[T] {
	return func(object *T) error {
		change(object)
		return nil
	}
}

func failing[T any](err error) Option[T] {
	return func(*T) error { return err }
}

func fill[V comparable](field *V, value V) {
	var unset V
	if *field == unset {
		*field = value
	}
}

func cloneAll[T any, P copier[T]](items []T) []T {
	clones := slices.Clone(items)
	for i := range clones {
		clones[i] = *P(&items[i]).DeepCopy()
	}
	return clones
}

// fillItems appends a copy of each item that the list has no counterpart of.
func fillItems[T any, P copier[T]](list *[]T, items []T, same func(a, b T) bool) {
	for _, item := range items {
		if !slices.ContainsFunc(*list, func(present T) bool { return same(present, item) }) {
			*list = append(slices.Clip(*list), *P(&item).DeepCopy())
		}
	}
}

// forceItems puts a copy of each item in place of its counterparts, or else at the end.
func forceItems[T any, P copier[T]](list *[]T, items []T, same func(a, b T) bool) {
	for _, item := range items {
		isCounterpart := func(present T) bool { return same(present, item) }
		at := slices.IndexFunc(*list, isCounterpart)
		if at < 0 {
			at = len(*list)
		}
		*list = slices.Insert(slices.DeleteFunc(slices.Clone(*list), isCounterpart), at, *P(&item).DeepCopy())
	}
}

// merged returns a new map in which the entries of over win. It is nil when empty.
func merged(under, over map[string]string) map[string]string {
	if len(under)+len(over) == 0 {
		return nil
	}
	both := make(map[string]string, len(under)+len(over))
	maps.Copy(both, under)
	maps.Copy(both, over)
	return both
}
