# Each target installs the Debian packages that it needs, the first time.
BUILD := build/release
TROUPE := $(BUILD)/troupe
JOBS := $(shell nproc)
PREFIX := /usr/local

.PHONY: all play test sanitize lint bench oracles clean packages
.PHONY: libraries installable install package test-clone

all: packages | $(BUILD)/build.ninja
	@cmake --build $(BUILD) --target troupe

packages:
	@scripts/install-packages build

$(BUILD)/build.ninja: | packages
	@cmake --preset release --log-level=WARNING

play: all
	@$(TROUPE) play examples/lighthouse

libraries: packages | $(BUILD)/build.ninja
	@cmake --build $(BUILD) --target libraries

installable: all
	@cmake --build $(BUILD) --target installed

install: installable
	cmake --install $(BUILD) --strip --prefix $(PREFIX)
	@if [ -z "$(DESTDIR)" ] && [ "$$(id -u)" -eq 0 ]; then ldconfig; fi

package: installable
	@scripts/install-packages package
	cd $(BUILD) && cpack

test-clone:
	@scripts/install-packages build test
	/usr/bin/python3 -B tests/install/test_install.py $(BUILD) Cloned

test:
	@scripts/install-packages build test package hosts
	cmake --preset release --log-level=WARNING
	cmake --build $(BUILD) --target troupe tests
	ctest --test-dir $(BUILD) --parallel $(JOBS) --verbose --no-tests=error

sanitize:
	@scripts/install-packages build test lint
	cmake --preset sanitize --log-level=WARNING
	cmake --build build/sanitize --target troupe tests
	ctest --preset sanitize --parallel $(JOBS)

lint: bench/node_modules
	@scripts/install-packages build test lint
	scripts/lint

bench: all bench/node_modules
	@scripts/install-packages bench
	cmake --build $(BUILD) --target bench_saves bench_draw bench_poses
	bench/vm/compare $(TROUPE)
	node bench/saves.mjs $(BUILD)/bench_saves
	$(BUILD)/bench_draw
	$(BUILD)/bench_poses

oracles: all
	@scripts/install-packages lint
	scripts/oracles

bench/node_modules: bench/package.json
	@scripts/install-packages node
	cd bench && npm install --no-package-lock --no-audit --no-fund --loglevel=error
	@touch $@

clean:
	rm -rf build bench/node_modules
