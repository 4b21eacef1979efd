# `make` builds bin/heddle. It needs Go, Node and make, and fetches the rest.

PREFIX ?= /usr/local
# The quality at which a new module is compressed. 11 takes two minutes, and 1 no time.
BROTLI ?= 11

PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64
VERSION = $(shell bin/heddle --version | sed 's/.* v//; s/+.*//; s/.*(devel)/0.0.0/')

GOLANGCI_VERSION := v2.14.0
GOLANGCI := .tools/golangci-lint-$(GOLANGCI_VERSION)
MODULE := .tools/heddle.wasm
STARTER := .tools/starter.wasm
NODE_MODULES := web/node_modules/.package-lock.json
DOCUSAURUS := web/tests/fixtures/docusaurus
GO_BUILD := CGO_ENABLED=0 go build -trimpath -ldflags='-s -w'

# Inlining makes the module a fifth larger to download, so only Go's runtime and some inner loops get it.
INLINED := runtime internal/... math math/bits encoding/binary github.com/go-air/gini/... \
	$(addprefix ./core/sim/internal/,arith bytecode cache choice cost guest hb libm libomp machine memory race tier)
SMALL := -gcflags=all=-l $(patsubst %,-gcflags=%=,$(INLINED))
# The whole module is no part of the first load. There it is also for what a keystroke runs, optimiser and all.
TYPED := bytes cmp encoding/json iter maps math/big slices strconv strings sync/... unicode/utf8 ./passes/... ./playground \
	./playground/internal/diff $(addprefix ./core/,analysis/... asm/... cfront/... diag eval/... internal/... intrinsic ir omp/...)
# And for the loops that check the work-items of a kernel.
KERNELS := ./core/sim/internal/itemrace ./core/sim/internal/ndrange
QUICK := $(SMALL) $(patsubst %,-gcflags=%=,$(TYPED) $(KERNELS))

.PHONY: all native site serve install dist test test-go test-web test-long lint lint-go lint-web format bench score clean

all: site
	$(GO_BUILD) -o bin/heddle ./runner/cmd/heddle

# Builds the command alone, around whichever site was built last.
native:
	$(GO_BUILD) -o bin/heddle ./runner/cmd/heddle

site: $(NODE_MODULES)
	GOOS=js GOARCH=wasm $(GO_BUILD) $(QUICK) -buildvcs=false -o $(MODULE) ./wasm
	GOOS=js GOARCH=wasm $(GO_BUILD) $(SMALL) -buildvcs=false -o $(STARTER) -tags=starter ./wasm
	cd web && npx esbuild build/main.ts --bundle --packages=external --format=esm --log-level=warning --outfile=node_modules/.build.mjs
	cd web && MODULE=../$(MODULE) STARTER=../$(STARTER) SITE=../runner/internal/assets/site BROTLI=$(BROTLI) \
		GO_VERSION="$$(go env GOVERSION)" WASM_EXEC="$$(go env GOROOT)/lib/wasm/wasm_exec.js" node node_modules/.build.mjs

serve: all
	bin/heddle serve

install: all
	mkdir -p "$(DESTDIR)$(PREFIX)/bin"
	install bin/heddle "$(DESTDIR)$(PREFIX)/bin/heddle"

# Writes an archive for each platform, and an npm tarball of the embed, to dist/.
dist: all
	rm -rf dist
	for platform in $(PLATFORMS); do \
		folder=heddle-$(VERSION)-$$platform; \
		GOOS=$${platform%-*} GOARCH=$${platform#*-} $(GO_BUILD) -o dist/$$folder/ ./runner/cmd/heddle && \
		cp -R README.md docs dist/$$folder && tar -czf dist/$$folder.tar.gz -C dist $$folder && rm -r dist/$$folder || exit; \
	done
	bin/heddle site dist/package
	cp web/src/embed/npm-package.json dist/package/package.json
	cp web/src/engine/api.ts dist/package/api.d.ts
	sed 's|\.\./engine/|./|' web/src/embed/public.d.ts > dist/package/heddle.d.ts
	cp docs/embedding.md dist/package/README.md
	cd dist/package && npm version --no-git-tag-version --allow-same-version $(VERSION) && npm pack --silent --pack-destination ..
	rm -r dist/package

# UPDATE=1 renews the golden files.
test: test-go test-web

test-go: all
	go test -short ./...
	bin/heddle test README.md docs

test-web: all
	cd web && npx playwright test --grep-invert @slow

# The packages whose tests leave something out under -short.
LONG_TESTED = $(sort $(dir $(shell grep -rl --include='*_test.go' 'testing\.Short()' ./core ./passes ./playground ./runner)))

# The tests that take too long for every day.
test-long: all $(DOCUSAURUS)/node_modules/.package-lock.json
	go test -timeout 20m $(LONG_TESTED)
	cd web && npx playwright test --grep @slow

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

# Scores a public test suite: SUITE=dataracebench or c-testsuite with FROM=CHECKOUT, or SUITE=csmith with FROM=COUNT.
# SUITE=optimiser takes a count of csmith's programs, a checkout of DataRaceBench, or a folder of C.
score: native
	go run ./runner/cmd/score $(SUITE) $(FROM)

clean:
	rm -rf bin dist .tools web/node_modules $(DOCUSAURUS)/node_modules web/test-results runner/internal/assets/site/*

%/node_modules/.package-lock.json: %/package-lock.json
	cd $* && npm ci --ignore-scripts

$(GOLANGCI):
	GOBIN="$(CURDIR)/.tools" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)
	mv .tools/golangci-lint $@
