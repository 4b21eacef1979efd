# `make` builds bin/heddle. It needs Go, Node and make, and fetches the rest.

PREFIX ?= /usr/local
# The quality at which the site is compressed, up to 11.
BROTLI ?= 9

GOLANGCI_VERSION := v2.14.0
GOLANGCI := .tools/golangci-lint-$(GOLANGCI_VERSION)
MODULE := .tools/heddle.wasm
NODE_MODULES := web/node_modules/.package-lock.json
GO_BUILD := CGO_ENABLED=0 go build -trimpath -ldflags='-s -w'

.PHONY: all native site serve install test test-go test-web lint lint-go lint-web format bench clean

all: site
	$(GO_BUILD) -o bin/heddle ./runner/cmd/heddle

# Builds the command alone, around whichever site was built last.
native:
	$(GO_BUILD) -o bin/heddle ./runner/cmd/heddle

site: $(NODE_MODULES)
	GOOS=js GOARCH=wasm $(GO_BUILD) -buildvcs=false -o $(MODULE) ./wasm
	cd web && npx esbuild build/main.ts --bundle --packages=external --format=esm --log-level=warning --outfile=node_modules/.build.mjs
	cd web && MODULE=../$(MODULE) SITE=../runner/internal/assets/site BROTLI=$(BROTLI) \
		WASM_EXEC="$$(go env GOROOT)/lib/wasm/wasm_exec.js" node node_modules/.build.mjs

serve: all
	bin/heddle serve

install: all
	mkdir -p "$(DESTDIR)$(PREFIX)/bin"
	install bin/heddle "$(DESTDIR)$(PREFIX)/bin/heddle"

# UPDATE=1 renews the golden files.
test: test-go test-web

test-go: all
	go test ./...

test-web: all
	cd web && npx playwright test

lint: lint-go lint-web

lint-go: $(GOLANGCI)
	$(GOLANGCI) run --allow-parallel-runners ./...
	GOOS=js GOARCH=wasm $(GOLANGCI) run --allow-parallel-runners ./wasm/...

lint-web: $(NODE_MODULES)
	cd web && npx biome ci --error-on-warnings && npx tsc

format: $(GOLANGCI) $(NODE_MODULES)
	$(GOLANGCI) fmt
	cd web && npx biome check --write

# TOPICS="opt run" picks some of the benchmarks.
bench: all
	go run ./runner/cmd/bench $(TOPICS)

clean:
	rm -rf bin .tools web/node_modules web/test-results runner/internal/assets/site/*

$(NODE_MODULES): web/package-lock.json
	cd web && npm ci --ignore-scripts

$(GOLANGCI):
	GOBIN="$(CURDIR)/.tools" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)
	mv .tools/golangci-lint $@
