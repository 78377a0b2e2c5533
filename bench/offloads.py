"""Translated offloads beside a plain OpenMP port that is built without libleo."""

from pathlib import Path
from typing import Iterator, NamedTuple

from harness import HERE, Bench, output
from results import Result

KB = 256  # floats
MB = 1024 * KB


class Case(NamedTuple):
    label: str
    name: str  # In the program.
    floats: int
    target: float
    beside: str = "plain port"
    peer_name: str = ""  # If it is not the same.


SHARED_CASES = [
    Case("Transfer 4 KB", "transfer", 4 * KB, 0.95),
    Case("Transfer 1 MB", "transfer", MB, 0.95),
    Case("Transfer 100 MB", "transfer", 100 * MB, 3),
    Case("Resident 1 MB", "resident", MB, 0.95),
    Case("Tiny region", "resident", 1, 0.9),
]
C_CASES = [
    SHARED_CASES[0],
    Case("Transfer 32 KB", "transfer", 32 * KB, 0.95),
    Case("Transfer 256 KB", "transfer", 256 * KB, 0.95),
    SHARED_CASES[1],
    Case("Transfer 3 MB", "transfer", 3 * MB, 0.95),
    Case("Transfer 16 MB", "transfer", 16 * MB, 3),
    SHARED_CASES[2],
    Case("Transfer 100 MB, as copies", "transfer", 100 * MB, 0.9, "`memcpy`", "memcpy"),
    Case("Signalled parallel loop", "signal", 4000, 1.7),
    Case("Parallel loop from a host team", "nested", 4000, 1.7),
    *SHARED_CASES[3:],
    Case("Tiny region, 100,000 live buffers", "crowded", 1, 0.9),
    Case("Tiny signal and wait", "signal", 1, 0.9),
    Case("Tiny signal and wait, 100,000 live tags", "tagged", 1, 0.9, peer_name="signal"),
    Case("16 tiny regions in a stream", "stream", 1, 0.9),
    Case("`into`, 16 MB", "into", 16 * MB, 0.8, "`memcpy`"),
    Case("Strided, 16 MB", "strided", 16 * MB, 0.8, "a loop"),
]


def compare(ours: Path, plain: Path, cases: list[Case]) -> Iterator[Result]:
    for case in cases:
        sides = ((ours, case.name), (plain, case.peer_name or case.name))
        rounds = [
            [float(output([program, name, str(case.floats)])) for program, name in sides]
            for _ in range(5)
        ]
        own, peer = (min(each[side] for each in rounds) for side in (0, 1))
        yield Result(case.label, case.beside, own, peer, at_least=case.target)


def plain_flags() -> list[str]:
    libraries = output(["llvm-config-22", "--libdir"]).strip()
    device = "-fopenmp-targets=x86_64-pc-linux-gnu"
    return ["-O2", "-DPLAIN", "-fopenmp", device, f"-Wl,-rpath,{libraries}"]


def from_c(bench: Bench) -> Iterator[Result]:
    source, ours, plain = HERE / "offloads.c", bench.scratch / "ours", bench.scratch / "plain"
    output([bench.tool("leo-cc"), source, "-o", ours])
    output(["clang-22", *plain_flags(), source, "-o", plain])
    return compare(ours, plain, C_CASES)


def from_fortran(bench: Bench) -> Iterator[Result]:
    if not bench.has_fortran:
        return iter([])
    source, ours, plain = HERE / "offloads.F90", bench.scratch / "ours", bench.scratch / "plain"
    output([bench.tool("leo-fc"), source, "-o", ours])
    # Flang's kernels call the GPU runtime even on the CPU device. Serial ones need only this.
    stubs = bench.write(
        "stubs.c", "int __kmpc_target_init() { return -1; }\nvoid __kmpc_target_deinit() {}\n"
    )
    output(["clang-22", "-O2", "-fPIC", "-c", stubs, "-o", stubs.with_suffix(".o")])
    device_link = ["-fopenmp-version=52", "-Xoffload-linker", str(stubs.with_suffix(".o"))]
    output(["flang-22", "-w", *plain_flags(), *device_link, source, "-o", plain])
    return compare(ours, plain, SHARED_CASES)
