# CMake does the building. This file creates the pinned toolchain first, and needs nothing to be activated.

TOOLCHAIN := $(CURDIR)/.toolchain
CONDA := $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool))))
export PATH := $(TOOLCHAIN)/bin:$(CURDIR)/node_modules/.bin:$(PATH)

PREFIX ?= /usr/local
FUZZ_SECONDS ?= 600

.PHONY: all install dist run test fuzz sanitize lint format bench clean
.DELETE_ON_ERROR:

all: build/build.ninja build/NOTICES.txt
	cmake --build build --target gyre

install: all
	cmake --install build --prefix "$(patsubst ~/%,$(HOME)/%,$(PREFIX))"

dist: all
	node tools/make_dist.js build build/dist

run: all
	build/gyre examples/order.js

test: all tests/node_modules/.installed
	cmake --build build --target loop_tests explore_tests fuzzers
	build/loop_tests --gtest_brief=1
	build/explore_tests --gtest_brief=1
	node --test --test-reporter=spec 'tests/*.test.js' 'tests/*/*.test.js'
	@node tests/support/chromium.js

fuzz: all
	cmake --build build --target fuzzers
	node tests/fuzz/run.js --time $(FUZZ_SECONDS) $(FUZZERS)

sanitize: all tests/node_modules/.installed
	tools/sanitize thread 'tests/workers/*.test.js' 'tests/tabs/*.test.js' tests/files/pool.test.js
	tools/sanitize address

lint: all
	tools/lint

format: build/build.ninja
	tools/lint --fix

bench: all bench/node_modules/.installed tests/node_modules/.installed
	cmake --build build --target loop_bench
	node bench/run.js
	node bench/browser/run.js
	node bench/trace/run.js
	node bench/viewer/run.js
	node bench/explore/run.js
	build/loop_bench

clean:
	rm -rf build

.toolchain/.installed: environment.yml
ifeq ($(CONDA),)
	@echo "gyre's toolchain comes from conda-forge, and needs micromamba, mamba or conda on the PATH." >&2
	@echo "The smallest is micromamba: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html" >&2
	@exit 1
endif
	rm -rf .toolchain build
	"$(CONDA)" env create --yes --quiet --prefix "$(TOOLCHAIN)" --file environment.yml
	.toolchain/bin/node tools/conda_packages.js
	touch $@

node_modules/.installed: package-lock.json .toolchain/.installed
	npm ci --ignore-scripts
	touch $@

%/node_modules/.installed: %/package-lock.json .toolchain/.installed
	cd $* && npm ci --ignore-scripts
	touch $@

build/NOTICES.txt: tools/write_notices.js node_modules/.installed | build/build.ninja
	node $< $@

build/build.ninja: node_modules/.installed
	cmake -S . -B build -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$(TOOLCHAIN)" \
	  -DCMAKE_CXX_COMPILER="$(TOOLCHAIN)/bin/g++"
	touch $@
