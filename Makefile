# CORPUS is a folder with manifests/ and gardener-configs/ from public projects, which are not part of this repository.
CORPUS ?=
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)

# The profile in cmd/trellis makes the binary faster, but would have tests and lint compile each dependency twice.
# Under the race detector, the command's tests come near the default of ten minutes.
GO_TEST = go test -pgo=off -timeout 30m
need_corpus = $(if $(CORPUS),,$(error set CORPUS to a folder of manifests))

.PHONY: build test race corpus hook library lint generate verify fuzz apiserver controllers bench microbench profile dist

build:
	CGO_ENABLED=0 go build -trimpath -o bin/trellis ./cmd/trellis

test:
	$(GO_TEST) ./...

race:
	CGO_ENABLED=1 $(GO_TEST) -race ./cmd/... ./check/... ./internal/pipeline/... ./internal/load/... ./internal/relate/...

corpus:
	$(need_corpus)
	TRELLIS_CORPUS=$(abspath $(CORPUS)) $(GO_TEST) -count=1 -run '^TestCorpus' ./...

# Needs pre-commit, and tests what is committed.
hook:
	hack/try-hook.sh

library:
	hack/try-library.sh
	hack/try-check.sh

# Needs golangci-lint, opa and regal. A cache shared with another clone would replay that clone's paths.
lint: export GOFLAGS += -pgo=off
lint:
	go vet ./...
	GOLANGCI_LINT_CACHE=$(CURDIR)/.cache/golangci-lint golangci-lint run
	go mod tidy -diff
	opa check --strict policies examples/policy
	regal lint policies examples/policy

generate:
	hack/generate.sh

verify:
	hack/verify.sh

FUZZ_TIME ?= 2m
fuzz:
	hack/fuzz.sh $(FUZZ_TIME)

# Needs etcd and kube-apiserver 1.34.
SEED ?= 1
COUNT ?= 2000
apiserver:
	go run ./hack/apiserver -seed $(SEED) -count $(COUNT)

# Also needs kube-scheduler and kube-controller-manager 1.34.
WORKLOADS ?= 300
controllers:
	go run ./hack/apiserver -survive -seed $(SEED) -count $(WORKLOADS)

# FOLDER holds manifests. SCHEMAS, a folder of kubeconform's, adds that peer. FILE picks the single file.
# REPOSITORIES holds clones of the public repositories that docs/performance.md names.
bench: build
	$(if $(FOLDER),,$(error set FOLDER to a folder of manifests))
	go run ./hack/bench -trellis bin/trellis -policy examples/policy -schemas '$(SCHEMAS)' -file '$(FILE)' \
		-repositories '$(REPOSITORIES)' '$(FOLDER)'

microbench:
	$(GO_TEST) -run '^$$' -bench . -benchmem ./...

# Records the profile that guides the compiler.
profile:
	$(need_corpus)
	hack/profile.sh $(abspath $(CORPUS) $(REPOSITORIES))

dist:
	hack/dist.sh $(VERSION)
