"""Builds that translate in passing, beside the same builds of translated sources."""

from pathlib import Path
from typing import Iterator

from harness import Bench, Command, output, race
from results import Result
from samples import C_HEADERS, CXX_HEADERS, functions, subroutines, without_leo

TOOLS = {
    ".c": ("leo-cc", "clang-22", "--cflags", "-std=gnu17"),
    ".cpp": ("leo-c++", "clang++-22", "--cflags", "-std=gnu++14"),
    ".f90": ("leo-fc", "flang-22", "--fflags", "-ffree-form"),
}
PROJECT = """cmake_minimum_required(VERSION 3.25)
project(sample C)
find_package(leo2omp REQUIRED)
file(GLOB sources *.c)
add_library(sample SHARED ${sources})
"""


def compile_pair(bench: Bench, source: Path) -> tuple[Command, Command]:
    """The wrapper's command, and the compiler's for what leo2omp makes of the source."""
    wrapper, compiler, query, dialect = TOOLS[source.suffix]
    text = output([bench.tool("leo2omp"), source])
    flags = [] if text == source.read_text() else bench.flags(query)
    common = [dialect, "-O2", "-c", "-o", str(bench.scratch / "out.o")]
    return (
        [bench.tool(wrapper), *common, source],
        [compiler, *flags, *common, bench.write("translated" + source.suffix, text)],
    )


def wrappers(bench: Bench) -> Iterator[Result]:
    languages = [
        ("C", "build.c", C_HEADERS + functions(20)),
        ("C++", "build.cpp", CXX_HEADERS + functions(10)),
    ]
    if bench.has_fortran:
        languages.append(("Fortran", "build.f90", subroutines(20)))
    cases = [
        *((f"{language} with LEO", name, text, 1.3) for language, name, text in languages),
        ("One C function with LEO", "build.c", functions(1), 1.3),
        *((f"{each} with no LEO", name, without_leo(text), 1.1) for each, name, text in languages),
        ("One line of C with no LEO", "build.c", "int next(int n) { return n + 1; }\n", 1.1),
    ]
    for case, name, text, target in cases:
        own, peer = race(*compile_pair(bench, bench.write(name, text)), rounds=15)
        yield Result(f"Wrapper: {case}", "the compiler", own.seconds, peer.seconds, at_most=target)


def cmake_package(bench: Bench) -> Iterator[Result]:
    for i in range(10):
        bench.write(f"legacy/{i}.c", C_HEADERS + functions(10, first=10 * i))
    output([bench.tool("leo2omp"), bench.scratch / "legacy", "-o", bench.scratch / "migrated"])
    commands = []
    for name, use in (
        ("legacy", "leo2omp_translate(sample)"),
        ("migrated", "target_link_libraries(sample leo2omp::runtime)"),
    ):
        folder = bench.write(f"{name}/CMakeLists.txt", f"{PROJECT}{use}\n").parent
        output(
            ["cmake", "-GNinja", f"-S{folder}", f"-B{folder}/build", "-DCMAKE_C_FLAGS=-O2"]
            + ["-DCMAKE_C_COMPILER=clang-22", f"-DCMAKE_PREFIX_PATH={bench.build}"]
        )
        commands.append(["cmake", "--build", str(folder / "build"), "--clean-first", "-j2"])
    own, peer = race(*commands, rounds=3)
    yield Result("CMake: ten files and a link", "the same", own.seconds, peer.seconds, at_most=1.3)


def measure(bench: Bench) -> Iterator[Result]:
    yield from wrappers(bench)
    yield from cmake_package(bench)
