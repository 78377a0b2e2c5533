# Shortcuts for Debian 12 and later. CMake does the work; see docs/building.md.

BUILD ?= build
CMAKE_FLAGS ?=

BUILD_PACKAGES = cmake ninja-build clang-22 clang-tools-22 lld-22 llvm-22-dev \
  flang-22 libflang-22-dev \
  libclang-22-dev libclang-cpp22-dev libomp-22-dev liboffload-22-dev \
  libffi-dev libopenblas-dev liblapacke-dev libsimde-dev \
  zlib1g-dev libzstd-dev
TEST_PACKAGES = llvm-22-tools libclang-rt-22-dev libgtest-dev libgmock-dev \
  python3 ccache pkg-config autoconf patch openmpi-bin libopenmpi-dev \
  libblas-test libblas3
LINT_PACKAGES = git clang-format-22 clang-tidy-22 shellcheck flake8 mypy
PACKAGE_PACKAGES = dpkg-dev file

need = @cmake/install-missing.sh $(1)
build = cmake -G Ninja -B $(BUILD) $(1) $(CMAKE_FLAGS) && cmake --build $(BUILD)

.PHONY: all demo device-runtime test test-gpu lint bench deb clean
.NOTPARALLEL:

# A new folder is configured without the tests, which need more packages.
all:
	$(call need,$(BUILD_PACKAGES))
	$(call build,$(if $(wildcard $(BUILD)/build.ninja),,-DBUILD_TESTING=OFF))

demo: all
	@printf '\n== examples/heat.c, before and after\n'
	@$(BUILD)/bin/leo2omp examples/heat.c --diff
	@printf '\n== Translate, build and run\n'
	$(BUILD)/bin/leo2omp examples/heat.c -o $(BUILD)/heat.c
	@echo 'clang-22 -O2 $(BUILD)/heat.c -o $(BUILD)/heat $$(leo2omp --cflags --libs)'
	@eval "clang-22 -O2 $(BUILD)/heat.c -o $(BUILD)/heat \
	  $$($(BUILD)/bin/leo2omp --cflags --libs)"
	$(BUILD)/heat

test:
	$(call need,$(BUILD_PACKAGES) $(TEST_PACKAGES))
	$(call build,-DBUILD_TESTING=ON)
	ctest --test-dir $(BUILD) --output-on-failure

# OpenMP's runtime for GPUs, from Debian's source package (a 200 MB download).
device-runtime: all
	cmake --build $(BUILD) --target device-runtime

# Needs an NVIDIA or AMD GPU; docs/gpu.md says what it runs.
GPU_ARCH ?= $(firstword $(shell offload-arch-22))
test-gpu: all
	@[ -n "$(GPU_ARCH)" ] || { echo 'test-gpu: offload-arch-22 finds no GPU;' \
	  '`make test` runs the tests that need none' >&2; exit 1; }
	$(call need,$(TEST_PACKAGES))
	$(call build,-DBUILD_TESTING=ON)
	cmake --build $(BUILD) --target device-runtime
	lit-22 -sv --param gpu=$(GPU_ARCH) $(BUILD)/test/Gpu
	bench/gpu/run $(BUILD) $(GPU_ARCH)

lint: all
	$(call need,$(LINT_PACKAGES))
	.ci/lint $(BUILD)

# CORPUS names a folder of real projects to time as well.
bench: all
	bench/run.py $(BUILD) --chart $(BUILD)/performance.svg \
	  $(if $(CORPUS),--corpus "$(CORPUS)")
	bench/gemm/run $(BUILD)
	bench/gpu/run $(BUILD)

deb: all
	$(call need,$(PACKAGE_PACKAGES))
	cmake --build $(BUILD) --target package

clean:
	rm -rf $(BUILD)
