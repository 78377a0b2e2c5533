"""Configures lit. The build's tools and LLVM's come first on the path."""

# ruff: noqa: F821 (lit supplies `config`)
import os

import lit.formats

config.name = "leo2omp"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".test"]
config.excludes = ["Inputs", "Unit", "Fuzz"]
config.test_source_root = os.path.join(config.leo_source, "test")
config.test_exec_root = os.path.join(config.leo_build, "test")

config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.leo_build, "bin"), config.llvm_tools, os.environ["PATH"]]
)
config.environment["OMP_NUM_THREADS"] = "2"
for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
    if name in os.environ:
        config.environment[name] = os.environ[name]

config.substitutions += [
    ("%{build}", config.leo_build),
    ("%{source}", config.leo_source),
    ("%{cflags}", "$(leo2omp --cflags)"),
    ("%{libs}", "$(leo2omp --libs)"),
]
