"""leo2omp beside a compiler's parser, a plain copy, and itself."""

from pathlib import Path
from typing import Iterator

from harness import Bench, Command, race
from results import Result
from samples import C_HEADERS, CXX_HEADERS, arms, functions, subroutines, without_leo


def beside_parsers(bench: Bench) -> Iterator[Result]:
    cases = [
        ("100,000 lines of C, 20,000 directives", "large.c", functions(10000), 2.5),
        ("100 lines of C with three headers", "usual.c", C_HEADERS + functions(10), 2.5),
        ("C++ with five standard headers", "usual.cpp", CXX_HEADERS + functions(10), 0.8),
    ]
    if bench.has_fortran:
        cases.append(("10,000 lines of Fortran", "large.f90", subroutines(1000), 2.5))
    for case, name, text, target in cases:
        source = bench.write(name, text)
        compiler = "flang-22" if source.suffix == ".f90" else "clang-22"
        own, peer = race([bench.tool("leo2omp"), source], [compiler, "-fsyntax-only", source])
        yield Result(case, f"`{compiler} -fsyntax-only`", own.seconds, peer.seconds, at_most=target)


def project(bench: Bench, name: str, with_leo: int, plain: int = 0) -> Path:
    text = C_HEADERS + functions(20)
    for i in range(with_leo + plain):
        bench.write(f"{name}/{i % 10}/{i}.c", text if i < with_leo else without_leo(text))
    return bench.scratch / name


def scaling(bench: Bench) -> Iterator[Result]:
    def check(path: Path, jobs: int = 1) -> Command:
        return [bench.tool("leo2omp"), "--check", f"-j{jobs}", path]

    def padded(directives: int) -> str:
        return functions(directives // 2) + without_leo(functions(10000 - directives // 2, 10000))

    many_files = project(bench, "many", 200)
    pairs = {
        "lines": [bench.write(f"lines{n}.c", functions(n)) for n in (10000, 1000)],
        "directives": [bench.write(f"directives{n}.c", padded(n)) for n in (20000, 2000)],
        "files": [many_files, project(bench, "few", 20)],
        "`#if` arms": [bench.write(f"arms{n}.c", arms(n)) for n in (5000, 500)],
    }
    for what, paths in pairs.items():
        big, small = race(*map(check, paths), rounds=3)
        case = f"Ten times the {what}"
        yield Result(case, "itself", big.seconds, small.seconds, at_most=12)
        yield Result(case, "itself", big.peak_bytes, small.peak_bytes, at_most=12, unit="B")
    two, one = race(check(many_files, 2), check(many_files))
    yield Result("200 files with `-j2`", "`-j1`", two.seconds, one.seconds, at_least=1.8)


def beside_a_copy(bench: Bench) -> Iterator[Result]:
    folder = project(bench, "sparse", with_leo=5, plain=4995)
    own, peer = race(
        [bench.tool("leo2omp"), folder, "-o", bench.scratch / "ported"],
        ["cp", "-aT", "--remove-destination", folder, bench.scratch / "copied"],
    )
    yield Result("5,000 files, five with LEO", "`cp -a`", own.seconds, peer.seconds)


def measure(bench: Bench) -> Iterator[Result]:
    yield from beside_parsers(bench)
    yield from scaling(bench)
    yield from beside_a_copy(bench)
