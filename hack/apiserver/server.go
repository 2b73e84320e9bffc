package main

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const startTimeout = 2 * time.Minute

// server is a kube-apiserver and its etcd, with all their files in one temporary folder.
type server struct {
	folder, url, token string
	processes          []*exec.Cmd
	client             *http.Client
	minor              int
	// resources holds the discovery document of each apiVersion met so far.
	resources map[string]resourceList
}

func startServer(ctx context.Context) (*server, error) {
	folder, err := os.MkdirTemp("", "trellis-apiserver-")
	if err != nil {
		return nil, err
	}
	s := &server{folder: folder, token: rand.Text(), resources: map[string]resourceList{}}
	err = s.launch()
	if err == nil {
		err = s.await(ctx)
	}
	if err != nil {
		s.stop()
		return nil, err
	}
	return s, nil
}

func (s *server) launch() error {
	ports, err := freePorts(3)
	if err != nil {
		return err
	}
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		return err
	}
	etcd, peer := "http://127.0.0.1:"+ports[0], "http://127.0.0.1:"+ports[1]
	s.url = "https://127.0.0.1:" + ports[2]
	return errors.Join(
		os.WriteFile(s.file("sa.key"),
			pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}), 0o600),
		os.WriteFile(s.file("tokens.csv"), []byte(s.token+",admin,admin,system:masters\n"), 0o600),
		s.spawn("etcd", "--data-dir=etcd", "--listen-client-urls="+etcd, "--advertise-client-urls="+etcd,
			"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer,
			"--unsafe-no-fsync"),
		s.spawn("kube-apiserver", "--etcd-servers="+etcd, "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1",
			"--secure-port="+ports[2], "--endpoint-reconciler-type=none", "--cert-dir=certs", "--token-auth-file=tokens.csv",
			"--authorization-mode=RBAC", "--service-account-issuer="+s.url, "--service-account-key-file=sa.key",
			"--service-account-signing-key-file=sa.key", "--service-cluster-ip-range=10.96.0.0/12", "--allow-privileged=true",
			// These plugins judge an object by what else is in the cluster.
			"--disable-admission-plugins=NamespaceLifecycle,PodSecurity,ServiceAccount,Priority,RuntimeClass,"+
				"PersistentVolumeClaimResize,MutatingAdmissionWebhook,ValidatingAdmissionWebhook,TaintNodesByCondition",
			"--enable-priority-and-fairness=false"),
	)
}

func (s *server) file(name string) string {
	return filepath.Join(s.folder, name)
}

func freePorts(count int) ([]string, error) {
	var ports []string
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		// Each stays open until all are chosen, so that they differ.
		defer listener.Close()
		ports = append(ports, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports, nil
}

func (s *server) spawn(program string, arguments ...string) error {
	output, err := os.Create(s.file(program + ".log"))
	if err != nil {
		return err
	}
	defer output.Close()
	command := exec.Command(program, arguments...)
	command.Dir = s.folder
	// They run briefly, so memory is cheaper than the time to collect it.
	command.Env = append(os.Environ(), "GOGC=400")
	command.Stdout = output
	command.Stderr = output
	if err := command.Start(); err != nil {
		return err
	}
	s.processes = append(s.processes, command)
	return nil
}

func (s *server) await(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for {
		err := s.connect(ctx)
		if err == nil {
			return nil
		}
		select {
		case <-time.After(250 * time.Millisecond):
		case <-ctx.Done():
			output, _ := os.ReadFile(s.file("kube-apiserver.log")) // The log only adds to the error.
			return fmt.Errorf("kube-apiserver did not become ready: %w\n%s", err, output[max(len(output)-2000, 0):])
		}
	}
}

// connect trusts the certificate that the server made for itself, and learns its release.
func (s *server) connect(ctx context.Context) error {
	certificate, err := os.ReadFile(s.file("certs/apiserver.crt"))
	if err != nil {
		return err
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certificate)
	s.client = &http.Client{Transport: &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: roots}, MaxIdleConnsPerHost: pools, DisableCompression: true,
	}}
	var version struct{ GitVersion string }
	for path, answer := range map[string]any{"/readyz": nil, "/version": &version} {
		if status, err := s.send(ctx, http.MethodGet, path, nil, answer); err != nil || status != http.StatusOK {
			return errors.Join(err, fmt.Errorf("%s gave status %d", path, status))
		}
	}
	minor, _, _ := strings.Cut(strings.TrimPrefix(version.GitVersion, "v1."), ".")
	s.minor, err = strconv.Atoi(minor)
	return err
}

// stop does not wait for a clean shutdown, since nothing was stored.
func (s *server) stop() {
	for _, command := range s.processes {
		_ = command.Process.Kill()
		_ = command.Wait()
	}
	_ = os.RemoveAll(s.folder)
}
