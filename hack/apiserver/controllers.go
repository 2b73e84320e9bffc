package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
)

// packingScheduler is a profile of the real scheduler that crowds pods as far as their hard constraints allow.
const packingScheduler = "packing"

const kubeconfig = `apiVersion: v1
kind: Config
current-context: local
clusters: [{name: local, cluster: {server: %q, certificate-authority: certs/apiserver.crt}}]
users: [{name: local, user: {token: %q}}]
contexts: [{name: local, context: {cluster: local, user: local}}]
`

const schedulerConfiguration = `apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
clientConnection: {kubeconfig: kubeconfig, qps: 2000, burst: 2000}
leaderElection: {leaderElect: false}
percentageOfNodesToScore: 100
podMaxBackoffSeconds: 1
profiles:
- schedulerName: default-scheduler
- schedulerName: ` + packingScheduler + `
  plugins:
    score:
      disabled: [{name: PodTopologySpread}, {name: InterPodAffinity}, {name: NodeResourcesBalancedAllocation}]
  pluginConfig:
  - name: NodeResourcesFit
    args: {scoringStrategy: {type: MostAllocated}}
`

// startControllers adds kube-scheduler and kube-controller-manager. Neither listens on a port.
func (s *server) startControllers() error {
	return errors.Join(
		os.WriteFile(s.file("kubeconfig"), fmt.Appendf(nil, kubeconfig, s.url, s.token), 0o600),
		os.WriteFile(s.file("scheduler.yaml"), []byte(schedulerConfiguration), 0o600),
		s.spawn("kube-scheduler", "--config=scheduler.yaml", "--secure-port=0"),
		s.spawn("kube-controller-manager", "--kubeconfig=kubeconfig", "--secure-port=0", "--leader-elect=false",
			"--kube-api-qps=2000", "--kube-api-burst=2000", "--flex-volume-plugin-dir=plugins",
			"--controllers=deployment,replicaset,statefulset,daemonset,job,disruption,persistentvolume-binder"),
	)
}

// refusal is an answer other than success.
type refusal struct {
	status int
	text   string
}

func (r refusal) Error() string {
	return fmt.Sprintf("status %d: %s", r.status, r.text)
}

// unlessGone drops the error about an object that was deleted or replaced in the meantime.
func unlessGone(err error) error {
	if r, isRefusal := errors.AsType[refusal](err); isRefusal &&
		(r.status == http.StatusNotFound || r.status == http.StatusConflict) {
		return nil
	}
	return err
}

// call sends an object, or with PATCH a merge patch, and decodes the answer unless that is nil.
func (s *server) call(ctx context.Context, method, path string, object, answer any) (err error) {
	var body []byte
	if object != nil {
		if body, err = json.Marshal(object); err != nil {
			return err
		}
	}
	contentType := "application/json"
	if method == http.MethodPatch {
		contentType = "application/merge-patch+json"
	}
	status, text, err := s.exchange(ctx, method, path, contentType, body)
	switch {
	case err != nil:
		return err
	case status >= http.StatusMultipleChoices:
		return refusal{status, fmt.Sprintf("%s %s: %s", method, path, text)}
	case answer == nil:
		return nil
	default:
		return json.Unmarshal(text, answer)
	}
}

func (s *server) patch(ctx context.Context, path, format string, values ...any) error {
	return s.call(ctx, http.MethodPatch, path, json.RawMessage(fmt.Sprintf(format, values...)), nil)
}
