package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// applied is the server's answer to a server-side apply.
type applied struct {
	// stored is nil if the server refused.
	stored  *tree.Node
	message string
}

// address returns that of an object in a namespace, whichever its manifest names.
func (s *server) address(ctx context.Context, root *tree.Node, namespace string) (string, error) {
	id := finding.Identify(root)
	collection, err := s.collection(ctx, id.APIVersion, id.Kind, namespace)
	if err == nil && collection == "" {
		err = fmt.Errorf("the server has no %s in %s", id.Kind, id.APIVersion)
	}
	return collection + "/" + url.PathEscape(id.Name), err
}

// apply does what `kubectl apply --server-side --force-conflicts` does.
func (s *server) apply(ctx context.Context, address string, root *tree.Node, isDryRun bool) (applied, error) {
	address += "?fieldManager=trellis&force=true&fieldValidation=Strict"
	if isDryRun {
		address += "&dryRun=All"
	}
	var answer json.RawMessage
	status, err := s.send(ctx, http.MethodPatch, address, root.JSON(), &answer)
	if errors.Is(err, io.EOF) {
		return applied{message: "the server dropped the request"}, nil
	}
	if err != nil {
		return applied{}, err
	}
	body, err := tree.From(answer)
	if status == http.StatusOK || status == http.StatusCreated {
		return applied{stored: body}, err
	}
	message := body.Get("message").Str()
	if status == http.StatusUnauthorized || status == http.StatusTooManyRequests ||
		status > http.StatusInternalServerError {
		err = fmt.Errorf("the server gave no verdict but status %d: %s", status, message)
	}
	return applied{message: message}, err
}

// awaitObject asks for an object until the step says that it is as it should be. A missing one is nil.
func (s *server) awaitObject(ctx context.Context, address string, step func(live *tree.Node) (bool, error)) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for {
		var answer json.RawMessage
		status, err := s.send(ctx, http.MethodGet, address, nil, &answer)
		var live *tree.Node
		if err == nil && status == http.StatusOK {
			live, err = tree.From(answer)
		}
		if err != nil {
			return fmt.Errorf("waiting for %s: %w", address, err)
		}
		if done, err := step(live); done || err != nil {
			return err
		}
		time.Sleep(5 * time.Millisecond)
	}
}

// settle does what a cluster's controllers would: it binds a claim, and lets a CRD become established.
// One with a broken caBundle never does, which ends in context.DeadlineExceeded.
func (s *server) settle(ctx context.Context, address string) error {
	ctx, cancel := context.WithTimeout(ctx, reloadTime)
	defer cancel()
	return s.awaitObject(ctx, address, func(live *tree.Node) (bool, error) {
		switch live.Get("kind").Str() {
		case "PersistentVolumeClaim":
			bound := withValue(live, tree.Keys("status", "phase"), &tree.Node{Kind: tree.String, Text: "Bound"})
			bound = withValue(bound, tree.Keys("status", "capacity"), live.Get("spec", "resources", "requests"))
			status, err := s.send(ctx, http.MethodPut, address+"/status", bound.JSON(), nil)
			return status == http.StatusOK, err
		case "CustomResourceDefinition":
			conditions := live.Get("status", "conditions").Items()
			for _, condition := range conditions {
				if condition.Get("type").Str() == "Established" && condition.Get("status").Str() == "True" {
					return true, nil
				}
			}
			return false, nil
		default:
			return true, nil
		}
	})
}

// remove also takes away the finalizers, since no controller is there to.
func (s *server) remove(ctx context.Context, address string) error {
	_, err := s.send(ctx, http.MethodDelete, address+"?gracePeriodSeconds=0&propagationPolicy=Background", nil, nil)
	if err != nil {
		return err
	}
	return s.awaitObject(ctx, address, func(live *tree.Node) (bool, error) {
		if live == nil {
			return true, nil
		}
		target := address
		if live.Get("kind").Str() == "Namespace" && live.Get("spec", "finalizers") != nil {
			target += "/finalize"
			live = live.Without("spec")
		}
		_, err := s.send(ctx, http.MethodPut, target, withValue(live, tree.Keys("metadata", "finalizers"), nil).JSON(), nil)
		return false, err
	})
}
